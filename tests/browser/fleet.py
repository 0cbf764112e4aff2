"""Short ways to play Battleship and Critters on their pages."""

import re

from playwright.sync_api import expect

TARGET = "Opponent’s grid"


def place_in_rows(tab, size):
    """Each piece starts a row of its own, by keyboard alone."""
    tab.press("Place by hand")
    tab.cells("Your layout").first.focus()
    tab.keys(*["Enter", "ArrowDown"] * 5)
    tab.sees("Ready.")
    lengths = (5, 4, 3, 3, 2) if size == 10 else (5, 4, 3, 2, 1)
    return [row * size + column for row, length in enumerate(lengths) for column in range(length)]


def fire(tab, cell):
    target = tab.cells(TARGET).nth(cell)
    target.click()
    expect(target).to_have_attribute("data-shot", re.compile("hit|miss"))


def marked(tab, selector, grid=TARGET):
    """The numbers of the cells that match."""
    numbers = "(cells, wanted) => cells.flatMap((cell, at) => (cell.matches(wanted) ? at : []))"
    return tab.cells(grid).evaluate_all(numbers, selector)


def own_fleet(tab):
    """The cells of the player's own grid that hold a ship."""
    cells = tab.page.get_by_role("img", name="Your grid").locator(".cell")
    expect(cells.first).to_be_visible()
    return cells.evaluate_all("all => all.flatMap((c, at) => (c.matches('[data-ship]') ? at : []))")
