"""What happens in a game while its page is hidden, behind the server, or on another device."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fleet import fire
from tests.browser.tabs import PHONE
from tests.support.fleets import Critter, Sailor, sink


@pytest.mark.parametrize("game", ["battleship", "critters"])
def test_the_title_calls_a_hidden_player_back_when_their_clock_starts(arena, visit, game):
    ada, bob = arena.enrol("Ada", "Bob")
    tab = visit(f"{ada.base}/play/{game}")
    plain = tab.page.title()
    tab.press("Start")
    tab.sees("Waiting for an opponent"), tab.until(lambda: tab.frames)
    assert tab.page.title() == plain
    tab.set_hidden(True)
    Sailor(bob, "bot") if game == "battleship" else Critter(bob).ready()
    expect(tab.page).to_have_title(re.compile(f"(Your turn|Fire at will) · {plain}"))
    bob.post(f"/matches/{game}/1/resign").ok()
    expect(tab.page).to_have_title(plain)


def test_giving_up_a_seat_asks_before_it_resigns_a_match_that_began_unseen(arena, visit):
    ada, bob = arena.enrol("Ada", "Bob")
    tab = visit(f"{ada.base}/play/battleship", unreliable=True)
    tab.network.fail("CONNECT", times=None)
    tab.press("Start")
    tab.sees("Your seat is waiting")
    tab.set_hidden(True)  # This stops the polls, so the page stays behind.
    tab.wait_for_requests()
    Sailor(bob, "bot")
    tab.page.evaluate("() => { confirm = question => { window.asked = question; return false } }")
    tab.press("Give up the seat")
    tab.page.wait_for_function("() => window.asked?.includes('An opponent has just come')")
    tab.set_hidden(False)
    fire(tab, 0)


def test_an_entrant_is_told_of_the_game_clock_and_of_a_late_void(arena, visit):
    ada, bob = arena.enrol("Ada", "Bob")
    arena.host.post("/tournament", game="battleship", game_clock=300).ok(201)
    tab = visit("about:blank")
    tab.page.clock.install()
    tab.go(f"{ada.base}/play/battleship").sees("You have 300 seconds for all your shots")
    Sailor(bob, "bot")
    tab.press("Start"), tab.button("Resign").wait_for()
    bob.post("/matches/battleship/1/resign").ok()
    tab.sees("You won by resignation"), tab.wait_for_requests()
    arena.host.post("/matches/battleship/1/void", reason="wrong bot").ok()
    tab.page.clock.fast_forward(10_000)
    tab.sees("The host voided this match: wrong bot")


def test_a_spectator_sees_a_late_void_and_keeps_their_place_in_the_replay(arena, visit):
    sink(*(Sailor(player, "bot") for player in arena.enrol("Ada", "Bob")))
    tab = visit(arena.url)
    tab.sees("Ada won")
    tab.page.get_by_role("slider").fill("7")
    arena.host.post("/matches/battleship/1/void", reason="wrong bot").ok()
    tab.set_hidden(False)
    tab.sees("The host voided this match: wrong bot")
    expect(tab.page.locator("[data-shot]")).to_have_count(7)


def test_a_choice_of_opponent_and_signing_out_outlast_a_bad_network(arena, visit):
    ada = arena.join("Ada")
    tab = visit(ada.base, unreliable=True)
    failing = tab.network.fail("PATCH", times=None)
    tab.field("Your bots play against").select_option("house:hard")
    tab.sees("1 change not saved yet")
    failing.release()
    tab.sees("Saved. It applies")
    assert ada.get("/me").ok()["opponent"] == "house:hard"
    tab.network.lose_reply("POST .*/logout")
    tab.sign_out()
    tab.sees("Join this arena")


def test_a_minefield_on_two_devices_keeps_in_step_and_fits_a_phone_held_sideways(server, visit):
    laptop = visit(f"{server.url}/play/minesweeper")
    phone = visit(laptop.own_link(), **PHONE | {"viewport": {"width": 720, "height": 360}})
    laptop.page.reload()
    for mover, other, left in ((phone, laptop, 9), (laptop, phone, 8)):
        other.sees(f"{left + 1} mines left")
        mover.page.locator("[data-look=closed]").first.click(button="right")
        other.sees(f"{left} mines left")
    field = phone.page.get_by_role("grid")
    field.scroll_into_view_if_needed()
    assert field.bounding_box()["height"] <= 360
    expect(phone.button("Flag mode")).to_be_in_viewport()
    phone.audit()


def test_signing_out_closes_the_players_match_in_their_other_tabs(arena, visit):
    tab = visit(f"{arena.join('Ada').base}/play/battleship")
    tab.press("Start")
    tab.sees("Your seat is waiting")
    tab.expect_statuses(401)  # A poll may set out between signing out and the reload.
    visit(arena.url, beside=tab).sign_out()
    tab.sees("Who is playing?")


def test_a_page_that_waits_to_reload_after_signing_out_asks_for_nothing(arena, visit):
    tab = visit(arena.join("Ada").base)
    tab.sees("Welcome, Ada"), tab.wait_for_requests()
    # A page stays when its reload is answered with 204, as it does while a slow one is on its way.
    tab.page.route(tab.page.url, lambda route: route.fulfill(status=204))
    with tab.page.expect_response(tab.page.url):
        tab.sign_out()
    tab.wait_for_requests()
    asked = len(tab.requests)
    tab.set_hidden(False), tab.wait_for_requests()
    assert tab.requests[asked:] == []
    expect(tab.page.locator("#connection")).to_be_empty()


def test_the_home_page_stops_showing_a_base_url_that_the_host_has_replaced(arena, visit):
    tab = visit(arena.join("Ada").base)
    tab.sees("Welcome, Ada"), tab.expect_statuses(401)
    arena.host.post("/players/Ada/key").ok()
    tab.sees("Your key no longer works"), tab.sees("Join this arena")
