"""A Critters bot for Parlour. Run it with `python3 critters.py URL`; improve choose_shot."""

from __future__ import annotations

import argparse
import json
import random
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

SIZE = 8
PIECES = [5, 4, 3, 2, 1]

Cell = tuple[int, int]  # (row, column), from 0


def choose_shot(shots: dict[Cell, str]) -> Cell:
    """Where to shoot next. IMPROVE THIS.

    `shots` holds this game's shots, oldest first: {(0, 3): "miss", (5, 5): "hit"}.
    An idea: after a hit, try the four cells next to it.
    """
    cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    return random.choice([cell for cell in cells if cell not in shots])


def place_pieces() -> dict[str, list[list[int]]]:
    """A random layout. Each piece is [length, row, column] of its top left end."""
    positions: dict[str, list[list[int]]] = {"horizontal": [], "vertical": []}
    taken: set[Cell] = set()
    for length in PIECES:
        while True:
            direction = random.choice(["horizontal", "vertical"])
            line, start = random.randrange(SIZE), random.randint(0, SIZE - length)
            cells = [(line, start + step) for step in range(length)]
            if direction == "vertical":
                cells = [(column, row) for row, column in cells]
            if taken.isdisjoint(cells):
                break
        taken.update(cells)
        positions[direction].append([length, *cells[0]])
    return positions


# You need not change anything below this line.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="your personal URL, or the server's address")
    parser.add_argument("--games", type=int, help="stop after this many (default: never)")
    parser.add_argument("--opponent", help="anyone, self, or house:easy, house:medium, house:hard")
    parser.add_argument("--name", help="needed only to tell two of your bots apart")
    parser.add_argument("--pause", type=float, default=0.1, help="seconds between moves")
    options = parser.parse_args()
    server = Server(options.url)
    player = server.player()
    # With the same uuid, a restarted bot gets its seat back and keeps nobody waiting.
    uuid = options.name or player or f"bot-{random.randrange(10**6)}"
    played = 0
    while played != options.games:
        animal = take_seat(server, uuid, options.opponent, options.pause)
        try:
            result = play(server, uuid, animal, options.pause)
        except Refused as refusal:
            if refusal.code not in ("seat_lapsed", "no_seat"):  # these mean: take another seat
                raise
        else:
            played += 1
            print(f"Game {played}: {result}", flush=True)


def take_seat(server: Server, uuid: str, opponent: str | None, pause: float) -> str:
    """Wait for a seat and an opponent, and give our animal."""
    excuses = {
        "no_games_left": "No games left; waiting for the host",
        "too_late": "The table is taken; waiting for it",
    }
    polls, delays, last_code = waits(pause), waits(0.5, 5), None
    while True:
        try:
            seat = server.call("GET", "/apis", uuid=uuid, opponent=opponent)
            if seat["ready_to_go"]:
                return str(seat["animal"])
            time.sleep(next(polls))
        except Refused as refusal:
            if refusal.code not in excuses:
                raise
            if refusal.code != last_code:
                print(excuses[refusal.code], file=sys.stderr)
            last_code = refusal.code
            time.sleep(next(delays))


def play(server: Server, uuid: str, animal: str, pause: float) -> str:
    def send(method: str, **values: Any) -> Any:
        try:
            return server.call(method, f"/apis/{animal}", uuid=uuid, **values)
        except Refused as refusal:
            if refusal.code not in ("game_over", "already_placed"):  # the latter after a restart
                raise
            return refusal.reply

    shots: dict[Cell, str] = {}
    reply = send("POST", positions=place_pieces())
    while "winner" not in reply and list(shots.values()).count("hit") < sum(PIECES):
        row, column = choose_shot(dict(shots))
        for wait in waits(pause):
            time.sleep(wait)
            reply = send("PUT", shot=[row, column])
            if reply["result"] != "AWOL":  # AWOL: the opponent has not placed yet
                break
        shots[row, column] = reply["result"]
    # Where the fewest shots win, the opponent may still catch up. Shots now only ask who won.
    polls = waits(pause)
    while "winner" not in reply:
        time.sleep(next(polls))
        reply = send("PUT", shot=[0, 0])
    return f"{'won' if reply['winner'] == animal else 'lost'} after {len(shots)} shots"


class Refused(Exception):
    """The server said no. `code` says why, such as "wrong_key"."""

    def __init__(self, reply: dict[str, Any]) -> None:
        super().__init__(reply["message"])
        self.reply, self.code = reply, reply.get("error")


class Server:
    def __init__(self, url: str) -> None:
        if not url.startswith(("http://", "https://")):
            sys.exit("The URL must start with http:// or https://")
        self.url, self.has_answered = url.rstrip("/"), False
        self.headers = {"Content-Type": "application/json"}

    def call(self, method: str, path: str, *, repeat: bool = True, **values: Any) -> Any:
        """Try until there is a reply. With repeat=False, give None if one may have been lost."""
        for wait in waits(0.2, 5):
            status, retry_after, reply = self._send(method, path, values)
            is_ours = isinstance(reply, dict) and "message" in reply
            if 200 <= status < 300 and reply is not None:
                return reply
            if status not in (0, 408, 429, 500, 502, 503, 504):
                raise Refused(reply if is_ours else {"message": "this is not a Parlour server"})
            if is_ours and status == 500 and reply.get("error") != "internal_server_error":
                raise Refused(reply)  # Critters refuses with 500
            if not self.has_answered and wait > 0.8:
                raise Refused({"message": "nothing answers at that address"})
            print(f"The server is busy or away ({status or 'no reply'}); waiting", file=sys.stderr)
            time.sleep(max(retry_after, wait) + random.uniform(0, wait))  # not all at once
            if not repeat and status != 429:  # after a 429, nothing has happened
                return None

    def _send(self, method: str, path: str, values: dict[str, Any]) -> tuple[int, int, Any]:
        """The status (0 for no reply), the seconds in Retry-After, and the JSON."""
        values = {key: value for key, value in values.items() if value is not None}
        url, body = self.url + path, json.dumps(values).encode()
        if method == "GET":
            url, body = f"{url}?{urlencode(values)}", b""
        request = Request(url, body or None, self.headers, method=method)
        try:
            try:
                response = urlopen(request, timeout=15)
            except HTTPError as refusal:
                response = refusal
            with response:
                text = response.read()
        except (OSError, HTTPException):
            return 0, 0, None
        self.has_answered = True
        retry_after = response.headers.get("Retry-After", "")
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None
        return response.status, int(retry_after) if retry_after.isdigit() else 0, reply

    def player(self) -> str | None:
        """Whose personal URL this is, if anyone's."""
        try:
            return str(self.call("GET", "/me")["name"])
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
            return None


def waits(first: float, longest: float = 1) -> Iterator[float]:
    """Ever longer waits, because each request costs the server's owner something."""
    while True:
        yield first
        first = min(first * 1.5 + 0.01, longest)


if __name__ == "__main__":
    try:
        main()
    except Refused as refusal:
        sys.exit(f"Stopped: {refusal}. Check your URL and options.")
    except KeyboardInterrupt:
        sys.exit(130)
