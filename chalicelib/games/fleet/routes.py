"""Watching Battleship and Critters matches."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from chalicelib import names
from chalicelib.arenas.sockets import socket_url
from chalicelib.arenas.visit import Visit
from chalicelib.games.fleet import (
    erasure,
    records,
    refereeing,
    repository,
    seating,
    solo,
    views,
    waiting,
)
from chalicelib.games.fleet.match import Match
from chalicelib.games.fleet.params import Uuid
from chalicelib.games.fleet.ships import GameName
from chalicelib.games.fleet.topic import MatchTopic, OneMatch
from chalicelib.games.fleet.views import MatchDetail, MatchSummary
from chalicelib.http import values
from chalicelib.http.paging import Paged, page
from chalicelib.http.params import Name, Params, ReadWith
from chalicelib.http.replies import Reply
from chalicelib.http.routes import Access, Mount, Routes

routes = Routes("Matches")
topics = [MatchTopic()]
collections = records.collections
erasers = erasure.erasers
solos = [solo.BattleshipSolo, solo.CrittersSolo]
match_games = refereeing.match_games
removal_steps = [refereeing.on_removal]
seat_finders = [waiting.seats_of_caller]

_MAX_REASON = 200


class Filter(Paged, frozen=True):
    game: GameName
    player: Name | None = None


class OwnSeat(Params, frozen=True):
    game: GameName
    uuid: Uuid


class OwnMatch(OneMatch, frozen=True):
    uuid: Uuid = ""


def _read_reason(value: Any, what: str) -> str:
    return names.clean(values.text(value, what), what, _MAX_REASON)


class Voiding(OneMatch, frozen=True):
    reason: Annotated[str, Meta(min_length=1, max_length=_MAX_REASON), ReadWith(_read_reason)]


@routes.add("GET /matches", Access.WATCH)
def list_matches(visit: Visit, params: Filter) -> Reply[list[MatchSummary]]:
    """List a game's matches, newest first."""
    found = repository.newest_first(visit, params.game, params.player, params.cursor, params.batch)
    return page(visit.request, params, found, partial(views.summary, params.game))


@routes.add("GET /matches/{game}", Access.PLAYER)
def find_unfinished(visit: Visit, params: OwnSeat) -> list[MatchDetail]:
    """List the unfinished match in which your `uuid` has a seat. There is one at most."""
    held = repository.transact(
        visit, params.game, lambda matches: seating.unfinished_seat(matches, params.uuid)
    )
    is_own = held and seating.seat_of(held.match, visit, params.uuid) is not None
    return [_detail(visit, held.match, params.uuid)] if held and is_own else []


@routes.add("GET /matches/{game}/{id}", Access.WATCH)
def get_match(visit: Visit, params: OwnMatch) -> MatchDetail:
    """Get a match with its shots. Ships are shown once it has finished."""
    match = repository.current(visit, params.game, params.id)
    if match is None:
        raise repository.no_such_match()
    return _detail(visit, match, params.uuid)


@routes.add("POST /matches/{game}/{id}/resign", Access.PLAYER)
def resign(visit: Visit, params: OwnMatch) -> MatchDetail:
    """Give up a match, or a waiting seat, that you took with your key."""
    return _detail(visit, seating.resign(visit, params.game, params.id, params.uuid), params.uuid)


@routes.add("POST /matches/{game}/{id}/void", Access.HOST, mount=Mount.ARENA)
def void_match(visit: Visit, params: Voiding) -> MatchDetail:
    """Take a match out of the standings and its tournament, whose pair then owes it again."""
    return _detail(visit, refereeing.void(visit, params.game, params.id, params.reason))


def _detail(visit: Visit, match: Match, uuid: str = "") -> MatchDetail:
    socket = socket_url(visit, "matches", match.game, match.id)
    return views.detail(match, visit.db.clock(), seating.seat_of(match, visit, uuid), socket)
