"""Lets the `choose_shot` of Battleship or Critters play in a run."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from chalicelib.web.bots.shared.asking import ask_for_cell
from chalicelib.web.bots.shared.server import note


class Shooter:
    """Remembers the order of each game's shots in a run, which a grid does not show."""

    def __init__(self, choose: Callable[..., Any], size: int) -> None:
        self.choose, self.size, self.has_repeated = choose, size, False
        self.shots: dict[int, dict[tuple[int, int], str]] = {}
        self.last_shot: dict[int, tuple[int, int]] = {}

    def move(self, shown: dict[str, Any], rules: dict[str, Any]) -> dict[str, Any]:
        n, grid = shown["n"], shown["grid"]
        shots = self.shots.setdefault(n, {})
        news = [self.last_shot[n]] if n in self.last_shot else []
        if len(shots) + len(news) != self.size**2 - "".join(grid).count("."):
            # After a restart, the earlier shots can only be listed row by row.
            news += [divmod(at, self.size) for at in range(self.size**2)]
        for row, column in news:
            if (mark := grid[row][column]) != ".":
                shots[row, column] = {"o": "miss", "x": "hit"}.get(mark, "sunk")
        cell = self.last_shot[n] = ask_for_cell(self.choose, self.size, self.size, dict(shots))
        if cell in shots and not self.has_repeated:
            self.has_repeated = True
            note(f"{self.choose.__name__} repeated {cell}; each repeat counts as a shot")
        return {"cells": [cell]}
