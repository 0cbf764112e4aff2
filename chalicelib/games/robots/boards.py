"""Random boards: a walled centre, L-shaped corners, and short walls along the edges."""

from itertools import product
from random import Random

from chalicelib.games.robots.puzzle import COLOURS, Puzzle
from chalicelib.value import Value

SIZE = 16
HALF = SIZE // 2
MIDDLE = (HALF - 1, HALF)  # These are the rows, and the columns, of the centre.
CENTRE = frozenset(row * SIZE + column for row, column in product(MIDDLE, MIDDLE))
FLOOR = [cell for cell in range(SIZE * SIZE) if cell not in CENTRE]

UP, DOWN, LEFT, RIGHT = -SIZE, SIZE, -1, 1
CORNER_SHAPES = list(product((UP, DOWN), (LEFT, RIGHT)))

Wall = tuple[int, int]  # A wall is a cell and one of its sides.


class Board(Value, frozen=True):
    walls_right: bytes
    walls_down: bytes
    corners: bytes


def random_board(random: Random) -> Board:
    walls = _centre_walls() + _edge_walls(random)
    corners = _corners(walls, random)
    for corner, shape in corners.items():
        walls += [(corner, side) for side in shape]
    return Board(_cells_with(walls, RIGHT), _cells_with(walls, DOWN), bytes(corners))


def random_puzzle(board: Board, random: Random) -> Puzzle:
    """A goal in a corner, and the robots elsewhere. It may have no solution."""
    goal = random.choice(board.corners)
    robots = bytes(random.sample([cell for cell in FLOOR if cell != goal], len(COLOURS)))
    goal_robot = random.randrange(len(COLOURS))
    return Puzzle(SIZE, board.walls_right, board.walls_down, robots, goal_robot, goal)


def _centre_walls() -> list[Wall]:
    sides = product(CENTRE, (UP, DOWN, LEFT, RIGHT))
    return [(cell, side) for cell, side in sides if cell + side not in CENTRE]


def _edge_walls(random: Random) -> list[Wall]:
    """One in each half of each edge, clear of the edge's ends and of its middle."""
    walls = []
    for edge, half in product((0, SIZE - 1), (range(1, HALF - 2), range(HALF + 1, SIZE - 2))):
        walls.append((edge * SIZE + random.choice(half), RIGHT))
        walls.append((random.choice(half) * SIZE + edge, DOWN))
    return walls


def _corners(walls: list[Wall], random: Random) -> dict[int, tuple[int, int]]:
    """Each shape once in each quarter, and one more anywhere. No corner touches another wall."""
    halves = (range(1, HALF), range(HALF, SIZE - 1))
    quarters = [
        [row * SIZE + column for row, column in product(rows, columns)]
        for rows, columns in product(halves, halves)
    ]
    wanted = list(product(quarters, CORNER_SHAPES))
    wanted.append(random.choice(wanted))
    crowded = {cell for wall in walls for cell in _touching(wall)}
    while True:
        corners: dict[int, tuple[int, int]] = {}
        taken = set(crowded)
        for quarter, shape in wanted:
            if free := [cell for cell in quarter if cell not in taken]:
                corner = random.choice(free)
                corners[corner] = shape
                taken |= _block(corner)
        if len(corners) == len(wanted):  # Otherwise a quarter filled up, which is rare.
            return corners


def _touching(wall: Wall) -> set[int]:
    """The cells that share a point with the wall."""
    cell, side = wall
    return _block(cell) & _block(cell + side)


def _block(cell: int) -> set[int]:
    return {cell + down + right for down, right in product((UP, 0, DOWN), (LEFT, 0, RIGHT))}


def _cells_with(walls: list[Wall], side: int) -> bytes:
    """The cells with a wall on that side. A wall on a cell's left is on its neighbour's right."""
    return bytes(sorted(min(cell, cell + its) for cell, its in walls if abs(its) == side))
