"""Exact limits on a channel's sockets, at a cost that does not depend on how many are open.

Each limit is shared out among a few small counters, so that connects seldom write the same one.
"""

import zlib
from typing import NamedTuple

from chalicelib.errors import Refusal
from chalicelib.live.notices import Channel
from chalicelib.store.database import Database
from chalicelib.store.slots import Shelf
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value

SOCKETS_PER_COUNTER = 50  # This many keep a counter within one write unit.


class Limit(NamedTuple):
    name: str
    sockets: int  # It must be a multiple of SOCKETS_PER_COUNTER.
    description: str


# The limits are separate so that spectators and second devices cannot shut a player out.
PLAYERS = Limit("players", 300, "players")
EXTRA_DEVICES = Limit("extra", 200, "further sockets of players who have one open")
SPECTATORS = Limit("spectators", 300, "spectators")
ALL = (PLAYERS, EXTRA_DEVICES, SPECTATORS)


class CounterId(Value, frozen=True):
    limit: str
    number: int


class Counter(Value, frozen=True):
    """Holds the time by which each socket closes, so a missed disconnect is not counted forever."""

    closing_times: tuple[int, ...] = ()

    def open_at(self, now: float) -> list[int]:
        return [time for time in self.closing_times if now < time]


def count_in(
    db: Database, tx: Transaction, channel: Channel, limit: Limit, socket_id: str, closes: int
) -> CounterId:
    """Add a socket to a counter that has room, or refuse it."""
    shelf, total = _counters(channel, limit.name), limit.sockets // SOCKETS_PER_COUNTER
    # One query finds the full counters, which would otherwise take a read each.
    full = {
        int(number)
        for number, counter in db.each(shelf)
        if len(counter.open_at(tx.now)) >= SOCKETS_PER_COUNTER
    }
    with_room = [number for number in range(total) if number not in full]
    first = zlib.crc32(socket_id.encode()) % (len(with_room) or 1)
    for number in with_room[first:] + with_room[:first]:
        times = (tx.get(shelf.slot(number)) or Counter()).open_at(tx.now)
        if len(times) < SOCKETS_PER_COUNTER:
            times.append(closes)
            tx.put(shelf.slot(number), Counter(tuple(times)), max(times))
            return CounterId(limit.name, number)
    raise too_many_sockets(f"a game or room takes {limit.sockets} {limit.description} at most")


def count_out(tx: Transaction, channel: Channel, counter: CounterId, closes: int) -> None:
    slot = _counters(channel, counter.limit).slot(counter.number)
    times = (tx.get(slot) or Counter()).open_at(tx.now)
    if closes in times:
        times.remove(closes)
        tx.put(slot, Counter(tuple(times)), max(times, default=closes))


def too_many_sockets(message: str) -> Refusal:
    return Refusal(message, "too_many_sockets", 429)


def _counters(channel: Channel, limit: str) -> Shelf[Counter]:
    return Shelf(f"{channel.arena}/socket-counts/{limit}/{channel.topic}/{channel.name}", Counter)
