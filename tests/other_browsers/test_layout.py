"""Layouts that one engine has got wrong."""

import pytest

from tests.support.fleets import Sailor

_SIDES = """[...document.querySelectorAll(".waters")].map(grid => {
    const { width, height } = grid.getBoundingClientRect();
    return [width, height];
})"""


def test_a_fleets_grids_stay_square_as_the_window_narrows(arena, tab):
    Sailor(arena.join("Bob"), "bot")
    tab.go(f"{arena.join('Ada').base}/play/battleship")
    tab.press("Start")
    tab.sees("Bob to fire")
    before = tab.evaluate(_SIDES)
    # A window has a least width, so the page is narrowed instead.
    tab.evaluate("document.body.style.setProperty('width', '340px')")
    after = tab.evaluate(_SIDES)
    assert len(after) == 2
    for (wide, _), (width, height) in zip(before, after, strict=True):
        assert width < wide
        assert height == pytest.approx(width, abs=2)
