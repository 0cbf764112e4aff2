import subprocess
import sys
from collections import defaultdict
from itertools import combinations, product
from random import Random

import pytest

from chalicelib.errors import Refusal
from chalicelib.games.minesweeper import no_guess, rules
from chalicelib.games.minesweeper.deduction import deducible_cells
from chalicelib.games.minesweeper.grid import Shape
from chalicelib.games.minesweeper.rules import Layout
from chalicelib.games.minesweeper.views import drawing
from tests.support.server import ROOT

GAMES = "/minesweeper/users/bruno/games"


def provably_safe(picture):
    """Closed cells where a mine would contradict the numbers in a `/status` drawing.

    Unlike the generator, this knows no patterns: it searches for arrangements of mines.
    """
    shown = {
        (row, column): symbol
        for row, line in enumerate(picture.splitlines())
        for column, symbol in enumerate(line.split())
    }
    clues_on = defaultdict(list)
    for (row, column), symbol in shown.items():
        if symbol.isdigit():
            block = product(range(row - 1, row + 2), range(column - 1, column + 2))
            closed = [cell for cell in block if shown.get(cell) == "□"]
            for cell in closed:
                clues_on[cell].append((int(symbol), closed))
    return [cell for cell in clues_on if not can_be_a_mine(cell, clues_on)]


def can_be_a_mine(suspect, clues_on):
    """Tries only the cells near the suspect, which can miss a proof but never invent one."""
    nearby = [suspect]
    for _ in range(2):
        nearby += [other for cell in nearby for _, closed in clues_on[cell] for other in closed]
        nearby = list(dict.fromkeys(nearby))

    def can_complete(mined):
        for number, closed in clues_on[nearby[len(mined) - 1]]:
            fewest = sum(mined.get(cell, False) for cell in closed)
            most = sum(mined.get(cell, True) for cell in closed)
            if not fewest <= number <= most:
                return False
        return len(mined) == len(nearby) or any(
            can_complete(mined | {nearby[len(mined)]: mine}) for mine in (False, True)
        )

    return can_complete({suspect: True})


def play_without_guessing(layout):
    game = rules.start(layout, 0, fair=True, auto_flag=True)
    while game.status == "on_going":
        safe = provably_safe(drawing(game, open_cells_only=True))
        if not safe:
            return "stuck"
        for row, column in safe:
            if game.status == "on_going":
                game = rules.reveal(game, row, column, 0)
    return game.status


@pytest.mark.parametrize(("size", "boards"), [(3, 20), (4, 50), (5, 50), (9, 20), (16, 3), (30, 1)])
def test_the_densest_boards_are_cleared_without_a_guess(size, boards):
    for seed in range(boards):
        layout = no_guess.scatter(Shape(size, size), size * size // 5, Random(seed))
        assert play_without_guessing(layout) == "WON"


def test_every_size_gets_its_mines_and_an_open_region():
    for size in range(3, rules.MAX_SIZE + 1):
        for mines in (1, size * size // 5):
            game = rules.start(no_guess.scatter(Shape(size, size), mines, Random(size)), 0)
            assert (len(game.mines), game.status) == (mines, "on_going")
            assert "_" in drawing(game, open_cells_only=True)


def test_a_coin_toss_stops_both_solvers():
    # * 1 _ _   The corner and the cell below it hide one mine, and no number tells them apart.
    # 3 3 1 _
    # * * 1 _
    # 2 2 1 _
    layout = Layout(Shape(4, 4), [0, 8, 9], opening=3)
    assert play_without_guessing(layout) == "stuck"
    assert deducible_cells(layout).isdisjoint({0, 4})


def test_most_ordinary_boards_need_a_guess():
    layouts = [rules.scatter(Shape(9, 9), 16, Random(seed), safe_start=True) for seed in range(20)]
    outcomes = [play_without_guessing(layout) for layout in layouts]
    assert outcomes.count("stuck") > 10
    assert "LOSE" not in outcomes


def test_deduction_clears_a_small_board_only_if_search_does():
    outside_the_opening = set(range(16)) - {0, 1, 4, 5}
    layouts = [
        Layout(Shape(4, 4), mines, opening=0) for mines in combinations(outside_the_opening, 3)
    ]
    cleared = [layout for layout in layouts if len(deducible_cells(layout)) == 13]
    assert {play_without_guessing(layout) for layout in cleared} == {"WON"}


def test_the_generator_gives_up_rather_than_loop_for_ever(monkeypatch):
    monkeypatch.setattr(no_guess, "deducible_cells", lambda _: set())
    with pytest.raises(Refusal, match="try again") as refusal:
        no_guess.scatter(Shape(5, 5), 5, Random(1))
    assert refusal.value.status == 503


def test_a_fair_game_is_won_through_the_routes_without_a_guess(api):
    options = {"no_guess": True, "fair": True, "auto_flag": True}
    game = api.post(GAMES, rows=10, columns=10, mines=20, **options).ok(201)
    url = f"{GAMES}/{game['game_id']}"
    assert game["mines"] == 20
    assert 0 < game["cells_revealed"] < 80
    while game["status"] == "on_going":
        safe = provably_safe(api.get(f"{url}/status").text)
        assert safe, "a guess is needed"
        game = api.post(f"{url}/reveal", row=safe[0][0], column=safe[0][1]).ok()
    assert game["status"] == "WON"


@pytest.mark.parametrize(
    ("size", "mines", "said"),
    [
        (30, 181, "up to 20% mines: this board takes 180 at most"),
        (3, 2, "up to 20% mines: this board takes 1 at most"),
        (2, 1, "no room"),
        (1, 1, "no room"),
    ],
)
def test_a_board_that_is_too_dense_or_too_small_is_refused(api, size, mines, said):
    refusal = api.post(GAMES, rows=size, columns=size, mines=mines, no_guess=True).ok(400)
    assert said in refusal["message"]
    assert api.get(GAMES).status == 404


def test_a_cold_start_does_not_load_the_generator():
    check = f"import app, sys; assert {no_guess.__name__!r} not in sys.modules"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)
