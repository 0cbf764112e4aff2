"""Creating and running a private arena."""

from typing import Annotated, Any

from msgspec import Meta, structs

from chalicelib.arenas import hosting, keys, membership, roster, views
from chalicelib.arenas.arena import DAY
from chalicelib.arenas.record import MAX_DAYS, MAX_PLAYERS, ArenaRecord
from chalicelib.arenas.views import ArenaDetail, Enrolled, NewArena
from chalicelib.arenas.visit import Visit
from chalicelib.http import spreadsheet, values
from chalicelib.http.paging import Paged, page, page_of
from chalicelib.http.params import Name, Params, ReadWith
from chalicelib.http.replies import Reply, Text
from chalicelib.http.routes import Access, Mount, Routes

routes = Routes("Arenas", mount=Mount.ARENA)

TurnClock = Annotated[int, Meta(ge=1, le=DAY, description="Seconds that a side may be silent.")]
Fair = Annotated[bool, Meta(description="Hide mines, and count fewest shots in Critters.")]
Locked = Annotated[bool, Meta(description="Only the host adds players.")]
MaxPlayers = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]


def _read_roster(value: Any, what: str) -> list[str]:
    given = values.list_or_text(value, what)
    return roster.from_text(given) if isinstance(given, str) else roster.from_list(given)


Roster = Annotated[
    list[str],
    ReadWith(_read_roster, list[str] | str),
    Meta(description="A list, or a column pasted or saved from a spreadsheet."),
]


class ArenaToCreate(Params, frozen=True):
    name: Name
    turn_clock: TurnClock = 60
    fair: Fair = True
    locked: Locked = False
    max_players: MaxPlayers = MAX_PLAYERS
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS, description="How long the arena lasts.")] = 30


class Enrolment(Params, frozen=True):
    names: Roster
    format: spreadsheet.Format = "json"


class OnePlayer(Params, frozen=True):
    name: Name


@routes.add("POST /arenas", Access.ARENA_CREATOR, mount=Mount.ROOT, statuses=(201,))
def create_arena(visit: Visit, params: ArenaToCreate) -> NewArena:
    """Create a private arena. Its host key is shown only this once."""
    host_key, ends = keys.new_key(), int(visit.db.clock()) + params.days * DAY
    new = ArenaRecord(host_digest=keys.digest(host_key), ends=ends, **structs.asdict(params))
    return views.new_arena(visit.request.root, hosting.create(visit, new), host_key)


@routes.add("GET /arenas", Access.OPERATOR, mount=Mount.ROOT)
def list_arenas(visit: Visit, params: Paged) -> Reply[list[ArenaDetail]]:
    """List the private arenas, newest first."""
    found = hosting.newest_first(visit, params.cursor, params.batch)
    return page(visit.request, params, found, lambda arena: views.detail(visit.request.root, arena))


@routes.add("GET /settings", Access.WATCH)
def get_settings(visit: Visit) -> ArenaDetail:
    """Get the arena's name and settings."""
    visit.refresh()
    return views.detail(visit.request.root, visit.arena)


@routes.add("GET /players", Access.WATCH)
def list_players(visit: Visit, params: Paged) -> Reply[list[str]]:
    """List the players' names, in the order in which they joined."""
    members = hosting.current(visit).members
    return page_of(visit.request, params, [member.name for member in members])


@routes.add(
    "POST /players",
    Access.HOST,
    statuses=(201,),
    text_field="names",
    media_types=(spreadsheet.CSV,),
)
def add_players(visit: Visit, params: Enrolment) -> Reply[list[Enrolled] | Text]:
    """Add players from a roster, and get each new one's base URL."""
    players = [views.enrolled(visit, *keyed) for keyed in membership.enrol(visit, params.names)]
    if params.format == "csv":
        return spreadsheet.download("players.csv", Enrolled, players)
    return Reply(players)


@routes.add("POST /players/{name}/key", Access.HOST)
def replace_key(visit: Visit, params: OnePlayer) -> Enrolled:
    """Give a player a new key. The old one stops working."""
    return views.enrolled(visit, *membership.replace_key(visit, params.name))
