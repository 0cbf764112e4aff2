"""The shortest solution of a puzzle, by A*.

The estimate is the number of moves the goal's robot, the runner, would need if it could stop
anywhere. The other robots are helpers, and which of them stands where makes no difference.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from chalicelib.games.robots.puzzle import COLOURS, DIRECTIONS, Move, Puzzle

DEFAULT_EFFORT = 100_000  # Visiting this many states takes about a second.

State = bytes  # A state is the runner's cell, then the helpers' in order.
Step = tuple[State, State]  # A step is the states before and after a move.


class Lane(NamedTuple):
    """The way from a cell to the first wall in one direction."""

    cells: frozenset[int]  # The start is not among them.
    stride: int
    end: int


def solve(
    puzzle: Puzzle, *, most_moves: int = 100, effort: int = DEFAULT_EFFORT
) -> list[Move] | None:
    """A shortest solution, or None if none within `most_moves` is found in `effort` states."""
    lanes = _lanes(puzzle)
    estimates = _estimates(lanes, puzzle.goal)
    start = _state(puzzle, puzzle.robots)
    if start[0] not in estimates:
        return None

    # States are visited in layers of equal length: moves made plus moves estimated. No move
    # shortens that length, so the first way to a state is a shortest one.
    came_from: dict[State, State] = {}
    runner_steps: defaultdict[int, list[Step]] = defaultdict(list)
    runner_steps[estimates[start[0]]].append((start, start))
    layer: list[State] = []
    for length in range(estimates[start[0]], most_moves + 1):
        # A helper's move always adds one, so it need not be tried until the following layer.
        helper_steps, layer = _helper_steps(lanes, layer), []
        for before, state in _runner_first(runner_steps[length], helper_steps):
            if state in came_from:
                continue
            came_from[state] = before
            runner = state[0]
            if runner == puzzle.goal:
                return _moves(puzzle, _path(came_from, state))
            if len(came_from) >= effort:
                return None
            layer.append(state)
            for stop in _stops(lanes[runner], runner, state):
                after = bytes([stop]) + state[1:]
                if after not in came_from:
                    detour = 1 + estimates[stop] - estimates[runner]
                    runner_steps[length + detour].append((state, after))
        if not layer and not any(runner_steps.values()):
            break
    return None


def fewest_moves_from(puzzle: Puzzle) -> dict[int, int]:
    """For each cell that is not walled off, a lower bound on the runner's moves to the goal."""
    return _estimates(_lanes(puzzle), puzzle.goal)


def _runner_first(runner_steps: list[Step], helper_steps: Iterator[Step]) -> Iterator[Step]:
    """Every step of both. The caller adds to `runner_steps` meanwhile, and those go first."""
    while step := (runner_steps.pop() if runner_steps else next(helper_steps, None)):
        yield step


def _helper_steps(lanes: list[list[Lane]], states: list[State]) -> Iterator[Step]:
    for state in states:
        runner, a, b, c = state
        for helper, low, high in ((a, b, c), (b, a, c), (c, a, b)):
            for stop in _stops(lanes[helper], helper, state):
                # Placing one cell among two is much faster than sorted().
                if stop < low:
                    yield state, bytes((runner, stop, low, high))
                elif stop < high:
                    yield state, bytes((runner, low, stop, high))
                else:
                    yield state, bytes((runner, low, high, stop))


def _stops(lanes: list[Lane], start: int, robots: State) -> list[int]:
    """The cells that the robot on `start` can slide to."""
    stops = []
    for cells, stride, end in lanes:
        if cells.isdisjoint(robots):
            stops.append(end)
            continue
        stop = start
        while stop + stride not in robots:
            stop += stride
        if stop != start:
            stops.append(stop)
    return stops


def _lanes(puzzle: Puzzle) -> list[list[Lane]]:
    """The lanes out of each cell."""
    cells = range(puzzle.size**2)
    lanes: list[list[Lane]] = [[] for _ in cells]
    for direction in range(len(DIRECTIONS)):
        neighbours = [puzzle.neighbour(cell, direction) for cell in cells]
        for start in cells:
            way = [start]
            while (ahead := neighbours[way[-1]]) is not None:
                way.append(ahead)
            if len(way) > 1:
                lanes[start].append(Lane(frozenset(way[1:]), way[1] - start, way[-1]))
    return lanes


def _estimates(lanes: list[list[Lane]], goal: int) -> dict[int, int]:
    """The moves to the goal of a robot that can stop anywhere. Walled-off cells are left out."""
    estimates = {goal: 0}
    queue = [goal]
    for cell in queue:
        for lane in lanes[cell]:
            for reached in lane.cells:
                if reached not in estimates:
                    estimates[reached] = estimates[cell] + 1
                    queue.append(reached)
    return estimates


def _state(puzzle: Puzzle, robots: bytes) -> State:
    helpers = list(robots)
    runner = helpers.pop(puzzle.goal_robot)
    return bytes([runner, *sorted(helpers)])


def _path(came_from: dict[State, State], last: State) -> list[State]:
    """The states after each move, in order. The start is the state that came from itself."""
    path = []
    while came_from[last] != last:
        path.append(last)
        last = came_from[last]
    return path[::-1]


def _moves(puzzle: Puzzle, path: list[State]) -> list[Move]:
    """Replays the path, to give the helpers their colours back."""
    choices = [Move(*pair) for pair in product(range(len(COLOURS)), range(len(DIRECTIONS)))]
    robots, moves = puzzle.robots, []
    for state in path:
        move = next(m for m in choices if _state(puzzle, puzzle.slide(robots, m)) == state)
        robots = puzzle.slide(robots, move)
        moves.append(move)
    return moves
