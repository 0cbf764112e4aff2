from playwright.sync_api import expect

from tests.browser.tabs import AWKWARD, DARK, PHONE
from tests.support.robots import DOCUMENTED, PUZZLE, SHORTEST, Room
from tests.support.server import eventually


def board(tab):
    return tab.page.get_by_role("application")


def swipe(tab, move):
    board(tab).scroll_into_view_if_needed()
    box = board(tab).bounding_box()
    x = box["x"] + (move["originColumn"] + 0.5) * box["width"] / 16
    y = box["y"] + (move["originRow"] + 0.5) * box["height"] / 16
    right, down = {"Up": (0, -30), "Down": (0, 30), "Left": (-30, 0)}[move["direction"]]
    tab.page.mouse.move(x, y), tab.page.mouse.down()
    tab.page.mouse.move(x + right, y + down), tab.page.mouse.up()


def test_two_browsers_play_a_match(arena, visit):
    ada, bob = arena.enrol(*AWKWARD[2:])
    room = Room(ada, "attic", rounds=1, countdown=8).deal()
    hers = visit(f"{ada.base}/play/robots?room=attic", **DARK)
    his = visit(f"{bob.base}/play/robots?room=attic", **PHONE)
    expect(hers.rows("Scores")).to_have_count(2)
    hers.audit(), his.audit()

    expect(board(hers)).to_be_focused()
    hers.keys("r", "ArrowUp", "ArrowDown", "Escape", "g", "ArrowLeft", "u")
    hers.keys(*(f"Arrow{move['direction']}" for move in DOCUMENTED[:-1]))
    hers.page.reload()
    hers.sees("13 moves")
    for move in SHORTEST[:-1]:
        swipe(his, move)
    hers.press("Down")
    his.sees("Solved: beat it!")
    his.press("Down")
    expect(hers.rows("Scores")).to_contain_text(["3 moves", "14 moves"])

    hers.sees("wins the match!")
    hers.keeps_focus()
    hers.sees("The optimum is 3 moves")
    held = his.hold("**/replay")  # Each step stays on her board until the next is let through.
    his.press("Show the room my solution")
    his.until(lambda: held).pop().continue_()  # This one restarts the replay.
    for shown in range(1, len(SHORTEST) + 1):
        his.until(lambda: held).pop().continue_()
        expect(hers.page.locator(".trails path")).to_have_count(shown)
    expect(his.button("Show the room my solution")).to_be_hidden()
    assert room.status()["phase"] == "over"
    hers.audit(), his.audit()
    hers.press("New match")
    expect(board(his)).to_be_visible()


def test_a_dealt_board_nobody_solves_shows_the_optimum(server, visit):
    tab = visit(f"{server.url}/play/robots").join("solo")
    tab.field("Name of the room").fill(f"a/b? {AWKWARD[0]}")
    tab.field("Seconds a round").fill("5")
    tab.audit()
    tab.press("Create"), tab.press("Deal a board")
    tab.sees("Nobody solved it")
    tab.field("The optimum’s replay").fill("2")
    expect(tab.page.locator(".trails path")).to_have_count(2)


def test_a_click_slides_the_chosen_robot_towards_it(arena, visit):
    ada = arena.join("Ada")
    Room(ada).deal()
    tab = visit(f"{ada.base}/play/robots?room=attic")
    cell = board(tab).bounding_box()["width"] / 16
    row, column = PUZZLE["robots"]["Green"]
    board(tab).click(position={"x": (column + 0.5) * cell, "y": (row - 2) * cell})
    expect(tab.page.get_by_role("img", name="Green: row 1, column 10")).to_be_visible()


def test_playing_here_instead_stops_the_other_tab(arena, visit):
    ada = arena.join("Ada")
    room = Room(ada).deal()
    first = visit(f"{ada.base}/play/robots?room=attic")
    expect(board(first)).to_be_visible()
    eventually(lambda: room.get()["players"])
    second = visit(first.page.url, beside=first)
    second.press("Play here instead")
    expect(board(second)).to_be_visible()
    first.sees("this tab has stopped")
    first.wait_for_requests()
    before = len(first.requests)
    first.set_hidden(False)
    room.submit(ada, SHORTEST).ok(202)
    second.sees("Solved: beat it!")
    assert first.requests[before:] == []


def test_a_solution_that_fails_after_a_reset_can_be_sent_again(arena, visit):
    ada = arena.join("Ada")
    room = Room(ada, countdown=0).deal()
    tab = visit(f"{ada.base}/play/robots?room=attic")
    held = tab.hold("**/solution")
    expect(board(tab)).to_be_focused()
    tab.keys("ArrowUp", "ArrowLeft", "ArrowDown", "Escape")
    with tab.outage():
        tab.until(lambda: held)[0].abort()
        expect(tab.button("Send again")).to_be_visible()
    tab.press("Send again")
    tab.until(lambda: held[1:])[0].continue_()
    expect(tab.rows("Scores")).to_contain_text(["3 moves"])
    assert room.scores() == [("Ada", 3)]
