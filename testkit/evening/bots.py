"""The starter Battleship bot, as the server gives it out, running once for each player."""

import os
import subprocess
import sys
from pathlib import Path

from testkit.fetching import fetch

_END_OF_THE_AUTHORS_PART = "# You need not change anything below this line."
# Random shots would make every game about twice as long.
_BETTER_AIM = """
def choose_shot(shots):
    cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    untried = [cell for cell in cells if cell not in shots]
    hits = set()
    for cell, result in shots.items():
        hits = set() if result == "sunk" else hits | {cell} if result == "hit" else hits
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    near = {(r + dr, c + dc) for r, c in hits for dr, dc in steps}
    in_line = {(r + dr, c + dc) for r, c in hits for dr, dc in steps if (r - dr, c - dc) in hits}
    for wanted in (in_line, near, {cell for cell in cells if sum(cell) % 2}):
        if choices := [cell for cell in untried if cell in wanted]:
            return random.choice(choices)
    old_hits = [cell for cell, result in shots.items() if result == "hit"]
    near = {(r + dr, c + dc) for r, c in old_hits for dr, dc in steps}
    return random.choice([cell for cell in untried if cell in near] or untried)
"""


class Bots:
    def __init__(self, server_url: str, folder: Path, pause: float) -> None:
        self._script, self._pause = folder / "battleship.py", pause
        self._notes = folder / "notes"
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        starter = fetch("GET", f"{server_url}/bots/{self._script.name}")
        before, after = starter.split(_END_OF_THE_AUTHORS_PART)
        self._script.write_text(before + _BETTER_AIM + after)

    def start(self, personal_url: str) -> None:
        """If this player's bot is running already, it is killed first."""
        self._kill(personal_url)
        with self._notes.open("a") as notes:
            self._running[personal_url] = subprocess.Popen(  # noqa: S603 (our own bot)
                [sys.executable, "-I", "-S", self._script, personal_url, f"--pause={self._pause}"],
                env=os.environ | {"no_proxy": "*"},
                stdout=subprocess.DEVNULL,
                stderr=notes,
            )

    def check_running(self) -> None:
        has_stopped = any(bot.poll() is not None for bot in self._running.values())
        assert not has_stopped, f"a bot has stopped:\n{self._notes.read_text()[-2000:]}"

    def close(self) -> None:
        for personal_url in list(self._running):
            self._kill(personal_url)

    def _kill(self, personal_url: str) -> None:
        if bot := self._running.pop(personal_url, None):
            bot.kill()
            bot.wait()
