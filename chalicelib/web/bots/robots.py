"""A Robots bot for Parlour. Run it with `python3 robots.py URL`; improve solve."""

from __future__ import annotations

import argparse
import random
import sys
import time
from collections import deque
from typing import Any
from urllib.parse import quote

from chalicelib.web.bots.shared.asking import ask
from chalicelib.web.bots.shared.runs import read_options, take_run
from chalicelib.web.bots.shared.server import Refused, Server, launch, waits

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
    parser.add_argument("--difficulty", choices=["easy", "medium", "hard"], help="in a run")
    own = ["difficulty"]
    # Solving is slow, so a small window shows progress and loses little in a crash.
    options = read_options(parser, ["games", "room"], run_only=own, of_game=own, window=10)
    server = Server(options.url)
    if options.run or options.challenge:
        rules = {"difficulty": options.difficulty or "medium"}
        return take_run(server, options, "robots", rules, move_in_run)
    name = server.me("name") or server.log_in(options.name or f"bot-{random.randrange(10**6)}")
    games = f"/rooms/{quote(options.room, safe='')}/games"
    for number in range(1, options.games + 1):
        print(f"Game {number}: {play(server, games, name, options.pause)}", flush=True)


def solution(given: dict[str, Any]) -> list[dict[str, Any]]:
    """What `solve` makes of the puzzle, written out. It is empty for a pass."""
    moves = ask(solve, Puzzle(given))
    try:
        return Puzzle(given).written_out(moves or [])
    except (KeyError, TypeError, ValueError):
        sys.exit(f"Stopped: solve returned {moves!r}, not a list of moves such as ('Red', 'Up').")


def move_in_run(shown: dict[str, Any], rules: dict[str, Any]) -> dict[str, Any]:
    moves = solution(shown["puzzle"])
    return {"moves": moves} if moves else {"give_up": True}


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
    path = f"{games}/{game['gameId']}"
    if moves := solution(game["puzzle"]):
        send(f"{path}/solution", unless=("too_late",), moves=moves)
    send(f"{path}/done", unless=("too_late",))  # the game ends early once everyone has said this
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


if __name__ == "__main__":
    launch(main)
