"""How long a bingo mark takes to reach the last of 250 listeners on real websockets.

While the clock runs, this process only writes requests and notes when bytes arrive. Frames
are decoded afterwards, so that the time is the server's. A missed mark fails the run.
"""

import argparse
import json
import math
import selectors
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.server import serving
from testkit.fetching import call

PLAYERS = 250  # Each has a card and a socket.
CELLS = 25
MISSED_AFTER = 10  # seconds


class Pattern(NamedTuple):
    title: str
    bursts: int
    size: int
    gap: float  # seconds


PATTERNS = (
    Pattern("One at a time, 10 a second", bursts=200, size=1, gap=0.1),
    Pattern("25 at once", bursts=12, size=25, gap=0.5),
    Pattern("All 250 at once", bursts=3, size=PLAYERS, gap=1),
)


class Mark(NamedTuple):
    name: str
    cell: int


@dataclass
class Connection:
    """A connection, and what has arrived on it and when."""

    socket: socket.socket
    arrivals: list[tuple[float, bytes]] = field(default_factory=list)


class Recorder:
    def __init__(self, url: str, cleanup: ExitStack) -> None:
        self._address = urlsplit(url)
        self._cleanup = cleanup
        self._selector = cleanup.enter_context(selectors.DefaultSelector())

    def connect(self) -> Connection:
        opened = socket.create_connection((self._address.hostname, self._address.port or 80))
        connection = Connection(self._cleanup.enter_context(opened))
        self._selector.register(opened, selectors.EVENT_READ, connection)
        return connection

    def record(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            for key, _ in self._selector.select(left):
                if not (data := key.data.socket.recv(65536)):
                    sys.exit("The server closed a connection.")
                key.data.arrivals.append((time.perf_counter(), data))


class Listener:
    def __init__(self, connection: Connection, url: str) -> None:
        self.is_greeted = False
        self.heard: dict[Mark, float] = {}
        self._connection = connection
        self._protocol = ClientProtocol(parse_uri(url))
        self._protocol.send_request(self._protocol.connect())
        connection.socket.sendall(b"".join(self._protocol.data_to_send()))

    def decode(self) -> None:
        """A mark is heard when the last byte of its frame arrives."""
        for arrived, data in self._connection.arrivals:
            self._protocol.receive_data(data)
            if self._protocol.handshake_exc:
                raise self._protocol.handshake_exc
            for event in self._protocol.events_received():
                if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                    self.is_greeted = True
                    for mark in _marks_in(bytes(event.data)):
                        self.heard.setdefault(mark, arrived)
        self._connection.arrivals.clear()


class Player:
    def __init__(self, connection: Connection, url: str, game_id: str, name: str) -> None:
        player_id = call("POST", f"{url}/api/login", username=name)["playerID"]
        card = call("PUT", f"{url}/api/games/{game_id}/players", playerID=player_id)
        self._connection, self._name, self._card_id = connection, name, card["cardID"]
        self._unmarked = Random(name).sample(range(CELLS), CELLS)

    def mark(self) -> Mark:
        """Does not wait for the reply: a refused mark shows as one that nobody heard."""
        cell = self._unmarked.pop()
        request = f"PUT /api/card/{self._card_id}/{cell}/mark HTTP/1.1\r\nHost: localhost\r\n\r\n"
        self._connection.socket.sendall(request.encode())
        return Mark(self._name, cell)


class Room:
    def __init__(self, url: str, recorder: Recorder) -> None:
        words = [f"word {number}" for number in range(75)]
        game = call("POST", f"{url}/api/games", name="Listeners", words=words, freeSpace=False)
        names = (f"player {number}" for number in range(PLAYERS))
        self._recorder = recorder
        self._players = cycle([Player(recorder.connect(), url, game["gameID"], n) for n in names])
        self._listeners = [Listener(recorder.connect(), game["socket"]) for _ in range(PLAYERS)]
        self._wait_until_all(lambda listener: listener.is_greeted, "got no first frame")

    def delays(self, pattern: Pattern) -> list[float]:
        """For each mark, the seconds from sending it until every listener had it."""
        sent: dict[Mark, float] = {}
        for _ in range(pattern.bursts):
            for player in islice(self._players, pattern.size):
                now = time.perf_counter()
                sent[player.mark()] = now
            self._recorder.record(pattern.gap)
        self._wait_until_all(lambda one: sent.keys() <= one.heard.keys(), "missed a mark")
        return [max(one.heard[mark] for one in self._listeners) - sent[mark] for mark in sent]

    def _wait_until_all(self, is_done: Callable[[Listener], bool], complaint: str) -> None:
        for _ in range(MISSED_AFTER):
            self._recorder.record(1)
            for listener in self._listeners:
                listener.decode()
            if not (behind := sum(not is_done(listener) for listener in self._listeners)):
                return
        sys.exit(f"{behind} of {PLAYERS} listeners {complaint}.")


@cache  # Every listener is sent the same frames.
def _marks_in(frame: bytes) -> list[Mark]:
    updates = json.loads(frame).get("updates", ())
    return [Mark(one["name"], one["index"]) for one in updates if one["type"] == "cell"]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with serving() as server, ExitStack() as cleanup:
        room = Room(server.url, Recorder(server.url, cleanup))
        print(f"Milliseconds until the last of {PLAYERS} listeners has heard a mark.\n")
        print("| Marks | Count | p50 | p99 | Max |")
        print("|---|--:|--:|--:|--:|")
        for pattern in PATTERNS:
            delays = sorted(room.delays(pattern))
            ranks = (math.ceil(len(delays) * share) for share in (0.5, 0.99, 1))
            figures = " | ".join(f"{delays[rank - 1] * 1000:.0f}" for rank in ranks)
            print(f"| {pattern.title} | {len(delays)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
