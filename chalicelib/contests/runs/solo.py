"""What a game supplies so that it can be played in a run. A solo form reads and writes nothing."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

from msgspec import UNSET, UnsetType

from chalicelib.errors import Refusal
from chalicelib.http.params import Params
from chalicelib.http.replies import View
from chalicelib.value import Value

Options = dict[str, int | str]
Score = int | float
Unit = Literal["shots", "win_rate", "optimality"]


class Board(Value, frozen=True):
    """Game `n` of a run. Only its solo form knows what the two strings of bytes mean."""

    n: int
    deal: bytes
    moves: bytes = b""


class RunMove(View, frozen=True, forbid_unknown_fields=True):
    """Give one of `cells`, `moves` and `give_up`."""

    n: int
    cells: list[tuple[int, int]] | None = None
    moves: list[dict[str, Any]] | None = None
    give_up: bool = False


class RunBoard(View, frozen=True):
    n: int
    grid: list[str] | UnsetType = UNSET
    puzzle: Any = UNSET


class Solo(ABC):
    """One game's rules for one set of options."""

    name: ClassVar[str]
    unit: ClassVar[Unit]
    takes: ClassVar[Literal["cells", "moves"]] = "cells"
    most_games: ClassVar[int] = 10_000
    # Each field has the default None, as a request carries the options of one game among several.
    option_params: ClassVar[type[Params]] = Params
    # The list of a run's games gives `detail` under this name.
    detail_name: ClassVar[str]

    worst_score: Score = 0
    deals_slowly = False

    def __init__(self, options: Options) -> None:
        self.options = options

    @classmethod
    def complete_options(cls, given: Any) -> Options:
        """Check an instance of `option_params`. Equal games must come out as equal options."""
        return {}

    @abstractmethod
    def deal(self, seed: bytes) -> bytes:
        """A board's `deal`, from its seed alone."""

    @abstractmethod
    def check(self, board: Board, move: RunMove) -> bytes:
        """The move as `play` takes it. A refusal may depend only on what `show` shows."""

    @abstractmethod
    def play(self, board: Board, move: bytes) -> tuple[Board, Score | None]:
        """The board afterwards, and its score if the game has ended. This never refuses."""

    @abstractmethod
    def show(self, board: Board) -> RunBoard:
        """What the player may see of a game in play."""

    @abstractmethod
    def layout(self, board: Board) -> dict[str, Any]:
        """What was hidden, for a game that has ended."""

    @abstractmethod
    def history(self, board: Board) -> list[Any]:
        """The moves that were played, in order."""

    @abstractmethod
    def detail(self, board: Board) -> int:
        """One more figure about an ended game."""


def cell_numbers(move: RunMove, rows: int, columns: int) -> list[int]:
    """A move's cells, each as `row * columns + column`."""
    numbers = []
    for row, column in move.cells or ():
        if not (0 <= row < rows and 0 <= column < columns):
            limits = f"rows are 0 to {rows - 1}, and columns 0 to {columns - 1}"
            raise Refusal(f"the cell [{row}, {column}] is off the board: {limits}")
        numbers.append(row * columns + column)
    return numbers
