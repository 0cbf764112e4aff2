"""What a flood of one slow route costs another player: `python -m benchmarks.bystander`.

Eight clients call the route without pause. A bystander plants Minesweeper flags and lists rooms,
in quiet and loaded spells by turns, so that other work on the machine falls on both alike.
"""

import http.client
import itertools
import json
import multiprocessing
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from benchmarks import run_bots
from benchmarks.server import Client, Served, serving

MOST_SLOWDOWN = 5
CLIENTS = 8
GAMES = "/minesweeper/users/{}/games"
# With no wall to stop at, the solver spends all of its effort on this puzzle.
STUBBORN_PUZZLE = {
    "size": 16,
    "walls": [],
    "robots": {"Red": [0, 0], "Green": [0, 15], "Blue": [15, 0], "Yellow": [15, 15]},
    "goal": {"robot": "Red", "row": 7, "column": 8},
}


class TimeIsUp(Exception):
    pass


class Flooder:
    """A client that sends a refused request again at once, until its time is up."""

    def __init__(self, url: str, until: float) -> None:
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc)
        self._until = until
        self.name = f"p{Random().getrandbits(48)}"
        self._connection.request("POST", f"/api/login?username={self.name}")
        key = json.load(self._connection.getresponse())["playerID"]
        self._headers = {"Authorization": f"Bearer {key}"}
        self.replies: list[tuple[int, float]] = []

    def __call__(self, method: str, path: str, **values: object) -> Any:
        while (started := time.time()) < self._until:
            body = json.dumps(values) if values else None
            self._connection.request(method, path, body, self._headers)
            response = self._connection.getresponse()
            text = response.read()
            self.replies.append((response.status, time.time() - started))
            if response.status < 300:
                return json.loads(text) if path.startswith("/runs") else None
            if response.status != 503 or not response.headers["Retry-After"]:
                raise RuntimeError(f"{method} {path}: {text!r}")
        raise TimeIsUp


def deal(send: Flooder, **board: object) -> None:
    room = f"{send.name}-{len(send.replies)}"
    send("POST", "/rooms", name=room, difficulty="hard")
    send("POST", f"/rooms/{room}/games", **board)


def play_run(send: Flooder) -> None:
    run = send("POST", "/runs", game="battleship", games=10_000)
    for _ in run_bots.steps(send, run, run_bots.random_shots(Random(1))):
        pass


def make_no_guess_board(send: Flooder) -> None:
    send("POST", GAMES.format(send.name), rows=30, columns=30, mines=180, no_guess=True)


LOADS: dict[str, Callable[[Flooder], object]] = {
    "Long QR codes": lambda send: send("GET", f"/qr.svg?page=/{'x' * 800}"),
    "`hard` Robots deals": deal,
    "Supplied puzzles": partial(deal, puzzle=STUBBORN_PUZZLE),
    "Steps of Battleship runs": play_run,
    "Starts of `hard` Robots runs": lambda send: send(
        "POST", "/runs", game="robots", games=200, difficulty="hard"
    ),
    "No-guess Minesweeper boards": make_no_guess_board,
    "Lists of large Minesweeper games": lambda send: send("GET", "/minesweeper/games"),
    "OpenAPI": lambda send: send("GET", "/openapi.json"),
}


def flood(url: str, load: str, until: float) -> list[tuple[int, float]]:
    """The status of each reply, and its seconds. This runs in a process of its own."""

    def one_client(_: int) -> list[tuple[int, float]]:
        send = Flooder(url, until)
        try:
            while True:
                LOADS[load](send)
        except TimeIsUp:
            return send.replies

    with ThreadPoolExecutor(CLIENTS) as threads:
        return list(itertools.chain(*threads.map(one_client, range(CLIENTS))))


def timed_ms(request: Callable[[], object], until: float) -> Iterator[float]:
    while time.time() < until:
        started = time.perf_counter()
        request()
        yield (time.perf_counter() - started) * 1000
        time.sleep(0.005)


def measure(
    served: Served, others: ProcessPoolExecutor, load: str, rounds: int, seconds: float
) -> tuple[float, str]:
    """How many times slower the load makes a move, and its row of the table."""
    client, games = Client(served), GAMES.format("bystander")
    game = json.loads(client.send("POST", games, rows=9, columns=9, mines=10))["game_id"]
    flags = itertools.cycle(["red_flag", "question_mark"])

    def move() -> None:
        client.send("POST", f"{games}/{game}/flag", row=0, column=0, flag=next(flags))

    quiet: list[float] = []
    loaded: list[float] = []
    lists: list[float] = []
    refusals: list[float] = []
    for _ in range(rounds):
        quiet += timed_ms(move, time.time() + seconds)
        flooding = others.submit(flood, served.url, load, time.time() + 2 * seconds)
        time.sleep(seconds / 2)
        loaded += timed_ms(move, time.time() + seconds)
        lists += timed_ms(lambda: client.send("GET", "/rooms?limit=1"), time.time() + seconds / 2)
        refusals += [taken for status, taken in flooding.result() if status == 503]
    ratio = median(loaded) / median(quiet)
    slowest_refusal = f"{max(refusals):.1f}" if refusals else "none"
    return ratio, (
        f"| {load} | {median(quiet):.2f} | {median(loaded):.2f} | {ratio:.1f} "
        f"| {median(lists):.0f} | {slowest_refusal} |"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1)
    options = parser.parse_args()
    print("| Flood | Quiet move, ms | Loaded, ms | Ratio | `GET /rooms`, ms | Slowest 503, s |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    spawn = multiprocessing.get_context("spawn")
    with serving() as served, ProcessPoolExecutor(1, spawn) as others:
        # A first round, which is not reported, starts the processes on both sides.
        others.submit(time.time).result()
        measure(served, others, "OpenAPI", rounds=1, seconds=2)
        for load in LOADS:
            ratio, row = measure(served, others, load, options.rounds, options.seconds)
            ratios.append(ratio)
            print(row, flush=True)
    if max(ratios) > MOST_SLOWDOWN:
        sys.exit(f"a flood should make a move at most {MOST_SLOWDOWN} times slower")


if __name__ == "__main__":
    main()
