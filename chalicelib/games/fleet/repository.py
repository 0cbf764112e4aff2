"""Reads and writes matches."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from chalicelib import names
from chalicelib.arenas import hosting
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
        """Write a match that has changed. The same commit records any result that this brings."""
        stored = self._stored.matches.of(self.arena, match.id)
        before = stored.get(self.tx)
        if match == before:
            return match
        match = match.but(version=match.version + 1)
        stored.put(self.tx, match, notices=self.notices(match))
        is_routine = before and (before.status, before.voided) == (match.status, match.voided)
        if self.arena.is_private and not is_routine:
            results.record(self.tx, self.context, before, match)
        return match

    def apply_deadline(self, match_id: int) -> Match | None:
        """The match that this id stands for, as it is now.

        If its time has run out, or the host has removed one of its players, this writes its
        ending. Commit that before telling anyone, or a slow shot could still reverse it.
        """
        match = self.get(match_id)
        if match and match.moved_to:
            match = self.get(match.moved_to)
        if match is None or match.reason:
            return match
        if rules.is_overdue(match, self.tx.now):
            return self.save(rules.lose_on_time(match))
        for seat, side in enumerate(match.sides):
            if self._has_been_removed(side.player):
                return self.save(rules.lose(match, seat, "resigned", self.tx.now))
        return match

    def is_waiting(self, match_id: int) -> bool:
        match = self.apply_deadline(match_id)
        return match is not None and match.status == "waiting"

    def watch(self, match: Match) -> None:
        # A finished match changes once more if the host voids it.
        can_change = not match.reason or (self.arena.is_private and not match.voided)
        if can_change and not match.watched:
            self._stored.matches.of(self.arena, match.id).put(self.tx, match.but(watched=True))

    def lobby(self) -> Lobby:
        return self._stored.lobby.of(self.arena).get(self.tx) or Lobby()

    def save_lobby(self, lobby: Lobby) -> None:
        self._stored.lobby.of(self.arena).put(self.tx, lobby)

    def pointer(self, name: str) -> SeatPointer | None:
        return self._stored.pointers.of(self.arena, name).get(self.tx)

    def save_pointer(self, name: str, match: Match, seat: int) -> None:
        self._stored.pointers.of(self.arena, name).put(self.tx, SeatPointer(match.id, seat))

    def _has_been_removed(self, player: str) -> bool:
        if player not in self.arena.removed_ids or player in self.arena.member_ids:
            return False
        # The arena may be a cached one, from before the host added them again.
        return hosting.load(self.tx, self.arena.id).member(player) is None

    def notices(self, match: Match) -> list[Notice]:
        ids = filter(None, (match.id, match.merged_id) if match.watched else ())
        return [Notice(Channel(self.arena.id, TOPIC, f"{self.game}/{id}")) for id in ids]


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
            yield position, listing_of(match) if match and match.id == listing.id else None
        else:
            yield position, listing
