"""Each game is played to its end through its page. Its opponent plays through the API."""

from selenium.webdriver import ActionChains, Keys

from tests.other_browsers.tabs import cell
from tests.support.arenas import Hosted
from tests.support.bingo import WORDS
from tests.support.fleets import ALL_SHOTS, BURROWS, HITS, Critter, Sailor
from tests.support.robots import SHORTEST, Room

TARGET = "Opponent’s grid"


def test_minesweeper(server, tab):
    ada = Hosted(server.api, fair=False).join("Ada")  # An unfair game shows its mines to the API.
    games = "/minesweeper/users/Ada/games"
    game = ada.post(games, rows=5, columns=5, mines=4, auto_flag=True).ok(201)
    mined = [square["has_mine"] for row in game["board"] for square in row]
    tab.go(f"{ada.base}/play/minesweeper?game={game['game_id']}")
    mine = tab.find(cell("Minefield", mined.index(True)))
    ActionChains(tab.driver).context_click(mine).perform()
    tab.sees("3 mines left")
    for index, has_mine in enumerate(mined):
        if not has_mine and "You won" not in tab.text:
            tab.click_cell("Minefield", index)
    tab.sees("You won")


def fire(tab, index):
    tab.click_cell(TARGET, index)
    tab.find(f'{cell(TARGET, index)}[@data-shot="hit" or @data-shot="sunk"]')


def test_battleship(arena, tab):
    rival = Sailor(arena.join("Bob"), "bot")
    tab.go(f"{arena.url}/play/battleship")
    tab.join("Ada")
    tab.press("Shuffle")
    tab.press("Start")
    tab.sees("Bob to fire")
    # No two of the rival's shots are neighbours, so they cannot sink a ship.
    for theirs, ours in zip(ALL_SHOTS[::3], HITS, strict=False):
        rival.fire(theirs).ok()
        tab.sees("Your turn")
        fire(tab, ALL_SHOTS.index(ours))
    tab.sees("You won")


def test_critters(arena, tab):
    rival = Critter(arena.join("Bob"), uuid="bot").ready()
    tab.go(f"{arena.join('Ada').base}/play/critters")
    tab.press("Place by hand")
    tab.click_cell("Your layout", 0)
    tab.keys(*[Keys.DOWN, Keys.ENTER] * 4)  # Each piece starts a row, as the rival's do.
    tab.press("Start")
    tab.find(cell(TARGET, 0))
    rival.shoot([7, 7]).ok()  # The fewest shots win, so this miss loses the match.
    rival.hit_all()
    for row, column in BURROWS:
        fire(tab, row * 8 + column)
    tab.sees("You won")


def test_bingo(server, tab):
    tab.go(f"{server.url}/play/bingo")
    tab.field("Name of the game").send_keys("Stand-up")
    tab.field("Words").send_keys(Keys.ENTER.join(WORDS[:25]))
    tab.press("Create")
    tab.join("Ada")
    tab.press("Start")
    tab.sees("Started")
    for index in range(5):
        tab.click_cell("Your card", index)
    tab.press("Verify")
    tab.sees("Verified")
    tab.press("End")
    tab.sees("Ended")


def test_robots(arena, tab):
    ada = arena.join("Ada")
    room = Room(ada, rounds=1, countdown=1).deal()
    tab.go(f"{ada.base}/play/robots?room=attic")
    tab.find('//*[@role="application"]')
    *first, last = (move["direction"] for move in SHORTEST)
    tab.keys("g", *(getattr(Keys, direction.upper()) for direction in first))
    tab.press(last)
    tab.sees("wins the match")
    assert room.scores() == [("Ada", len(SHORTEST))]
