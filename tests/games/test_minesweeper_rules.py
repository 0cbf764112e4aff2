from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalicelib.errors import Refusal
from chalicelib.games.minesweeper import rules
from chalicelib.games.minesweeper.grid import Shape
from chalicelib.games.minesweeper.rules import Layout
from chalicelib.games.minesweeper.views import drawing, game_view


def play(game, row, column, action):
    if action == "reveal":
        return rules.reveal(game, row, column, 1)
    return rules.toggle_flag(game, row, column, action, 1)


def picture(game):
    """o open, F and ? flagged, . closed; rows apart by slashes."""
    flags = {"": ".", "red_flag": "F", "question_mark": "?"}
    rows = game_view(1, game).board
    return "/".join("".join("o" if c.is_revealed else flags[c.flag] for c in row) for row in rows)


R, F, Q = "reveal", "red_flag", "question_mark"


@pytest.mark.parametrize(
    ("moves", "expected", "status"),
    [
        ([(1, 1, R)], ".../.o./...", "on_going"),
        ([(2, 2, R)], ".oo/ooo/ooo", "on_going"),
        ([(0, 2, Q), (2, 2, R)], ".o?/ooo/ooo", "on_going"),
        ([(0, 2, F), (2, 2, R), (2, 2, R)], ".oF/ooo/ooo", "on_going"),
        ([(1, 1, F), (1, 1, R)], ".../.o./...", "on_going"),
        ([(1, 1, F), (1, 1, F)], ".../.../...", "on_going"),
        ([(1, 1, F), (1, 1, Q)], ".../.?./...", "on_going"),
        ([(1, 1, R), (1, 1, F)], ".../.o./...", "on_going"),
        ([(2, 2, R), (0, 0, Q)], "?oo/ooo/ooo", "on_going"),
        ([(2, 2, R), (0, 0, F)], "Foo/ooo/ooo", "WON"),
        ([(0, 0, F), (2, 2, R)], "Foo/ooo/ooo", "WON"),
        ([(0, 0, F), (0, 0, R)], "o../.../...", "LOSE"),
    ],
)
def test_moves_on_a_board_with_one_mine_in_the_corner(moves, expected, status):
    game = rules.start(Layout(Shape(3, 3), [0]), 0)
    for move in moves:
        game = play(game, *move)
    assert (picture(game), game.status) == (expected, status)


def test_auto_flag_wins_on_the_last_safe_cell():
    game = play(rules.start(Layout(Shape(3, 3), [0]), 0, auto_flag=True), 0, 0, Q)
    game = play(game, 2, 2, R)
    assert (picture(game), game.status) == ("Foo/ooo/ooo", "WON")


class PlainGame:
    """The rules again, with sets and recursion."""

    def __init__(self, size, mines):
        self.cells = {(r, c) for r in range(size) for c in range(size)}
        self.mines, self.open, self.flags = {divmod(m, size) for m in mines}, set(), {}

    def block(self, cell):
        return {o for o in self.cells if max(abs(o[0] - cell[0]), abs(o[1] - cell[1])) <= 1}

    def play(self, cell, action):
        if cell in self.open:
            return
        if self.flags.pop(cell, None) != action and action != R:
            self.flags[cell] = action
        if action == R:
            self.open.add(cell)
            if not self.block(cell) & self.mines:
                for other in self.block(cell) - set(self.flags):
                    self.play(other, R)

    @property
    def status(self):
        if self.open & self.mines:
            return "LOSE"
        flagged = {cell for cell, flag in self.flags.items() if flag == F}
        return (
            "WON" if self.open == self.cells - self.mines and flagged == self.mines else "on_going"
        )


@st.composite
def games(draw):
    size = draw(st.integers(1, 7))
    mines = draw(st.sets(st.integers(0, size * size - 1), min_size=1, max_size=size))
    line = st.integers(0, size - 1)
    moves = draw(st.lists(st.tuples(line, line, st.sampled_from([R, F, Q])), max_size=12))
    return size, mines, moves


@given(games())
def test_the_rules_agree_with_a_plain_version(case):
    size, mines, moves = case
    game, plain = rules.start(Layout(Shape(size, size), mines), 0), PlainGame(size, mines)
    to_finish = [(*cell, F if cell in plain.mines else R) for cell in sorted(plain.cells)]
    for row, column, action in moves + to_finish:
        if game.status != "on_going":
            break
        game = play(game, row, column, action)
        plain.play((row, column), action)
        board = game_view(1, game).board
        assert game.status == plain.status
        for cell in plain.cells:
            shown = board[cell[0]][cell[1]]
            assert (shown.is_revealed, shown.flag, shown.sourrounded_by) == (
                cell in plain.open,
                plain.flags.get(cell, ""),
                len(plain.block(cell) & plain.mines),
            )


@given(games(), st.randoms())
def test_no_view_of_a_fair_game_depends_on_where_unseen_mines_are(case, random):
    size, mines, moves = case
    game, plain = (
        rules.start(Layout(Shape(size, size), mines), 0, fair=True),
        PlainGame(size, mines),
    )
    for row, column, action in moves:
        if (moved := play(game, row, column, action)).status == "on_going":
            game = moved
            plain.play((row, column), action)
    seen = {r * size + c for cell in plain.open for r, c in plain.block(cell)}
    unseen = [cell for cell in range(size * size) if cell not in seen]
    cells = bytearray(game.cells)
    for cell, source in zip(unseen, random.sample(unseen, len(unseen)), strict=True):
        cells[cell] = game.cells[cell] & ~rules.MINE | game.cells[source] & rules.MINE
    twin = game.but(cells=bytes(cells))
    assert game_view(1, twin) == game_view(1, game)
    assert drawing(twin, open_cells_only=True) == drawing(game, open_cells_only=True)
    closed = [cell for row in game_view(1, game).board for cell in row if not cell.is_revealed]
    assert {(cell.has_mine, cell.sourrounded_by) for cell in closed} == {(False, 0)}


@pytest.mark.parametrize(("size", "mines"), [(3, 5), (9, 10), (9, 77), (30, 500)])
def test_safe_start_opens_a_region(size, mines):
    for seed in range(10):
        game = rules.start(
            rules.scatter(Shape(size, size), mines, Random(seed), safe_start=True), 0
        )
        assert (len(game.mines), game.status) == (mines, "on_going")
        assert "_" in drawing(game, open_cells_only=True)


def test_safe_start_says_how_many_mines_fit():
    with pytest.raises(Refusal, match="77 mines at most"):
        rules.scatter(Shape(9, 9), 78, Random(), safe_start=True)
