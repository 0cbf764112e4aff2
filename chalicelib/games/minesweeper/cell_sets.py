"""A board as whole numbers with a byte for each cell, so that one operation acts on every cell.

A run draws 100 boards at each step, which a loop over their cells would make many times slower.
"""

from collections.abc import Iterable
from functools import lru_cache

from chalicelib.games.minesweeper.grid import Shape

_IS_ZERO = bytes([1]) + bytes(255)
_SYMBOLS = b".012345678".ljust(256)


class CellSets:
    """A set has 1 in the byte of each of its cells. A spare byte ends each row, as a border."""

    def __init__(self, shape: Shape) -> None:
        self._shape, self._width = shape, shape.columns + 1
        self._length = shape.rows * self._width
        self.all = self.of(range(shape.cells))

    def of(self, cells: Iterable[int]) -> int:
        spread, columns = bytearray(self._length), self._shape.columns
        for cell in cells:
            spread[cell + cell // columns] = 1
        return int.from_bytes(spread, "little")

    def one(self, cell: int) -> int:
        return 1 << 8 * (cell + cell // self._shape.columns)

    def counts(self, cells: int) -> int:
        """Each byte holds how many of `cells` are in the 3x3 block around it."""
        across, row = cells + (cells << 8) + (cells >> 8), 8 * self._width
        return (across + (across << row) + (across >> row)) & self.all * 255

    def zeros(self, counts: int) -> int:
        flags = counts.to_bytes(self._length, "little").translate(_IS_ZERO)
        return int.from_bytes(flags, "little") & self.all

    def with_regions(self, opened: int, zeros: int) -> int:
        """The open cells once every open 0 has opened its neighbours."""
        row = 8 * self._width
        while True:
            spreading = opened & zeros
            across = spreading | spreading << 8 | spreading >> 8
            wider = (opened | across | across << row | across >> row) & self.all
            if wider == opened:
                return opened
            opened = wider

    def rows(self, opened: int, counts: int) -> list[str]:
        symbols = (opened + (counts & opened * 255)).to_bytes(self._length, "little")
        text, columns = symbols.translate(_SYMBOLS).decode(), self._shape.columns
        return [text[start : start + columns] for start in range(0, self._length, self._width)]


for_shape = lru_cache(64)(CellSets)
