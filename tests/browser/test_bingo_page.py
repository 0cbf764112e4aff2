import json

from playwright.sync_api import expect

from tests.browser.tabs import AWKWARD, DARK, PHONE
from tests.support.bingo import WORDS, Bingo, page_of

CARD = "Your card"
ODD_WORDS = [*AWKWARD, "M" * 80, "typpo", *WORDS[:19]]


def test_a_private_game_from_pasted_words_to_the_next_round(server, visit):
    host = visit(f"{server.url}/play/bingo", **DARK)
    host.field("Name of the game").fill(AWKWARD[0])
    host.field("Words").fill("\n".join(ODD_WORDS))
    host.audit()
    host.press("Create")
    link = host.field("Link to this game").input_value()
    assert "/v1/arenas/" in link
    guest = visit(link, **PHONE).join(AWKWARD[3])
    expect(guest.cells(CARD)).to_have_count(25)
    assert sorted(guest.cells(CARD).all_inner_texts()) == sorted(ODD_WORDS)
    expect(guest.button("Start")).to_have_count(0)
    host.press("Start")
    guest.sees("Round 1 · Started")

    guest.tab_to(guest.cells(CARD).first)
    guest.keys(*["Space", "ArrowDown", "ArrowRight"] * 5)
    host.sees("Bingo!")
    expect(host.rows("Scores")).to_have_text([f"{AWKWARD[3]}51"])
    host.press("Verify")
    guest.sees("✓ Verified")

    host.page.get_by_text("Mend a typo").click()
    host.page.locator("[name=old]").select_option("typpo")
    host.field("Should read").fill("typo")
    host.press("Mend")
    expect(guest.cells(CARD).filter(has_text="typo")).to_have_count(1)
    guest.page.reload()
    expect(guest.page.locator("[data-winning]")).to_have_count(5)
    host.audit(), guest.audit()

    guest.page.emulate_media(media="print")
    expect(guest.cells(CARD).first).to_be_visible()
    expect(guest.page.get_by_text("Scores")).to_be_hidden()
    guest.page.emulate_media(media="screen")
    host.press("End")
    guest.sees("Round 1 · Ended")
    host.press("Next round")
    guest.sees("Round 2 · Open")
    expect(guest.page.locator("[aria-selected=true]")).to_have_count(0)
    expect(host.rows("Scores")).to_have_text([f"{AWKWARD[3]}00"])


def test_an_unmark_takes_a_bingo_off_everyones_list(arena, visit):
    game = Bingo(arena.host)
    card, tab = game.join(arena.join("Ada")), visit(page_of(arena.watcher, game))
    card.mark(*range(5))
    tab.sees(", row 1")
    card.unmark(0)
    tab.sees("None yet.")


def test_stale_frames_are_dropped(arena, visit):
    game = Bingo(arena.host)
    game.join(arena.join("Ada")).mark(0, 1, 2)
    tab, sockets = visit("about:blank"), []
    tab.page.route_web_socket("**/api/games/*", lambda socket: sockets.append(socket))
    tab.go(page_of(arena.watcher, game))
    expect(tab.rows("Scores")).to_have_text(["Ada30"])
    tab.until(lambda: sockets)
    (score,) = game.get()["scores"]
    late = score | {"wordScore": 1, "version": score["version"] - 2}
    tab.hold(f"**{game.url}")  # a fresh load would drop Bob, who is made up
    for scores in ([late], [score | {"name": "Bob", "wordScore": 0}]):
        sockets[0].send(json.dumps({"type": "update", "updates": [], "scores": scores}))
    expect(tab.rows("Scores")).to_have_text(["Ada30", "Bob00"])


def test_without_a_socket_it_polls_but_not_while_hidden(arena, visit):
    game = Bingo(arena.host)
    card, tab = game.join(arena.join("Ada")), visit("about:blank")
    tab.page.add_init_script(
        "WebSocket = class { static OPEN = 1; constructor() { setTimeout(() => this.onclose?.()) }"
        " close() {} }"
    )
    tab.page.clock.install()
    tab.go(page_of(arena.watcher, game))
    expect(tab.rows("Scores")).to_have_text(["Ada00"])
    card.mark(0)
    expect(tab.rows("Scores")).to_have_text(["Ada10"])
    tab.set_hidden(True)
    tab.wait_for_requests()
    card.mark(1)
    before = len(tab.requests)
    tab.page.clock.run_for(120_000)
    tab.page.evaluate("fetch('../health').then(reply => reply.status)")
    assert [url.rsplit("/", 1)[1] for url in tab.requests[before:]] == ["health"]
    tab.set_hidden(False)
    expect(tab.rows("Scores")).to_have_text(["Ada20"])


def test_a_double_click_on_start_does_not_end_the_round(arena, visit):
    game, tab, asked = Bingo(arena.host), visit(f"{arena.url}/host#{arena.created['host_key']}"), []
    tab.sees("Invite players")
    tab.go(page_of(arena.watcher, game)).press("Start")
    tab.sees("Round 1 · Started")
    tab.page.expose_function("decline", asked.append)
    tab.page.evaluate("confirm = question => void decline(question); 0")
    tab.press("End")
    tab.until(lambda: asked)
    assert game.get()["status"] == "started"


def test_a_late_reply_does_not_take_a_bingo_away_and_an_unmark_costs_no_request(arena, visit):
    game = Bingo(arena.host)
    card, tab = game.join(arena.join("Ada")), visit(page_of(arena.watcher, game))
    tab.until(lambda: tab.frames)
    held = tab.hold(f"**{game.url}")
    tab.set_hidden(False)
    tab.until(lambda: held)
    stale = held[0].fetch()
    card.mark(*range(5))
    tab.sees("Ada, row 1")
    held[0].fulfill(response=stale)
    tab.until(lambda: len(held) == 2)
    tab.sees("Ada, row 1")
    card.unmark(0)
    tab.sees("None yet.")  # with the page's one request still unanswered
    held[1].continue_()


def test_a_player_whose_key_is_replaced_is_told_and_can_come_back(arena, visit):
    game, ada = Bingo(arena.host), arena.join("Ada")
    tab = visit(page_of(ada, game))
    tab.expect_statuses(401, 404)
    expect(tab.cells(CARD)).to_have_count(25)
    again = arena.client(arena.host.post("/players/Ada/key").ok())
    tab.sees("Your key no longer works")
    expect(tab.go(page_of(again, game)).cells(CARD)).to_have_count(25)
