"""Moves and puzzles, from any form in which clients send them."""

from collections.abc import Mapping
from typing import Any

from chalicelib.errors import Refusal
from chalicelib.games.robots.puzzle import COLOURS, DIRECTIONS, MAX_SIZE, Move, Puzzle
from chalicelib.games.robots.rules import MAX_MOVES, Step
from chalicelib.http import values


def read_solution(value: Any, what: str) -> list[Step]:
    """`{"moves": [...]}`, or the list alone."""
    given = values.nested(value, what)
    if isinstance(given, dict):
        given = _Fields(given, what).get("moves")
    # One move past the limit is enough for the rules to refuse it.
    moves = values.sequence(given, "moves")[: MAX_MOVES + 1]
    return [read_step(move, f"move {number}") for number, move in enumerate(moves, 1)]


def read_step(value: Any, what: str) -> Step:
    """The original client wraps each move in `movement`, and sends it as JSON text."""
    fields = _Fields(value, what)
    if "movement" in fields.given:
        fields = _Fields(fields.get("movement"), what)
    return Step(fields.move(), fields.whole("originRow"), fields.whole("originColumn"))


def read_move(value: Any, what: str) -> Move:
    """A run's moves need no origin."""
    return _Fields(value, what).move()


def read_puzzle(value: Any, what: str) -> Puzzle:
    fields = _Fields(value, what)
    size = fields.whole("size")
    if not 3 <= size <= MAX_SIZE:
        raise Refusal(f"the size of {what} must be from 3 to {MAX_SIZE}")

    def cell(place: Any, whose: str) -> int:
        numbers = [values.whole(number, whose) for number in values.sequence(place, whose)[:3]]
        if len(numbers) != 2 or not all(0 <= number < size for number in numbers):
            raise Refusal(f"{whose} must be at [row, column], each from 0 to {size - 1}")
        return numbers[0] * size + numbers[1]

    walls: dict[str, set[int]] = {"Right": set(), "Down": set()}
    entries = values.sequence(fields.get("walls"), "walls")
    if len(entries) > 2 * size * size:
        raise Refusal(f"a puzzle of this size has {2 * size * size} walls at most")
    for entry in entries:
        wall = values.sequence(entry, "a wall")
        if len(wall) != 3:
            raise Refusal('a wall must be [row, column, "Right" or "Down"]')
        walls[values.choice(wall[2], "a wall's side", walls)].add(cell(wall[:2], "a wall"))
    places, goal = _Fields(fields.get("robots"), "robots"), _Fields(fields.get("goal"), "goal")
    puzzle = Puzzle(
        size,
        bytes(sorted(walls["Right"])),
        bytes(sorted(walls["Down"])),
        bytes(cell(places.get(colour), colour) for colour in COLOURS),
        goal.robot(),
        cell([goal.get("row"), goal.get("column")], "the goal"),
    )
    if len(set(puzzle.robots)) < len(COLOURS):
        raise Refusal("two robots are on one cell")
    if puzzle.is_solved(puzzle.robots):
        raise Refusal("the goal's robot already stands on the goal")
    return puzzle


class _Fields:
    def __init__(self, value: Any, what: str) -> None:
        self.given: Mapping[str, Any] = values.fold_keys(values.mapping(value, what))
        self._what = what

    def get(self, name: str) -> Any:
        if (value := self.given.get(values.fold_key(name))) is None:
            raise Refusal(f"{self._what} must have {name}")
        return value

    def whole(self, name: str) -> int:
        return values.whole(self.get(name), f"the {name} of {self._what}")

    def robot(self) -> int:
        return COLOURS.index(
            values.choice(self.get("robot"), f"the robot of {self._what}", COLOURS)
        )

    def move(self) -> Move:
        way = values.choice(self.get("direction"), f"the direction of {self._what}", DIRECTIONS)
        return Move(self.robot(), DIRECTIONS.index(way))
