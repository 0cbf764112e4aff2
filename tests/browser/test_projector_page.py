import pytest
from playwright.sync_api import expect

from tests.browser.tabs import AWKWARD, DARK, PHONE
from tests.support.bingo import Bingo
from tests.support.fleets import HITS, Critter, Sailor, sink

WALL = {"viewport": {"width": 1920, "height": 1080}}
NAMES = [f"{number:03} {'Featherstonehaugh ' * 2}".strip() for number in range(250)]
WHOLE_REPLAY_MS = 12_500  # `sink` takes 33 or 34 shots.


@pytest.fixture
def open_wall(arena, visit):
    """Opens the projector with its clock stopped, so that only the test moves it."""

    def open_it(query="", **device):
        wall = visit("about:blank", **WALL | device)
        wall.stop_clock()
        wall.go(f"{arena.url}/projector{query}")
        return wall

    return open_it


def poll(wall):
    wall.set_hidden(False)
    wall.wait_for_requests()


def let_pass(wall, milliseconds):
    wall.page.clock.run_for(milliseconds)
    wall.wait_for_requests()


def audit(wall):
    wall.page.clock.resume()  # axe-core waits on timers.
    wall.audit()


def play(winner, loser):
    sailors = Sailor(winner, "bot"), Sailor(loser, "bot")
    sink(*sailors)
    return sailors[0].match()["id"]


def start_knockout(arena, names, **terms):
    players = arena.enrol(*names)
    terms = {"game": "battleship", "kind": "knockout", "entrants": names, **terms}
    arena.host.post("/tournament", **terms).ok(201)
    return players


def expect_bracket(wall, *ties):
    expect(wall.page.locator(".tie")).to_have_text(list(ties))


def assert_fits(wall):
    """Nothing sticks out of its card or the screen, on either of the usual projectors."""
    for width, height in ((1280, 720), (1920, 1080)):
        wall.page.set_viewport_size({"width": width, "height": height})
        assert wall.page.evaluate("document.documentElement.scrollHeight") == height
        overflows = "boxes => boxes.map(box => box.scrollHeight - box.clientHeight)"
        assert max(wall.page.locator(".card, .fitted").evaluate_all(overflows)) <= 1


def every_page(wall, selector, pages):
    texts = []
    for page in range(pages):
        wall.sees(f"Page {page + 1} of {pages}")
        assert_fits(wall)
        texts += wall.page.locator(selector).all_inner_texts()
        wall.page.clock.fast_forward(12_000)
    return texts


def test_the_wall_follows_the_host_and_no_player_can_take_it(arena, open_wall):
    ada, bob = arena.enrol("Ada", "Bob")
    match, bingo = play(ada, bob), Bingo(arena.host).created["gameID"]
    wall = open_wall()
    expect(wall.rows("Practice standings")).to_have_count(2)
    arena.host.post("/challenges", name="Week 1", game="battleship", games=30).ok(201)
    wall.set_hidden(False), wall.sees("Week 1")
    arena.host.post("/tournament", game="battleship", name="League").ok(201)
    wall.set_hidden(False), wall.sees("0 of 1 games played")
    play(bob, ada), Bingo(ada), Critter(ada, opponent="house:easy")
    poll(wall)
    expect(wall.rows("League")).to_have_text(["1Bob1017.0", "2Ada01–"])

    wall.expect_statuses(404)
    arena.host.post("/tournament", game="critters", name="Later").ok(201)
    for choice, text in (
        ({"show": "tournament"}, "Later"),
        ({"show": "tournament", "id": "1"}, "League"),
        ({"show": "challenge"}, "Week 1"),
        ({"show": "standings", "game": "critters"}, "Critters: every match"),
        ({"show": "match", "game": "battleship", "id": "999"}, "no such"),
        ({"show": "bingo", "id": bingo}, "Nobody has a card yet"),
        ({"show": "match", "game": "battleship", "id": str(match)}, "0/17 hit"),
    ):
        arena.host.put("/screen", **choice).ok()
        wall.set_hidden(False), wall.sees(text)
    expect(wall.page.get_by_text("won")).to_have_count(0)
    let_pass(wall, WHOLE_REPLAY_MS)
    wall.sees("Ada won")
    expect(wall.page.locator("figure", has_text="Ada")).to_contain_text("17/17 hit")
    expect(wall.page.locator("figure", has_text="Bob")).to_contain_text("0/17 hit")
    assert wall.page.locator(".waters").first.bounding_box()["height"] > 540
    assert_fits(wall), audit(wall)


def test_a_bingo_stays_up_when_a_player_makes_another(arena, open_wall):
    game, player = Bingo(arena.host), arena.join(AWKWARD[3])
    wall = open_wall("?show=bingo", **PHONE)
    wall.sees("Nobody has a card yet")
    Bingo(player), poll(wall)
    game.join(player).mark(0, 4, 20, 24)
    wall.page.clock.resume()
    wall.sees("four corners")
    expect(wall.rows("Leaders")).to_have_text([f"{AWKWARD[3]}41"])
    wall.audit()


def test_a_knockout_replays_its_backlog_in_order_and_gives_nothing_away(arena, open_wall):
    ada, bob, cy = start_knockout(arena, ["Ada", "Bob", "Cy"])
    play(cy, bob), play(cy, ada)
    wall = open_wall()
    expect(wall.page.locator(".stage h2")).to_have_text("Semi-final")
    let_pass(wall, 7000)
    expect_bracket(wall, "Ada wonBye", "Bob0Cy0", "Ada–")
    halfway = wall.page.locator("[data-shot]").count()
    assert 15 < halfway < 25
    wall.page.reload()
    expect(wall.page.locator("[data-shot]")).to_have_count(halfway)
    expect(wall.page.locator(".headline")).to_have_text("Replay")

    let_pass(wall, WHOLE_REPLAY_MS - 7000)
    wall.sees("Cy won")
    expect_bracket(wall, "Ada wonBye", "Bob0Cy1 won", "Ada0Cy0")
    # An open challenge is next on the wall, but not before the final has been seen.
    arena.host.post("/challenges", name="Week 1", game="battleship", games=30).ok(201)
    arena.host.delete("/tournament").ok()
    let_pass(wall, 5000), poll(wall)
    expect(wall.page.locator(".stage h2")).to_have_text("Final")
    expect(wall.page.get_by_text("champion")).to_have_count(0)
    wall.press("Skip to the result")
    wall.sees("Cy is the champion")
    assert_fits(wall)
    let_pass(wall, 4900)
    wall.page.clock.resume()
    wall.sees("Week 1")


def test_a_voided_game_leaves_the_stage_and_the_bracket(arena, open_wall):
    ada, bob = start_knockout(arena, ["Ada", "Bob"], best_of=3)
    first, second = play(ada, bob), play(ada, bob)
    wall = open_wall()
    wall.press("Skip to the result")
    expect_bracket(wall, "Ada1Bob0")
    let_pass(wall, 5000), poll(wall)
    wall.sees("Final, game 2")
    arena.host.post(f"/matches/battleship/{second}/void", reason=AWKWARD[0]).ok()
    poll(wall), let_pass(wall, 400)
    wall.sees(f"The host voided this game: {AWKWARD[0]}")
    expect_bracket(wall, "Ada1Bob0")
    arena.host.post(f"/matches/battleship/{first}/void", reason="Asleep").ok()
    let_pass(wall, 5000), poll(wall)
    expect_bracket(wall, "Ada0Bob0")
    expect(wall.page.locator(".stage")).to_be_hidden()

    play(bob, ada), play(bob, ada), poll(wall)
    wall.sees("Final, game 1")
    wall.press("Skip all replays")
    wall.sees("Bob is the champion")
    wall.press("Replay from the start")
    expect_bracket(wall, "Ada0Bob0")


def test_a_stuck_game_gives_way_to_a_finished_one(arena, open_wall):
    ada, bob, cy, di = start_knockout(arena, ["Ada", "Bob", "Cy", "Di"])
    Sailor(ada, "bot"), Sailor(di, "bot")
    wall = open_wall(**DARK)
    wall.sees("Being played")
    play(bob, cy), poll(wall)
    expect(wall.page.locator("figcaption bdi")).to_have_text(["Bob", "Cy"])
    wall.press("Skip to the result")
    audit(wall)


def test_every_entrant_of_the_largest_league_and_knockout_is_seen(arena, open_wall):
    players = arena.enrol(*NAMES[:64])
    arena.host.post("/tournament", game="battleship").ok(201)
    for player in players[:6]:
        Sailor(player, "bot")
    wall = open_wall()
    expect(wall.page.locator(".sides")).to_have_count(2)
    assert sorted(every_page(wall, "td bdi", 2)) == NAMES[:64]
    arena.host.delete("/tournament").ok()
    arena.host.post("/tournament", game="critters", kind="knockout").ok(201)
    wall.set_hidden(False)
    assert sorted(every_page(wall, ".tie bdi", 5)) == NAMES[:64]


def test_every_row_of_the_longest_standings_is_seen(arena, visit):
    rows = [{"name": name, "played": 1, "won": 1, "mean_shots": 17} for name in NAMES]
    wall = visit("about:blank", **WALL)
    wall.stop_clock()

    def answer(route):
        start = int(route.request.url.partition("cursor=")[2] or 0)
        link = {"Link": f"<{arena.url}/standings?cursor={start + 100}>"} if start < 200 else {}
        route.fulfill(json=rows[start : start + 100], headers=link)

    wall.page.route("**/standings?*", answer)
    wall.go(f"{arena.url}/projector?show=battleship")
    assert every_page(wall, "td bdi", 7) == NAMES


def test_a_locked_arena_invites_nobody_and_an_abandoned_seat_is_no_match(arena, open_wall):
    ada, bob = arena.enrol("Ada", "Bob")
    sailors = Sailor(ada, "bot"), Sailor(bob, "bot")
    next(each for each in sailors if each.status().ok()["my_turn"]).fire(HITS[0]).ok()
    ada.post(f"/matches/battleship/{Sailor(ada, 'other').game_id}/resign").ok()
    wall = open_wall()
    wall.sees("Scan to join"), wall.sees("1/17 hit")
    expect(wall.page.locator(".sides")).to_have_count(1)
    arena.host.patch("/settings", locked=True).ok()
    poll(wall)
    expect(wall.page.get_by_text("Scan to")).to_have_count(0)
    audit(wall)


def test_the_wall_outlasts_a_fault_and_its_browsers_player_and_follows_practice(arena, visit):
    ada, bob = arena.enrol("Ada", "Bob")
    wall = visit(f"{ada.base}/projector")
    wall.expect_statuses(401, 500)
    wall.sees("No results yet")
    wall.page.route("**/standings?*", lambda route: route.fulfill(status=500))
    wall.set_hidden(False), wall.sees("Reconnecting")
    wall.page.unroute("**/standings?*")
    arena.host.delete("/players/Ada").ok()
    Critter(bob, opponent="house:easy")
    wall.set_hidden(False)
    expect(wall.page.locator(".sea.critters")).to_have_count(2)


def test_the_public_arena_shows_its_matches_without_asking_a_host(server, visit):
    Sailor(server.api, "Ada", opponent="house:easy")
    wall = visit(f"{server.url}/projector")
    expect(wall.page.locator(".sides").first).to_be_visible()
    assert not any("/screen" in url for url in wall.requests)
