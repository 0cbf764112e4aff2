"""On a classroom's network a page is not a secure context, and so lacks some of the web's APIs."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.utils import free_port

from tests.other_browsers.browsers import CLASSROOM
from tests.support.bingo import Bingo
from tests.support.server import Server

KEEP_FRAMES = """() => {
    window.framesHeard = [];
    WebSocket = class extends WebSocket {
        constructor(...all) {
            super(...all);
            this.addEventListener("message", ({ data }) => framesHeard.push(`${this.url} ${data}`));
        }
    };
}"""


@pytest.fixture
def classroom(tmp_path):
    """A server on loopback answers to another name only if `PARLOUR_URL` gives it."""
    port = free_port()
    server = Server(tmp_path, PARLOUR_URL=f"http://{CLASSROOM}:{port}")
    server.port = port
    with server:
        yield server


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_joining_a_socket_and_copy_work_without_a_secure_context(classroom, tab):
    game = Bingo(classroom.api.login("Teacher"))
    link = f"http://{CLASSROOM}:{classroom.port}/play/bingo?game={game.created['gameID']}"
    script = tab.driver.script.add_preload_script(KEEP_FRAMES)
    tab.go(link)
    tab.driver.script.remove_preload_script(**script)
    assert tab.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]

    tab.join("Ada")
    tab.click_cell("Your card", 0)
    tab.until(lambda: [score["wordScore"] for score in game.get()["scores"]] == [1], "the mark")

    # A page without a socket polls, so only a frame shows that the socket works.
    bob = game.join(classroom.api.login("Bob"))

    def hears_of_bob():
        bob.mark(0), bob.unmark(0)
        heard = tab.evaluate("framesHeard")
        return any(frame.startswith(f"ws://{CLASSROOM}:") and "Bob" in frame for frame in heard)

    tab.until(hears_of_bob, "a frame about Bob")

    tab.press("Invite others")
    tab.press("Copy: Link to this game")
    tab.sees("Copied")
    tab.go(link.partition("?")[0])
    words = tab.field("Words")
    words.send_keys(Keys.CONTROL, "v")
    assert words.get_property("value") == link
