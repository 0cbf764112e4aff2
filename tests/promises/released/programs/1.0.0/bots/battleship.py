"""A Battleship bot for Parlour. Run it with `python3 battleship.py URL`; improve choose_shot."""

from __future__ import annotations

import argparse
import json
import random
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

SIZE = 10
SHIPS = [5, 4, 3, 3, 2]

Cell = tuple[int, int]  # (row, column), from 0


def choose_shot(shots: dict[Cell, str]) -> Cell:
    """Where to fire next. IMPROVE THIS.

    `shots` holds this game's shots, oldest first: {(0, 3): "miss", (5, 5): "hit", (5, 6): "sunk"}.
    An idea: after a hit, try the four cells next to it.
    """
    cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    return random.choice([cell for cell in cells if cell not in shots])


def place_ships() -> list[list[int]]:
    """A random board: 0 for water, or the length of the ship there."""
    board = [[0] * SIZE for _ in range(SIZE)]
    for length in SHIPS:
        while True:
            line, start = random.randrange(SIZE), random.randint(0, SIZE - length)
            across = [(line, start + step) for step in range(length)]
            cells = random.choice([across, [(column, row) for row, column in across]])
            if not any(board[row][column] for row, column in cells):
                break
        for row, column in cells:
            board[row][column] = length
    return board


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
    # A restarted bot joins under the same name, which resigns its old game and frees its opponent.
    user = options.name or player or f"bot-{random.randrange(10**6)}"
    bot = Bot(server, user, player or user, options.pause)
    played = 0
    while played != options.games:
        try:
            result = bot.play(bot.join(options.opponent))
        except Refused as refusal:
            if refusal.code not in ("seat_lapsed", "unknown_game"):  # these mean: join again
                raise
        else:
            played += 1
            print(f"Game {played}: {result}", flush=True)


class Bot:
    def __init__(self, server: Server, user: str, shown_as: str, pause: float) -> None:
        self.call, self.user, self.shown_as, self.pause = server.call, user, shown_as, pause

    def join(self, opponent: str | None) -> int:
        seat = {"user": self.user, "board": place_ships(), "opponent": opponent}
        delays, has_said = waits(0.5, 5), False
        while True:
            try:
                joined = self.call("POST", "/games/join", repeat=False, **seat)
                if game_id := joined["game_id"] if joined else self.unfinished_game():
                    return int(game_id)
            except Refused as refusal:
                if refusal.code != "no_games_left":
                    raise
                if not has_said:
                    print("No games left; waiting for the host", file=sys.stderr)
                has_said = True
                time.sleep(next(delays))

    def unfinished_game(self) -> int | None:
        """The game of a join whose reply was lost. Joining again would resign it."""
        for match in self.call("GET", "/matches", game="battleship", player=self.shown_as, limit=1):
            with suppress(Refused):  # it may belong to another of this player's bots
                status = self.call("GET", "/games/status", user=self.user, game_id=match["id"])
                return match["id"] if status["game_status"] == "playing" else None
        return None

    def play(self, game_id: int) -> str:
        shots: dict[Cell, str] = {}
        while True:
            for wait in waits(self.pause):
                time.sleep(wait)
                status = self.call("GET", "/games/status", user=self.user, game_id=game_id)
                if status["game_status"] != "playing":
                    return f"{status['game_status']} after {len(shots)} shots"
                if status["my_turn"]:
                    break
            row, column = choose_shot(dict(shots))
            if shot := self.fire(game_id, row, column):
                shots[row, column] = "sunk" if shot["sunk"] else "hit" if shot["hit"] else "miss"

    def fire(self, game_id: int, row: int, column: int) -> Any:
        """What the shot did, or None if it did not count."""
        move = {"user": self.user, "game_id": game_id, "shot": f"{chr(65 + column)}{row + 1}"}
        try:
            if result := self.call("POST", "/games/fire", repeat=False, **move):
                return result
        except Refused as refusal:
            if refusal.code not in ("game_over", "not_your_turn"):
                raise
            return None
        # The reply was lost. Firing again could waste a turn, so look the shot up.
        match = self.call("GET", f"/matches/battleship/{game_id}")
        for shot in match["shots"][-2:]:
            is_mine = match["players"][shot["seat"]] == self.shown_as
            if is_mine and (shot["row"], shot["column"]) == (row, column):
                return shot
        return None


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
