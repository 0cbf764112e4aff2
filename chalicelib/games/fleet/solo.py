"""Battleship and Critters for one player: hit every ship in as few shots as you can.

A board's `deal` gives each ship's place among all the placements of its length, and its `moves`
are the cells fired at.
"""

from functools import lru_cache
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

from chalicelib.contests.runs import seeds
from chalicelib.contests.runs.solo import (
    Board,
    Options,
    RunBoard,
    RunMove,
    Score,
    Solo,
    cell_numbers,
)
from chalicelib.games.fleet.ships import BOARDS, BoardSpec, Fleet, placements


class _Target(NamedTuple):
    ships: Fleet
    cells: bytes
    marks: bytes  # For `bytes.translate`, this gives each cell's mark once it has been fired at.


@lru_cache(4096)
def _target(spec: BoardSpec, deal: bytes) -> _Target:
    ships = tuple(placements(spec.size, n)[at] for n, at in zip(spec.lengths, deal, strict=True))
    cells, marks = b"".join(ships), bytearray(b"o" * 256)
    for cell in cells:
        marks[cell] = ord("x")
    return _Target(ships, cells, bytes(marks))


def _not_yet_hit(cells: bytes, shots: bytes) -> bytes:
    return cells.translate(None, shots)


class _FleetSolo(Solo):
    unit = "shots"
    detail_name = "hits"
    spec: ClassVar[BoardSpec]

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.worst_score = self.spec.size**2
        self._cells = bytes(range(self.spec.size**2))
        self._untried = b"." * len(self._cells)
        size = self.spec.size
        self._rows = itemgetter(*(slice(start, start + size) for start in self._cells[::size]))

    def deal(self, seed: bytes) -> bytes:
        choices = [placements(self.spec.size, length) for length in self.spec.lengths]
        draws = seeds.draws(seed, len(choices))
        # Redrawing only the ship that overlaps would favour some fleets over others.
        while True:
            deal = [n % len(ships) for n, ships in zip(next(draws), choices, strict=True)]
            cells = b"".join([ships[at] for at, ships in zip(deal, choices, strict=True)])
            if len(set(cells)) == len(cells):
                return bytes(deal)

    def check(self, board: Board, move: RunMove) -> bytes:
        return bytes(cell_numbers(move, self.spec.size, self.spec.size))

    def play(self, board: Board, move: bytes) -> tuple[Board, Score | None]:
        cells = _target(self.spec, board.deal).cells
        shots = (board.moves + move)[: len(self._cells)]
        if not _not_yet_hit(cells, shots):
            shots = shots[: max(map(shots.find, cells)) + 1]
        elif len(shots) < len(self._cells):
            return Board(board.n, board.deal, shots), None
        return Board(board.n, board.deal, shots), len(shots)

    def show(self, board: Board) -> RunBoard:
        target, shots = _target(self.spec, board.deal), board.moves
        # Where a cell is named twice in this table, the later mark wins.
        table = bytes.maketrans(self._cells + shots, self._untried + shots.translate(target.marks))
        grid = bytearray(table[: len(self._cells)])
        for ship in target.ships if self.spec.reports_sunk else ():
            if ship[0] in shots and not _not_yet_hit(ship, shots):
                grid[max(ship, key=shots.find)] = ord("0") + len(ship)
        return RunBoard(board.n, list(self._rows(grid.decode())))

    def layout(self, board: Board) -> dict[str, Any]:
        ships = _target(self.spec, board.deal).ships
        return {"ships": [[divmod(cell, self.spec.size) for cell in ship] for ship in ships]}

    def history(self, board: Board) -> list[Any]:
        return [divmod(cell, self.spec.size) for cell in board.moves]

    def detail(self, board: Board) -> int:
        cells = _target(self.spec, board.deal).cells
        return len(cells) - len(_not_yet_hit(cells, board.moves))


class BattleshipSolo(_FleetSolo):
    name = "battleship"
    spec = BOARDS["battleship"]


class CrittersSolo(_FleetSolo):
    name = "critters"
    spec = BOARDS["critters"]
