"""A Minesweeper bot for Parlour. Run it with `python3 minesweeper.py URL`; improve choose_cell."""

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
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

Cell = tuple[int, int]  # (row, column), from 0


def choose_cell(board: list[list[int | None]], mines: int) -> Cell:
    """Which cell to open next. IMPROVE THIS.

    `board[row][column]` is None for a closed cell, or else the number of mines around it.
    An idea: if a 2 has just two closed neighbours, both are mines. If a 1 touches a mine that you
    know of, its other neighbours are safe.
    """
    cells = [(row, column) for row in range(len(board)) for column in range(len(board))]
    return random.choice([(row, column) for row, column in cells if board[row][column] is None])


# You need not change anything below this line.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="your personal URL, or the server's address")
    parser.add_argument("--games", type=int, default=10, help="stop after this many (default: 10)")
    parser.add_argument("--size", type=int, default=9, help="rows, and columns (default: 9)")
    parser.add_argument("--mines", type=int, default=10, help="(default: 10)")
    parser.add_argument("--name", default="bot", help="your name, without a personal URL")
    parser.add_argument("--pause", type=float, default=0.1, help="seconds between moves")
    options = parser.parse_args()
    server = Server(options.url)
    games = f"/minesweeper/users/{quote(server.player() or options.name, safe='')}/games"
    for number in range(1, options.games + 1):
        result = play(server, games, options.size, options.mines, options.pause)
        print(f"Game {number}: {result}", flush=True)


def play(server: Server, games: str, size: int, mines: int, pause: float) -> str:
    # The mines are hidden, a region is already open, and opening every safe cell wins.
    rules = {"fair": True, "safe_start": True, "auto_flag": True}
    game = server.call("POST", games, rows=size, columns=size, mines=mines, **rules)
    path, moves = f"{games}/{game['game_id']}", 0
    while game["status"] == "on_going":
        board = [
            [cell["sourrounded_by"] if cell["is_revealed"] else None for cell in cells]
            for cells in game["board"]
        ]
        row, column = choose_cell(board, mines)
        time.sleep(pause)
        reply = server.call("POST", f"{path}/reveal", repeat=False, row=row, column=column)
        game = reply or server.call("GET", path)  # a move whose reply was lost may have ended it
        moves += 1
    return f"{'won' if game['status'] == 'WON' else 'lost'} on move {moves}"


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
