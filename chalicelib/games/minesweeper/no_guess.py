"""Boards that can be cleared by deduction alone.

Few large boards are like that by chance, so a board is repaired instead of drawn again: wherever
deduction gets stuck, a mine moves. A board is accepted only once it is cleared from its opening.
"""

from random import Random

from chalicelib.errors import Refusal
from chalicelib.games.minesweeper import rules
from chalicelib.games.minesweeper.deduction import deducible_cells
from chalicelib.games.minesweeper.grid import Shape, blocks
from chalicelib.games.minesweeper.rules import Layout

MAX_PERCENT = 20
MIN_SIZE = 3
_EXPERT_MINES = 99  # The standard Expert board, 16 by 30, is a little denser than the others.
_MAX_ATTEMPTS = 300


def most_mines(shape: Shape) -> int:
    return _EXPERT_MINES if sorted(shape) == [16, 30] else shape.cells * MAX_PERCENT // 100


def scatter(shape: Shape, mines: int, random: Random) -> Layout:
    check_room(shape, mines)
    layout = rules.scatter(shape, mines, random, safe_start=True)
    for _ in range(_MAX_ATTEMPTS):
        opened = deducible_cells(layout)
        if len(opened) + mines == shape.cells:
            return layout
        layout = _move_a_mine(layout, opened, random)
    message = "no board that needs no guess was found in time; try again"
    raise Refusal(message, "busy", 503, headers={"Retry-After": "1"})


def check_room(shape: Shape, mines: int) -> None:
    if min(shape) < MIN_SIZE:
        raise Refusal(
            f"no_guess needs at least {MIN_SIZE} rows and columns: "
            "a smaller board has no room for both a mine and a mine-free region"
        )
    if mines > most_mines(shape):
        raise Refusal(
            f"no_guess works up to {MAX_PERCENT}% mines: "
            f"this board takes {most_mines(shape)} at most"
        )


def _move_a_mine(layout: Layout, opened: set[int], random: Random) -> Layout:
    """Take a mine from where deduction stopped, and put it anywhere outside the opening."""
    assert layout.opening is not None
    block_of, mines = blocks(layout.shape), set(layout.mines)
    safe = set(range(layout.shape.cells)) - mines
    unreached = safe - opened
    in_the_way = [
        mine
        for mine in mines
        if not opened.isdisjoint(block_of[mine]) and not unreached.isdisjoint(block_of[mine])
    ]
    mines.remove(random.choice(sorted(in_the_way or mines)))
    mines.add(random.choice(sorted(safe.difference(block_of[layout.opening]))))
    return layout.but(mines=mines)
