"""Reads and writes matches."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from chalicelib import names
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, not_found
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet import results
from chalicelib.games.fleet.match import Match
from chalicelib.games.fleet.pairing import Lobby
from chalicelib.games.fleet.records import OF_GAME, Listing, SeatPointer, listing_of
from chalicelib.games.fleet.ships import GameName
from chalicelib.live.notices import Channel, Notice
from chalicelib.store.transaction import Transaction

T = TypeVar("T")

MAX_ID = 2**31 - 1
TOPIC = "match"


class Seated(NamedTuple):
    match: Match
    seat: int


class MatchRepository:
    """One game's matches in one arena, as one transaction sees them."""

    def __init__(self, tx: Transaction, context: Context, game: GameName) -> None:
        self.tx = tx
        self.context = context
        self.arena = context.arena
        self.game = game
        self._stored = OF_GAME[game]

    def get(self, match_id: int) -> Match | None:
        if not 0 < match_id <= MAX_ID:
            return None
        return self._stored.matches.of(self.arena, match_id).get(self.tx)

    def save(self, match: Match) -> Match:
        """Write a match that has changed. If that ends it, the same commit counts its result."""
        stored = self._stored.matches.of(self.arena, match.id)
        before = stored.get(self.tx)
        if match == before:
            return match
        match = match.but(version=match.version + 1)
        stored.put(self.tx, match, notices=[self._notice(match)] if match.watched else ())
        if match.reason and not (before and before.reason) and self.arena.is_private:
            results.count(self.tx, self.arena, match)
        return match

    def apply_deadline(self, match_id: int) -> Match | None:
        """The match as it stands now. If its time has run out, this writes its ending.

        Commit that before telling anyone, or a slow shot could still land and reverse it.
        """
        match = self.get(match_id)
        if match is None or not rules.is_overdue(match, self.tx.now):
            return match
        return self.save(rules.lose_on_time(match))

    def watch(self, match: Match) -> None:
        if not (match.watched or match.reason):
            self._stored.matches.of(self.arena, match.id).put(self.tx, match.but(watched=True))

    def lobby(self) -> Lobby:
        return self._stored.lobby.of(self.arena).get(self.tx) or Lobby()

    def save_lobby(self, lobby: Lobby) -> None:
        self._stored.lobby.of(self.arena).put(self.tx, lobby)

    def pointer(self, name: str) -> SeatPointer | None:
        return self._stored.pointers.of(self.arena, name).get(self.tx)

    def save_pointer(self, name: str, seated: Seated) -> None:
        pointer = SeatPointer(seated.match.id, seated.seat)
        self._stored.pointers.of(self.arena, name).put(self.tx, pointer)

    def _notice(self, match: Match) -> Notice:
        return Notice(Channel(self.arena.id, TOPIC, f"{self.game}/{match.id}"))


def transact(
    context: Context, game: GameName, operation: Callable[[MatchRepository], T | Refusal]
) -> T:
    return context.db.transact(lambda tx: operation(MatchRepository(tx, context, game)))


def no_such_match() -> Refusal:
    return not_found("there is no such match")


def current(context: Context, game: GameName, match_id: int) -> Match | None:
    """The match as it stands now. If its time has run out, this commits its ending."""
    return transact(context, game, lambda matches: matches.apply_deadline(match_id))


def newest_first(
    context: Context, game: GameName, player: str | None, after: str | None, batch: int
) -> Iterator[tuple[str, Listing | None]]:
    listings = OF_GAME[game].listings.of(context.arena, names.fold(player or ""))
    for position, listing in listings.scan(context.db, after, batch, descending=True):
        if (
            listing
            and listing.earliest_deadline is not None
            and listing.earliest_deadline <= context.db.clock()
        ):
            match = current(context, game, listing.id)
            yield position, listing_of(match) if match else None
        else:
            yield position, listing
