"""Programs written against a release, unchanged, on today's server."""

import re
import shutil
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.promises.freeze import RELEASED
from tests.promises.programs import CHECKSUMS, checksums, play_nim, server_with
from tests.support.arenas import Hosted
from tests.support.bots import BOTS, Bot
from tests.support.robots import Room
from tests.support.sockets import Socket

RELEASES = sorted((RELEASED / "programs").iterdir())
CHAT = RELEASES[0] / "chat"
DUEL = ("--opponent", "house:hard")
OWN_FLAGS = {
    "battleship.js": DUEL,
    "battleship.py": DUEL,
    "critters.py": DUEL,
    "minesweeper.py": ("--size", 5, "--mines", 3),
    "robots.py": ("--room", "attic"),
}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def server(release, tmp_path_factory):
    with server_with(tmp_path_factory.mktemp("checkout"), release / "nim", CHAT) as running:
        yield running


def play_one_game(bot_file, url, folder):
    flags = ("--games", 1, "--name", "old", *OWN_FLAGS[bot_file.name])
    with ExitStack() as running:
        bot = Bot(folder, str(bot_file), url, *flags)
        running.callback(bot.kill)
        (line,) = bot.finish()
    assert re.match(r"Game 1: (won|lost)", line)


def test_the_programs_are_as_they_were_released(release):
    assert checksums(release) == (release / CHECKSUMS).read_text()


def test_an_edited_program_is_noticed(release, tmp_path):
    copy = shutil.copytree(release, tmp_path / "copy")
    with (copy / "nim/rules.py").open("a") as file:
        file.write("\n")
    assert checksums(copy) != (copy / CHECKSUMS).read_text()


@pytest.mark.parametrize("where", ["public", "private"])
@pytest.mark.parametrize("file", OWN_FLAGS)
def test_a_released_bot_finishes_a_game(server, release, tmp_path, file, where):
    player = server.api if where == "public" else Hosted(server.api).join("Ada")
    if file == "robots.py":
        Room(server.api.login("host") if where == "public" else player, countdown=1).deal()
    play_one_game(release / "bots" / file, player.base, tmp_path)


def test_todays_node_bot_takes_the_released_flags(server, tmp_path):
    """It has no parser to describe, so the snapshot of the commands leaves it out."""
    play_one_game(BOTS / "battleship.js", Hosted(server.api).join("Ada").base, tmp_path)


def test_the_released_example_game_is_served_at_the_root_and_in_an_arena(server):
    play_nim(server.api, server.api.login("Ada"), server.api.login("Bob"))
    play_nim(server.api, *Hosted(server.api).enrol("Ada", "Bob"))


def test_a_topic_written_against_the_release_has_every_method_called(server):
    ada = Hosted(server.api).join("Ada")
    url = f"{ada.base.replace('http', 'ws', 1)}/chat/attic"
    with pytest.raises(InvalidStatus, match="404"):
        Socket(url)
    ada.post("/chat/attic", text="first").ok()
    with Socket(url) as socket:
        socket.until("last", text="first")
        ada.post("/chat/attic", text="second").ok()
        socket.until("line", text="second")
        socket.ask("ping", "own pong")
        socket.until("line", text="someone pinged")
        socket.ask("hello", "own error")
        with Socket(url) as other:
            other.until("last")
        socket.until("line", text="someone left")
