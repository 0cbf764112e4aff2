"""What an arena's home page tells a player about the tournament, their seats and past matches."""

from playwright.sync_api import expect

from tests.browser.tabs import AWKWARD, DARK, PHONE
from tests.support.fleets import Sailor, sink

OFFER = "Let my bots play each other"


def beat(winner, loser):
    sailors = Sailor(winner, "bot"), Sailor(loser, "bot")
    sink(*sailors)
    return sailors[0].game_id


def sees_on_return(tab, text):
    tab.set_hidden(False)
    tab.sees(text)


def test_an_entrant_sees_their_place_and_a_latecomer_why_they_wait(arena, visit):
    ada, bob, _ = arena.enrol("Ada", "Bob", AWKWARD[3])
    arena.host.post("/tournament", game="battleship", name=AWKWARD[0]).ok(201)
    tab = visit(ada.base, **PHONE)
    tab.sees(AWKWARD[0])
    tab.sees("You have not played yet")
    beat(ada, bob)
    Sailor(ada, "one"), Sailor(ada, "two")
    sees_on_return(tab, f"waiting for a rival whom you owe a game: {AWKWARD[3]}")
    tab.sees("You are 1st of 3")
    expect(tab.button(OFFER)).to_have_count(0)
    tab.audit()
    late = arena.join("Late")
    Sailor(late, "bot")
    tab = visit(late.base)
    tab.sees("You are not in it")
    tab.sees("waiting for the end of a tournament that you are not in")


def test_a_knockout_shows_each_player_their_tie(arena, visit):
    ada, bob, cy = arena.enrol("Ada", "Bob", "Cy")
    setup = {"game": "battleship", "kind": "knockout", "entrants": ["Ada", "Bob", "Cy"]}
    arena.host.post("/tournament", best_of=3, **setup).ok(201)
    seed, underdog = visit(ada.base), visit(cy.base, **PHONE, **DARK)
    seed.sees("You are through to the final")
    beat(bob, cy)
    sees_on_return(underdog, "Best of 3, and you stand at 0–1")
    underdog.sees("You play Bob in the semifinal")
    underdog.audit()
    beat(bob, cy), beat(ada, bob), beat(ada, bob)
    sees_on_return(seed, "You won the final")
    sees_on_return(underdog, "Ada won the tournament")
    underdog.sees("You went out in the semifinal")


def test_one_tap_lets_two_waiting_seats_of_a_player_meet(arena, visit):
    ada = arena.join("Ada")
    first, tab = Sailor(ada, "one"), visit(ada.base, **PHONE)
    tab.sees("waiting for another player to join")
    expect(tab.button(OFFER)).to_have_count(0)
    second = Sailor(ada, "two")
    sees_on_return(tab, OFFER)
    tab.audit()
    tab.press(OFFER)
    expect(tab.field("Your bots play against")).to_have_value("self")
    sink(first, second)
    tab.set_hidden(False)
    expect(tab.page.get_by_text("Your seats are waiting")).to_have_count(0)


def test_a_replay_starts_at_the_first_shot_and_only_matches_are_listed(arena, visit):
    ada, bob = arena.enrol("Ada", "Bob")
    played = beat(ada, bob)
    arena.host.post(f"/matches/battleship/{played}/void", reason=AWKWARD[0]).ok()
    ada.post(f"/matches/battleship/{Sailor(ada, 'bot').game_id}/resign").ok()
    tab = visit(arena.url, **PHONE)
    tab.sees(f"The host voided this match: {AWKWARD[0]}")
    expect(tab.field("Match").locator("option")).to_have_text(
        ["1. \u2068Ada\u2069 v \u2068Bob\u2069 (voided)"]
    )
    expect(tab.page.locator("[data-shot]")).to_have_count(1)
    tab.audit()
    tab.press("Play")
    expect(tab.page.locator("[data-shot]")).to_have_count(33)
