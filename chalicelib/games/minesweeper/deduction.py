"""Plays a board as a careful person would: from one number, or from two that overlap."""

from chalicelib.games.minesweeper.grid import blocks, mine_counts
from chalicelib.games.minesweeper.rules import Layout


def deducible_cells(layout: Layout) -> set[int]:
    """The cells that can be opened, starting from the layout's opening, with no guess."""
    assert layout.opening is not None
    player = _Player(layout)
    player.reveal({layout.opening})
    player.deduce()
    return player.opened


class _Player:
    """Reads a cell's number only once the cell is open."""

    def __init__(self, layout: Layout) -> None:
        self.opened: set[int] = set()
        self._block_of = blocks(layout.shape)
        # For each cell: what is still undecided in its block, and how many of those are mines.
        self._undecided = [set(block) for block in self._block_of]
        self._mines_left = mine_counts(layout.shape, layout.mines)
        # A number has something new to say only after its block has changed.
        self._to_read: set[int] = set()
        self._to_compare: set[int] = set()

    def deduce(self) -> None:
        while self._to_read or self._to_compare:
            if self._to_read:
                self._read(self._to_read.pop())
            else:
                self._compare_with_neighbours(self._to_compare.pop())

    def reveal(self, cells: set[int]) -> None:
        self.opened |= cells
        for cell in cells:
            self._decide(cell, mines=0)

    def _flag(self, cells: set[int]) -> None:
        for cell in cells:
            self._decide(cell, mines=1)

    def _decide(self, cell: int, mines: int) -> None:
        for neighbour in self._block_of[cell]:
            self._undecided[neighbour].remove(cell)
            self._mines_left[neighbour] -= mines
            if neighbour in self.opened:
                self._to_read.add(neighbour)

    def _read(self, clue: int) -> None:
        cells = self._undecided[clue]
        if self._mines_left[clue] == 0:
            self.reveal(cells.copy())
        elif self._mines_left[clue] == len(cells):
            self._flag(cells.copy())
        else:
            self._to_compare.add(clue)

    def _compare_with_neighbours(self, clue: int) -> None:
        nearby = {other for cell in self._undecided[clue] for other in self._block_of[cell]}
        for other in nearby & self.opened:
            self._compare(clue, other)
            self._compare(other, clue)

    def _compare(self, more: int, fewer: int) -> None:
        """If one number's extra mines fill the cells only it sees, the other's own are safe."""
        only_more = self._undecided[more] - self._undecided[fewer]
        if self._mines_left[more] - self._mines_left[fewer] == len(only_more):
            self.reveal(self._undecided[fewer] - self._undecided[more])
            self._flag(only_more)
