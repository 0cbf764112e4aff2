"""A puzzle, and how robots slide on it. A cell is `row * size + column`."""

from typing import Literal, NamedTuple

from chalicelib.value import Value

Colour = Literal["Red", "Yellow", "Green", "Blue"]
Direction = Literal["Up", "Down", "Left", "Right"]
Difficulty = Literal["easy", "medium", "hard"]

COLOURS: tuple[Colour, ...] = ("Red", "Yellow", "Green", "Blue")
DIRECTIONS: tuple[Direction, ...] = ("Up", "Down", "Left", "Right")
MAX_SIZE = 16  # With this size, a cell fits in a byte.


class Move(NamedTuple):
    robot: int  # This is an index into COLOURS.
    direction: int  # This is an index into DIRECTIONS.


class Puzzle(Value, frozen=True):
    size: int
    walls_right: bytes  # These cells have a wall on their right. The border is implied.
    walls_down: bytes
    robots: bytes  # There is a cell for each of COLOURS.
    goal_robot: int
    goal: int

    def neighbour(self, cell: int, direction: int) -> int | None:
        """The next cell that way, or None behind a wall."""
        row, column = divmod(cell, self.size)
        match DIRECTIONS[direction]:
            case "Up":
                blocked, step = row == 0 or cell - self.size in self.walls_down, -self.size
            case "Down":
                blocked, step = row == self.size - 1 or cell in self.walls_down, self.size
            case "Left":
                blocked, step = column == 0 or cell - 1 in self.walls_right, -1
            case "Right":
                blocked, step = column == self.size - 1 or cell in self.walls_right, 1
        return None if blocked else cell + step

    def slide(self, robots: bytes, move: Move) -> bytes:
        """Where the robots stand after the move."""
        cell = robots[move.robot]
        while (ahead := self.neighbour(cell, move.direction)) is not None and ahead not in robots:
            cell = ahead
        return robots[: move.robot] + bytes([cell]) + robots[move.robot + 1 :]

    def is_solved(self, robots: bytes) -> bool:
        return robots[self.goal_robot] == self.goal
