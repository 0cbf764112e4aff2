"""Logging in, and a player's own settings."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, structs

from chalicelib import names
from chalicelib.arenas import cookie, hosting, membership, public_players, views
from chalicelib.arenas.identity import identify, key_in_url
from chalicelib.arenas.record import Opponent
from chalicelib.arenas.views import About, LoggedIn, Me, Removed, SeatInWait
from chalicelib.arenas.visit import Caller, Context, Visit
from chalicelib.errors import Refusal, excerpt, forbidden
from chalicelib.http.params import Alias, Name, Params
from chalicelib.http.replies import Reply
from chalicelib.http.routes import Access, Mount, Routes

routes = Routes("Players")

Seed = Annotated[
    str,
    Meta(
        min_length=20,
        max_length=64,
        description="Secret random text, which makes a join safe to repeat.",
    ),
]


class Login(Params, frozen=True):
    username: Annotated[Name, Alias("name")]
    only_new: Annotated[bool, Meta(description="Refuse a public name that is in use.")] = False
    seed: Seed | None = None


class Preferences(Params, frozen=True):
    opponent: Opponent


@routes.add("POST /api/login", Access.ENTER, statuses=(201, 200))
def log_in(visit: Visit, params: Login) -> Reply[LoggedIn]:
    """Get a player's id, for every game. 201 means that the player is new.

    In a private arena this joins, and a name that is taken is 409.
    """
    if not visit.arena.is_private:
        player, is_new = public_players.log_in(visit, params.username)
        is_own = is_new or (visit.caller is not None and visit.caller.key == player.key)
        if params.only_new and not is_own:
            raise Refusal(f"the name {excerpt(player.name)} is in use", "name_taken", 409)
        headers = cookie.headers(visit, player.key)
        return Reply(LoggedIn(player.key, player.name), 201 if is_new else 200, headers)
    if known := _returning(visit, params.username):
        name, key, status = known.name, known.key, 200
    else:
        name, status = params.username, 201
        key = membership.join(visit, name, params.seed)
    headers = cookie.headers(visit, key)
    return Reply(LoggedIn(key, name, views.base_url(visit, key)), status, headers)


def _returning(visit: Visit, name: str) -> Caller | None:
    """A client with a personal base URL is that player whatever free name it sends."""
    caller, wanted = visit.caller, names.fold(name)
    if caller is None or caller.is_host:
        return None
    is_label = key_in_url(visit) is not None and wanted not in visit.arena.member_ids
    return caller if caller.id == wanted or is_label else None


@routes.add("GET /about", Access.UNCHECKED)
def about(visit: Visit) -> Reply[About]:
    """Get what a page needs first: the arena, who you are in it, and what is switched on."""
    visit.refresh()
    visit.caller = identify(visit, ignore_stale_cookie=True)
    is_stale = visit.caller is None and cookie.read(visit)
    return Reply(views.about(visit), headers=cookie.headers(visit, "") if is_stale else {})


@routes.add("POST /api/logout", Access.UNCHECKED)
def log_out(visit: Visit) -> Reply[Removed]:
    """Clear the cookie. The player's id stays good."""
    return Reply(Removed(), headers=cookie.headers(visit, ""))


@routes.add("PATCH /me", Access.PLAYER, mount=Mount.ARENA)
def change_me(visit: Visit, params: Preferences) -> Me:
    """Choose your opponent, for a client that cannot send `opponent` itself."""
    player = visit.player
    if player.is_host:
        raise forbidden("only a player has this setting; a host sends opponent with each join")
    hosting.amend(visit, lambda record: record.with_member(player.name, opponent=params.opponent))
    return views.me(visit)


def me_route(finders: Sequence[Callable[[Context], list[SeatInWait]]]) -> Routes:
    """Each of `finders` gives the caller's waiting seats in some game."""
    group = Routes("Players")

    @group.add("GET /me", Access.PLAYER)
    def get_me(visit: Visit) -> Me:
        """Get your name and base URL, whom you play when you join, and what you are waiting for."""
        visit.refresh()
        waiting = [seat for find in finders for seat in find(visit)]
        waiting_for = waiting[-1].waiting_for if waiting else None
        return structs.replace(views.me(visit), waiting=waiting, waiting_for=waiting_for)

    return group
