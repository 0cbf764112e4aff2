"""Matches in the store: one record each, and index entries written at starts and ends."""

from collections.abc import Iterator
from typing import TypeVar

from chalicelib import names
from chalicelib.arenas.arena import Arena
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, not_found
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet import results
from chalicelib.games.fleet.match import Match, Status
from chalicelib.games.fleet.ships import GameName
from chalicelib.live.notices import Channel, Notice
from chalicelib.store.slots import Shelf, Slot
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value

T = TypeVar("T")

MAX_ID = 2**31 - 1
TOPIC = "match"


class Listing(Value, frozen=True):
    id: int
    players: tuple[str, ...]
    status: Status
    winner: str | None
    check_from: float | None  # no deadline can pass before this; None once finished


def listing_of(match: Match) -> Listing:
    return Listing(
        match.id,
        tuple(seat.name for seat in match.seats),
        match.status,
        None if match.winner is None else match.seats[match.winner].name,
        None if match.reason else rules.deadline(match),
    )


class MatchRepository:
    """One game's matches in one arena, as one transaction sees them."""

    def __init__(self, tx: Transaction, context: Context, game: GameName) -> None:
        self.tx = tx
        self.context = context
        self.arena = context.arena
        self.game = game
        self._latest: dict[int, Match] = {}

    def slot(self, name: str, kind: type[T]) -> Slot[T]:
        return self.arena.shelf(f"{self.game}/{name}", kind).slot()

    def load(self, match_id: int) -> Match | None:
        """A deadline that has passed is committed even if the request is then refused."""
        match = self.tx.get(self._match_slot(match_id)) if 0 < match_id <= MAX_ID else None
        if match is None:
            return None
        self._latest[match_id] = match
        settled = rules.settle(match, self.tx.now)
        if settled is not match:
            settled = self.save(settled)
            self.tx.keep()
        return settled

    def save(self, match: Match) -> Match:
        before = self._latest.get(match.id)
        if match == before:
            return match
        expires = self.arena.expiry(self.tx.now)
        match = match.but(version=match.version + 1)
        starts_or_ends = before is None or before.status != match.status
        if starts_or_ends or (not match.reason and match.listed_until < expires):
            listed_until = expires if match.reason else self.arena.lease(self.tx.now)
            match = match.but(listed_until=listed_until)
            self._list(match)
        if starts_or_ends and self.arena.is_private:
            results.note_start_or_end(self.tx, self.arena, match)
        channel = Channel(self.arena.id, TOPIC, f"{self.game}/{match.id}")
        return self._put(match, [Notice(channel)] if match.watched else [])

    def watch(self, match: Match) -> None:
        if not (match.watched or match.reason):
            self._put(match.but(watched=True), [])

    def _put(self, match: Match, notices: list[Notice]) -> Match:
        expires = min(self.arena.expiry(self.tx.now), match.listed_until)
        self.tx.put(self._match_slot(match.id), match, expires, notices)
        self._latest[match.id] = match
        return match

    def _match_slot(self, match_id: int) -> Slot[Match]:
        return self.slot(f"match/{match_id}", Match)

    def _list(self, match: Match) -> None:
        listing = listing_of(match)
        for player in (None, *listing.players):
            slot = _listings(self.arena, self.game, player).slot(match.id)
            self.tx.overwrite(slot, listing, match.listed_until)


def _listings(arena: Arena, game: GameName, player: str | None) -> Shelf[Listing]:
    whose = "" if player is None else f"/{names.fold(player)}"
    return arena.shelf(f"{game}/listings{whose}", Listing)


def no_such_match() -> Refusal:
    return not_found("there is no such match")


def find(context: Context, game: GameName, match_id: int) -> Match | None:
    return context.db.transact(lambda tx: MatchRepository(tx, context, game).load(match_id))


def newest_first(
    context: Context, game: GameName, player: str | None, after: str | None, batch: int
) -> Iterator[tuple[str, Listing]]:
    shelf = _listings(context.arena, game, player)
    for position, listing in context.db.each(shelf, after, descending=True, batch=batch):
        if listing.check_from is None or context.db.clock() < listing.check_from:
            yield position, listing
        elif match := find(context, game, listing.id):
            yield position, listing_of(match)
