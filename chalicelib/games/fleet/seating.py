"""Whose a seat is, and how a request finds it again."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from chalicelib.arenas.visit import Caller, Context
from chalicelib.errors import Refusal, conflict, forbidden
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet.match import Match, Seat
from chalicelib.games.fleet.repository import MatchRepository, no_such_match
from chalicelib.games.fleet.ships import GameName
from chalicelib.store.slots import Slot
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value

T = TypeVar("T")


class Bookmark(Value, frozen=True):
    """Points at a seat, for requests that do not name their match."""

    match_id: int
    seat: int


class Seated(NamedTuple):
    match: Match
    seat: int


class SeatIsGone(Refusal):
    """A lobby entry was out of date. Its removal is committed, and the join starts over."""


def ticket(context: Context, label: str) -> bytes:
    """A seat belongs to a label; in a private arena, to a player and a label together."""
    player = context.player.id if context.arena.is_private else ""
    if not player and not label:
        return b""
    return hashlib.blake2b(f"{player}\0{label}".encode(), digest_size=12).digest()


def new_seat(context: Context, name: str, label: str, now: float) -> Seat:
    caller = context.caller
    shown = caller.name if caller and context.arena.is_private else name
    return Seat(shown, caller.id if caller else "", ticket(context, label), now)


def transact(context: Context, game: GameName, operation: Callable[[MatchRepository], T]) -> T:
    def attempt(tx: Transaction) -> T:
        return operation(MatchRepository(tx, context, game))

    while True:
        try:
            return context.db.transact(attempt)
        except SeatIsGone:
            continue


def seat_of(match: Match, caller: Caller | None) -> int | None:
    """The seat that this identified caller took; the first, of someone who took both."""
    taken = (index for index, seat in enumerate(match.seats) if caller and seat.player == caller.id)
    return next(taken, None)


def resign(context: Context, game: GameName, match_id: int) -> Match:
    def operation(matches: MatchRepository) -> Match:
        match = matches.load(match_id)
        if match is None:
            raise no_such_match()
        seat = seat_of(match, context.caller)
        if seat is None:
            raise forbidden("only a player who took a seat with this key can resign it")
        if match.reason:
            if match.reason == "resigned" and match.winner != seat:
                return match
            raise conflict("the match is already over", "game_over")
        return matches.save(rules.lose(match, seat, "resigned", matches.tx.now))

    return transact(context, game, operation)


def recall(matches: MatchRepository, name: str) -> Seated | None:
    bookmark = matches.tx.get(_bookmark(matches, name))
    match = matches.load(bookmark.match_id) if bookmark else None
    return Seated(match, bookmark.seat) if bookmark and match else None


def remember(matches: MatchRepository, name: str, seated: Seated) -> None:
    bookmark = Bookmark(seated.match.id, seated.seat)
    matches.tx.put(_bookmark(matches, name), bookmark, matches.arena.lease(matches.tx.now))


def _bookmark(matches: MatchRepository, name: str) -> Slot[Bookmark]:
    return matches.slot(f"bookmark/{name}", Bookmark)
