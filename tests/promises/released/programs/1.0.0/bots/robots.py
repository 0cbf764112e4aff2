"""A Robots bot for Parlour. Run it with `python3 robots.py URL`; improve solve."""

from __future__ import annotations

import argparse
import json
import random
import sys
import time
from collections import deque
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

STEPS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}

Cell = tuple[int, int]  # (row, column), from 0
Robots = dict[str, Cell]  # {"Red": (0, 3), ...}
Move = tuple[str, str]  # ("Red", "Up")


def solve(puzzle: Puzzle) -> list[Move] | None:
    """Moves that bring `puzzle.goal_robot` to `puzzle.goal`, or None to pass. IMPROVE THIS.

    The robots start at `puzzle.robots`, and `puzzle.slide(robots, move)` makes a move. This moves
    only the goal's robot; if that fails, it makes some random moves first and tries again.
    An idea: the fewest moves win, so let the search move the other robots too.
    """
    for attempt in range(2000):
        start, opening = puzzle.robots, []
        for _ in range(attempt % 20):
            opening.append((random.choice(list(start)), random.choice(list(STEPS))))
            start = puzzle.slide(start, opening[-1])
        queue, seen = deque([(start, opening)]), set()
        while queue:  # breadth first: every one-move plan, then every two-move plan...
            robots, moves = queue.popleft()
            if robots[puzzle.goal_robot] == puzzle.goal:
                return moves
            for direction in STEPS:
                move = (puzzle.goal_robot, direction)
                after = puzzle.slide(robots, move)
                if (position := tuple(after.values())) not in seen:
                    seen.add(position)
                    queue.append((after, [*moves, move]))
    return None


# You need not change anything below this line.


class Puzzle:
    def __init__(self, given: dict[str, Any]) -> None:
        self.size: int = given["size"]
        self.robots: Robots = {name: (at[0], at[1]) for name, at in given["robots"].items()}
        self.goal_robot: str = given["goal"]["robot"]
        self.goal: Cell = (given["goal"]["row"], given["goal"]["column"])
        self.walls: set[tuple[Cell, Cell]] = set()  # the cells on either side, in both orders
        for row, column, side in given["walls"]:
            beyond = (row + STEPS[side][0], column + STEPS[side][1])
            self.walls |= {((row, column), beyond), (beyond, (row, column))}

    def slide(self, robots: Robots, move: Move) -> Robots:
        """Where the robots stand after the move."""
        name, direction = move
        cell, (down, right) = robots[name], STEPS[direction]
        while True:
            ahead = (cell[0] + down, cell[1] + right)
            is_inside = 0 <= ahead[0] < self.size and 0 <= ahead[1] < self.size
            if not is_inside or (cell, ahead) in self.walls or ahead in robots.values():
                return {**robots, name: cell}
            cell = ahead

    def written_out(self, moves: list[Move]) -> list[dict[str, Any]]:
        """The moves as the server wants them, less those that go nowhere."""
        robots, written = self.robots, []
        for name, direction in moves:
            before, robots = robots, self.slide(robots, (name, direction))
            if robots != before:
                origin = {"originRow": before[name][0], "originColumn": before[name][1]}
                written.append({"robot": name, "direction": direction, **origin})
        return written


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="your personal URL, or the server's address")
    parser.add_argument("--games", type=int, default=5, help="stop after this many (default: 5)")
    parser.add_argument("--room", default="default", help="a room that exists")
    parser.add_argument("--name", help="your name, without a personal URL")
    parser.add_argument("--pause", type=float, default=0.5, help="seconds between moves")
    options = parser.parse_args()
    server = Server(options.url)
    name = server.player()
    if name is None:
        wanted = options.name or f"bot-{random.randrange(10**6)}"
        login = server.call("POST", "/api/login", username=wanted)
        name, server.headers["Player-ID"] = login["name"], login["playerID"]
    games = f"/rooms/{quote(options.room, safe='')}/games"
    for number in range(1, options.games + 1):
        print(f"Game {number}: {play(server, games, name, options.pause)}", flush=True)


def play(server: Server, games: str, name: str, pause: float) -> str:
    def send(path: str, *, unless: tuple[str, ...], **values: Any) -> Any:
        try:
            return server.call("POST", path, **values)
        except Refused as refusal:
            if refusal.code not in unless:
                raise
            return None

    polls = waits(pause)
    while not (game := send(games, unless=("showing",))):  # the last winner is showing a solution
        time.sleep(next(polls))
    path, puzzle = f"{games}/{game['gameId']}", Puzzle(game["puzzle"])
    if moves := solve(puzzle):
        send(f"{path}/solution", unless=("too_late",), moves=puzzle.written_out(moves))
    polls = waits(pause)
    while game["game"]["status"] == "playing":
        time.sleep(next(polls))
        game = server.call("GET", path)
    mine = game.get("mySolution", {}).get("moves", [])
    if game["winner"] == name:
        for move in mine:  # the room waits until the winner has shown how
            send(f"{path}/replay", unless=("not_showing", "invalid_move"), movement=move)
            time.sleep(pause)
    outcome = "won" if game["winner"] == name else "lost"
    return f"{outcome} with {len(mine) or 'no'} moves (the fewest possible: {game['optimal']})"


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
