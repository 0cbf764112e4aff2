"""A grid's geometry. A cell is `row * columns + column`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Shape(NamedTuple):
    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns


@lru_cache(64)
def blocks(shape: Shape) -> tuple[tuple[int, ...], ...]:
    """For each cell, the 3x3 block around it, itself included."""

    def around(line: int, lines: int) -> range:
        return range(max(line - 1, 0), min(line + 2, lines))

    rows, columns = shape
    return tuple(
        tuple(r * columns + c for r in around(row, rows) for c in around(column, columns))
        for row in range(rows)
        for column in range(columns)
    )


def mine_counts(shape: Shape, mines: Iterable[int]) -> list[int]:
    """For each cell, the mines in its block."""
    counts = [0] * shape.cells
    block_of = blocks(shape)
    for mine in mines:
        for cell in block_of[mine]:
            counts[cell] += 1
    return counts
