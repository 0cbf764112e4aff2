"""Deals a puzzle whose shortest solution is known, and of the length a difficulty asks for."""

from random import Random
from typing import NamedTuple

from chalicelib.games.robots.boards import random_board, random_puzzle
from chalicelib.games.robots.puzzle import Difficulty, Move, Puzzle
from chalicelib.games.robots.solver import fewest_moves_from, solve

# Search times have a long tail, so a fresh puzzle is cheaper than finishing a stubborn one.
EFFORT_PER_TRY = 16_000


class Level(NamedTuple):
    moves: range
    distance: int  # The goal's robot starts at least this many straight lines from the goal.
    moves_a_helper: bool  # The solution found must move a second robot.


LEVELS: dict[Difficulty, Level] = {
    "easy": Level(range(3, 6), distance=2, moves_a_helper=False),
    "medium": Level(range(6, 9), distance=3, moves_a_helper=True),
    "hard": Level(range(9, 12), distance=5, moves_a_helper=True),
}


def deal(difficulty: Difficulty, random: Random) -> tuple[Puzzle, list[Move]]:
    """A puzzle, and one of its shortest solutions."""
    level = LEVELS[difficulty]
    while True:
        puzzle = _distant_puzzle(level.distance, random)
        solution = solve(puzzle, most_moves=level.moves[-1], effort=EFFORT_PER_TRY)
        if solution is None or len(solution) not in level.moves:
            continue
        if not level.moves_a_helper or any(move.robot != puzzle.goal_robot for move in solution):
            return puzzle, solution


def _distant_puzzle(distance: int, random: Random) -> Puzzle:
    """A far start makes a long solution both likelier and much cheaper to prove shortest."""
    while True:
        puzzle = random_puzzle(random_board(random), random)
        starts = [
            cell
            for cell, moves in fewest_moves_from(puzzle).items()
            if moves >= distance and cell not in puzzle.robots
        ]
        if starts:
            robots = bytearray(puzzle.robots)
            robots[puzzle.goal_robot] = random.choice(starts)
            return puzzle.but(robots=bytes(robots))
