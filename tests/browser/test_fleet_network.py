"""Battleship and Critters on a network that cuts, hangs and loses replies."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fleet import TARGET, fire, marked, own_fleet
from tests.browser.tabs import PHONE
from tests.support.fleets import Critter, Sailor

GAMES = ["battleship", "critters"]
SIZE = {"battleship": 10, "critters": 8}
JOIN = {"battleship": "POST .*/games/join", "critters": "GET .*/apis"}
SHOT = {"battleship": "POST .*/games/fire", "critters": "PUT .*/apis"}
UNSAVED, LANDED = re.compile("unsaved"), re.compile("hit|miss")


def shots_of(arena, game, seat):
    shots = arena.watcher.get(f"/matches/{game}/1").ok()["shots"]
    return [shot["row"] * SIZE[game] + shot["column"] for shot in shots if shot["seat"] == seat]


@pytest.mark.parametrize("game", GAMES)
def test_each_shot_shows_at_once_and_lands_once_whatever_the_network_does(arena, visit, game):
    tab = visit(f"{arena.join('Ada').base}/play/{game}", unreliable=True, **PHONE)
    network, cells = tab.network, tab.cells(TARGET)
    tab.field("Play against").select_option("house:easy")
    lost, deaf = network.lose_reply(JOIN[game]), network.fail("CONNECT", times=None)
    tab.press("Start")
    tab.button("Resign").wait_for()

    held = network.delay(f"{SHOT[game]}|GET .*/matches/")  # A poll would show the shot too.
    cells.nth(1).dblclick()
    expect(cells.nth(1)).to_have_class(UNSAVED)
    held.release()
    expect(cells.nth(1)).to_have_attribute("data-shot", LANDED)
    assert (lost.met, tab.page.locator("#toasts").inner_text()) == (1, "")

    lost = network.lose_reply(SHOT[game])
    fire(tab, 2)
    deaf.release()
    for cell, interrupt in ((3, network.cut), (4, network.silence)):
        interrupt()
        cells.nth(cell).click()
        tab.sees("not saved yet")
        assert cell in marked(tab, ".unsaved")
        network.restore()
        expect(cells.nth(cell)).to_have_attribute("data-shot", LANDED)

    blocked = network.fail(SHOT[game], times=None)
    cells.nth(5).click()
    tab.page.reload()
    expect(cells.nth(5)).to_have_class(UNSAVED)
    blocked.release()
    expect(cells.nth(5)).to_have_attribute("data-shot", LANDED)
    expect(tab.page.locator("#connection")).to_be_empty()
    assert (lost.met, marked(tab, ".unsaved"), shots_of(arena, game, 0)) == (1, [], [1, 2, 3, 4, 5])
    assert len(shots_of(arena, game, 1)) == 5  # The house answers every shot that is counted.
    assert len(arena.watcher.get("/matches", game=game).ok()) == 1


def test_a_failed_refresh_does_not_turn_the_critters_grid_over(arena, visit):
    tab = visit(f"{arena.join('Ada').base}/play/critters", unreliable=True)
    tab.network.fail("CONNECT", times=None)
    tab.field("Play against").select_option("house:easy")
    tab.press("Start")
    fire(tab, 1)
    # The page has seen B1 but not its mirror image A2, which looks like a shot that was mirrored.
    stale = tab.network.fail("GET .*/matches/", times=None)
    tab.cells(TARGET).nth(8).click()
    tab.until(lambda: len(shots_of(arena, "critters", 0)) == 2 and stale.met > 4)
    stale.release()
    fire(tab, 7)
    assert shots_of(arena, "critters", 0) == [1, 8, 7]


@pytest.mark.parametrize("game", GAMES)
def test_with_no_socket_a_player_still_hears_of_all_that_happens(arena, visit, game):
    ada, bob = arena.enrol("Ada", "Bob")
    tab = visit(f"{ada.base}/play/{game}", unreliable=True)
    tab.network.fail("CONNECT", times=None)
    tab.press("Start")
    tab.sees("Waiting for an opponent")
    rival = Sailor(bob, "bot") if game == "battleship" else Critter(bob, uuid="bot").ready()
    tab.sees(re.compile("Your turn|Fire at will"))
    fire(tab, 0)
    (rival.fire("B1") if game == "battleship" else rival.shoot([0, 1])).ok()
    bob.post(f"/matches/{game}/1/resign").ok()
    tab.sees("You won by resignation")
    tab.sees(re.compile("They (hit|missed) at B1"))
    tab.set_hidden(True)
    arena.host.post(f"/matches/{game}/1/void", reason="a power cut").ok()
    tab.set_hidden(False)
    tab.sees("The host voided this match: a power cut")
    assert tab.frames == []


def test_a_critters_layout_that_never_arrived_is_placed_after_a_reload(arena, visit):
    ada = arena.join("Ada")
    tab = visit(f"{ada.base}/play/critters", unreliable=True)
    tab.sees("Ready.")
    layout, blocked = marked(tab, "[data-ship]", "Your layout"), tab.network.fail("POST", None)
    tab.press("Start")
    tab.until(lambda: blocked.met)
    tab.page.reload()
    blocked.release()
    tab.press("Start")
    assert own_fleet(tab) == layout
    assert len(ada.get("/matches", game="critters").ok()) == 1
