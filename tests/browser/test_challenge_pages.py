import csv

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import AWKWARD, DARK, PHONE

WALL = {"viewport": {"width": 1920, "height": 1080}}
NEW_YORK = {"timezone_id": "America/New_York", "locale": "en-US"}
EVERY_CELL = [[row, column] for row in range(10) for column in range(10)]


def set_challenge(arena, name="Week 1", **terms):
    terms = {"game": "battleship", "games": 30, **terms}
    return arena.host.post("/challenges", name=name, **terms).ok(201)["id"]


def take(player, challenge, given_up=0):
    """Fires at every cell in order, but for the games that it gives up."""
    run = player.post(f"/challenges/{challenge}/runs").ok(201)
    moves = [
        {"n": n, "give_up": True} if n < given_up else {"n": n, "cells": EVERY_CELL}
        for n in range(run["games"])
    ]
    return player.post(f"/runs/{run['id']}/moves", step=run["step"], moves=moves).ok()


def open_host(arena, visit, **device):
    return visit(f"{arena.url}/host#{arena.created['host_key']}", **device)


def listed(arena):
    return arena.watcher.get("/challenges").ok()


def test_a_host_sets_and_extends_a_challenge_in_their_own_zone(arena, visit):
    host = open_host(arena, visit, **NEW_YORK, **PHONE)
    host.unfold("New challenge")
    host.field("Challenge name").fill(AWKWARD[0])
    host.field("Game").select_option("minesweeper")
    host.field("Level").select_option("custom")
    host.field("Start").select_option("opening")
    host.field("Columns").fill("12"), host.field("Games in a run").fill("250")
    host.field("Attempts").fill("2"), host.field("Time limit").fill("1.5")
    host.field("Private results").check(), host.field("Same boards").check()
    host.field("Opens").fill("2099-01-15T09:00"), host.field("Closes").fill("2099-03-08T02:30")
    host.press("Set the challenge")
    host.sees("The clocks skip 2099-03-08 at 02:30")
    host.audit()
    host.field("Closes").fill("2099-07-01T23:30")
    host.button("Set the challenge").dblclick()
    host.sees("9:00 AM EST, and closes Wed, Jul 1, 2099, 11:30 PM EDT")
    host.keeps_focus()
    [made] = listed(arena)
    assert (made["opens"][:16], made["closes"][:16]) == ("2099-01-15T14:00", "2099-07-02T03:30")
    assert made["options"] == {"rows": 9, "columns": 12, "mines": 10, "start": "opening"}
    terms = ("name", "games", "attempts", "time_limit", "same_boards", "results")
    assert [made[term] for term in terms] == [AWKWARD[0], 250, 2, 90, True, "private"]

    host.unfold("Extend or change")
    expect(host.field("Closes")).to_have_value("2099-07-01T23:30")
    host.field("Opens").fill(""), host.field("Time limit").fill("")
    host.field("Closes").fill("2099-12-01T08:00")
    host.press("Save the changes")
    host.sees("Open until Tue, Dec 1, 2099, 8:00 AM EST")
    [changed] = listed(arena)
    assert changed["closes"].startswith("2099-12-01T13:00")
    assert (changed["opens"], changed["time_limit"], changed["results"]) == (None, None, "private")


def test_each_game_is_set_with_only_its_own_options(arena, visit):
    host = open_host(arena, visit)
    expert = {"rows": 16, "columns": 30, "mines": 99, "start": "safe"}
    for game, label, choice, options in (
        ("minesweeper", "Level", "expert", expert),
        ("robots", "Difficulty", "hard", {"difficulty": "hard"}),
        ("minesweeper", "Game", "critters", {}),
    ):
        host.unfold("New challenge")
        host.field("Challenge name").fill(choice)
        host.field("Game").select_option(game), host.field(label).select_option(choice)
        host.press("Set the challenge")
        expect(host.page.get_by_role("heading", level=3)).to_have_text(choice)
        assert listed(arena)[0]["options"] == options
    host.field("Challenge to manage").select_option(label="hard (open)")
    host.sees("Robots, hard: 100 games")


def test_a_slow_refresh_does_not_wipe_the_next_challenge_as_it_is_typed(arena, visit):
    host = open_host(arena, visit)
    host.unfold("New challenge")
    host.field("Challenge name").fill("Week 1")
    held = host.hold("**/screen")
    host.press("Set the challenge")
    expect(host.button("Set the challenge")).to_be_hidden()
    host.unfold("New challenge")
    host.field("Challenge name").fill("Week 2")
    host.until(lambda: held)
    host.page.unroute("**/screen")  # This lets the held request go.
    expect(host.page.get_by_role("heading", level=3)).to_have_text("Week 1")
    host.wait_for_requests()
    expect(host.field("Challenge name")).to_have_value("Week 2")
    expect(host.field("Challenge name")).to_be_focused()


def test_a_host_follows_grants_downloads_and_closes(arena, visit):
    ada, bob, _ = arena.enrol("Ada", "=Bob", AWKWARD[3])
    challenge = set_challenge(arena, results="private", closes="2099-01-01T00:00:59Z")
    host = open_host(arena, visit, **DARK)
    host.sees("0 finished, 0 playing, 3 not started")
    host.unfold("Extend or change")
    host.field("Challenge name").fill("Week one")
    run = take(ada, challenge)
    bob.post(f"/challenges/{challenge}/runs").ok(201)
    host.set_hidden(False)
    host.sees("Playing: 0 of 30")
    host.press("Save the changes")
    host.sees("Week one")
    assert listed(arena)[0]["closes"].startswith("2099-01-01T00:00:59")
    evidence = host.page.get_by_role("link", name="Open run: Ada")
    assert evidence.evaluate("link => link.href") == run["page"]
    host.audit()

    host.button("Grant attempt: Ada").dblclick(delay=150)
    host.sees("Ada has 1 attempt left")
    host.wait_for_requests()
    assert host.requests.count(f"{arena.url}/challenges/{challenge}/attempts") == 1
    first, run = run, take(ada, challenge)
    host.set_hidden(False)
    host.press("List runs: Ada")
    for name, attempt in (("Attempt 1", first), ("Attempt 2", run)):
        link = host.page.get_by_role("link", name=name)
        assert link.evaluate("link => link.href") == attempt["page"]

    host.press("Close the challenge")
    host.sees("2 finished, 0 playing, 1 not started")
    host.keeps_focus()
    with host.page.expect_download() as saved:
        host.press("Download the grades")
    assert saved.value.suggested_filename == "Week one grades.csv"
    grades = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in grades] == ["Ada", "'=Bob", AWKWARD[3]]
    assert float(grades[0]["mean"]) == pytest.approx(run["summary"]["mean"], abs=0.01)
    host.page.set_viewport_size(PHONE["viewport"])
    host.audit()


def test_closing_and_deleting_ask_first_and_deleting_calls_until_it_is_done(arena, visit):
    challenge = set_challenge(arena)
    host = open_host(arena, visit)
    host.expect_statuses(404)  # A poll may meet the deleted challenge.
    host.page.evaluate("window.asked = []; window.confirm = text => !asked.push(text); 0")
    host.press("Close the challenge"), host.press("Delete the challenge")
    host.wait_for_requests()
    assert [text.split()[0] for text in host.page.evaluate("asked")] == ["Close", "Delete"]
    assert listed(arena)[0]["status"] == "open"

    host.page.evaluate("window.confirm = () => true; 0")
    host.page.route(f"**/{challenge}", lambda route: route.fulfill(status=202, json={}), times=2)
    host.press("Delete the challenge")
    host.sees("you get a score each")
    host.keeps_focus()
    assert listed(arena) == []


def test_the_projector_draws_intervals_to_scale_and_reaches_every_row(arena, visit):
    players = arena.enrol(*(f"{number:02} {'Featherstonehaugh ' * 2}" for number in range(45)))
    challenge = set_challenge(arena)
    set_challenge(arena, "Next week", opens="2099-01-01T00:00:00Z")
    take(players[0], challenge), take(players[1], challenge, given_up=20)
    wall = visit("about:blank", **WALL)
    wall.page.clock.install()
    wall.go(f"{arena.url}/projector?show=challenge")
    expect(wall.rows("Week 1")).to_have_count(40)
    wall.audit()

    marks = wall.page.locator(".axis").first.locator("span").all()
    (least, left), (most, right) = (
        (float(mark.inner_text()), (box := mark.bounding_box())["x"] + box["width"] / 2)
        for mark in (marks[0], marks[-1])
    )
    results = arena.watcher.get(f"/challenges/{challenge}/results").ok()
    for bar, result in zip(wall.page.locator(".bar").all(), results[:2], strict=True):
        box = bar.bounding_box()
        ends = [(result[end] - least) / (most - least) for end in ("low", "high")]
        expected = [left + end * (right - left) for end in ends]
        assert [box["x"], box["x"] + box["width"]] == pytest.approx(expected, abs=2)
    for width, height in ((1920, 1080), (1280, 720)):
        wall.page.set_viewport_size({"width": width, "height": height})
        assert wall.page.evaluate("document.documentElement.scrollHeight") == height

    wall.page.clock.fast_forward(12_000)
    expect(wall.rows("Week 1")).to_have_count(5)
    wall.field("Hold").check()
    wall.page.clock.fast_forward(12_000)
    wall.sees("Page 2 of 2")
    wall.press("Next page")
    wall.sees("Page 1 of 2")


def test_the_projector_shows_no_private_row_and_never_sends_the_hosts_key(server, arena, visit):
    ada = arena.join("Ada")
    challenge = set_challenge(arena)
    take(ada, challenge)
    wall = visit(ada.base, **PHONE).go(f"{arena.url}/host#{arena.created['host_key']}")
    with wall.page.expect_response(lambda reply: reply.request.method == "PUT"):
        wall.press("Put on the wall")
    wall.go(f"{arena.url}/projector").sees("Scan to join")
    set_challenge(arena, "Newer")
    keys = []
    wall.page.on("request", lambda request: keys.append(request.headers.get("authorization")))
    wall.page.reload()
    expect(wall.rows("Week 1")).to_have_count(1)
    wall.audit()
    arena.host.patch(f"/challenges/{challenge}", results="private").ok()
    wall.set_hidden(False)
    wall.sees("These results are private")
    expect(wall.rows("Week 1")).to_have_count(0)
    assert set(keys) == {None}

    wall.expect_statuses(404)
    arena.host.delete(f"/challenges/{challenge}").ok()
    wall.set_hidden(False)
    wall.sees("There is no such challenge")
    wall.go(f"{server.url}/projector?show=challenge").sees("set in private arenas")
