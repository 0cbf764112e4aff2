"""What Battleship and Critters store, and how it is listed."""

from typing import Any

from chalicelib import names
from chalicelib.arenas.arena import PUBLIC
from chalicelib.contests.tournaments.records import standings_of
from chalicelib.games.fleet.match import ANIMALS, Match, Status, earliest_deadline, resumed
from chalicelib.games.fleet.pairing import Lobby
from chalicelib.games.fleet.ships import BOARDS, GameName
from chalicelib.store import codec
from chalicelib.store.collection import Collection, Records, Through
from chalicelib.store.port import FOREVER
from chalicelib.store.slots import Slot
from chalicelib.value import Value

PUBLIC_TABLE = "table"  # The pointer with this name leads to the public arena's one Critters match.


class Listing(Value, frozen=True):
    id: int
    players: tuple[str, ...]
    status: Status
    winner: str | None
    earliest_deadline: (
        float | None
    )  # No deadline can pass before this. It is None once the match is over.
    started: float | None = None
    ended: float | None = None
    labels: tuple[str | None, ...] | None = None
    tournament: int | None = None
    voided: str | None = None


class Pending(Value, frozen=True):
    """A match that counts in the standings, and may end on time with nobody there to say so."""

    match_id: int
    earliest_deadline: float


class SeatPointer(Value, frozen=True):
    """Leads to a seat, for requests that do not name their match."""

    match_id: int
    seat: int


@codec.upgrader(Match, from_format=1)
def _without_listing_expiry(fields: list[Any]) -> list[Any]:
    return fields[:12] + fields[13:]


def listing_of(match: Match) -> Listing:
    is_from_format_1 = len(match.sides) == 2 and match.started is None
    return Listing(
        match.id,
        tuple(side.name for side in match.sides),
        match.status,
        None if match.winner is None or match.voided else match.sides[match.winner].name,
        None if match.reason else earliest_deadline(match),
        started=match.started,
        ended=match.ended,
        labels=None if is_from_format_1 else tuple(side.label for side in match.sides),
        tournament=match.tournament or None,
        voided=match.voided,
    )


def newest_seat_name(seat: int, player: str) -> str:
    """The pointer to a player's latest Critters seat as that animal, in a private arena."""
    return f"{ANIMALS[seat]}/{player}"


class GameCollections:
    def __init__(self, game: GameName) -> None:
        # The lobby holds the last match's id, so it lasts as long as the arena does.
        self.lobby = Collection(f"{game}/lobby", Lobby, lifetime=FOREVER, found_at=("",))
        self.matches = Collection(
            f"{game}/match",
            Match,
            index=self._index,
            index_changes_with=lambda match: (match.status, match.voided),
            resumed=resumed,
            keeps_alive=self._pointers_to_renew,
            found_through=Through(self.lobby, lambda _, lobby: range(1, lobby.last_id + 1)),
        )
        self.listings = Collection(f"{game}/listings", Listing, is_index=True)
        self.pending = Collection(f"{game}/pending", Pending, is_index=True)
        self.pointers = Collection(
            f"{game}/bookmark",
            SeatPointer,
            part_of=lambda pointers, pointer: self.matches.of(pointers.scope, pointer.match_id),
            found_through=Through(self.matches, lambda _, match: pointer_names(match)),
        )
        self.standings, self.meetings = standings_of(game)

    def _index(self, matches: Records[Match], match: Match) -> dict[Slot[Any], Any]:
        if match.moved_to:
            return {}
        arena, listing = matches.scope, listing_of(match)
        entries: dict[Slot[Any], Any] = {
            self.listings.of(arena, names.fold(player)).slot(match.id): listing
            for player in ("", *listing.players)
        }
        if arena.id != PUBLIC and match.status == "playing" and not match.sides[1].house:
            entries[self.pending.of(arena).slot(match.id)] = Pending(
                match.id, earliest_deadline(match)
            )
        return entries

    def _pointers_to_renew(self, matches: Records[Match], match: Match) -> list[Slot[SeatPointer]]:
        """The pointers to renew with a match. Only public Critters needs any once it has ended."""
        if matches.scope.id != PUBLIC or match.game != "critters":
            return []
        return [self.pointers.of(matches.scope, name).slot() for name in _public_names(match)]


def _public_names(match: Match) -> list[str]:
    by_label = [s.label_digest.hex() for s in match.sides if s.label_digest and not s.house]
    has_no_table = by_label and match.sides[-1].house
    return by_label if has_no_table else [*by_label, PUBLIC_TABLE]


def pointer_names(match: Match) -> list[str]:
    """Every name under which a pointer may lead to this match."""
    newest = [newest_seat_name(seat, side.player) for seat, side in enumerate(match.sides)]
    return list(dict.fromkeys(_public_names(match) + newest))


OF_GAME = {game: GameCollections(game) for game in BOARDS}

collections = [each for game in OF_GAME.values() for each in vars(game).values()]
