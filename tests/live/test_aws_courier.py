"""The courier as it runs on Lambda: stream events in, boto3 calls out to a loopback endpoint."""

import json
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from app import socket_router
from chalicelib.live.aws_sender import AwsSocketSender
from tests.support.robots import Room
from tests.support.server import eventually

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


class Management(BaseHTTPRequestHandler):
    def do_POST(self):
        frame = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script = self.server.scripts[self._connection()]
        status = script.pop(0) if script else 200
        if callable(status):
            return status()
        if status == 200:
            self.server.frames[self._connection()].append(frame["type"])
        return self._answer(status)

    def do_DELETE(self):
        if self.server.closes_to_drop:
            self.server.closes_to_drop -= 1
            return
        self.server.closed.append(self._connection())
        self._answer(204)

    def _connection(self):
        return unquote(self.path).removeprefix("/local/local/@connections/")

    def _answer(self, status):
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def gateway(live):
    with ThreadingHTTPServer(("127.0.0.1", 0), Management) as server:
        server.scripts, server.frames, server.closed = defaultdict(list), defaultdict(list), []
        server.closes_to_drop = 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        socket_router.sender = AwsSocketSender(
            f"http://127.0.0.1:{server.server_port}/{{api}}/{{stage}}"
        )
        yield server
        server.shutdown()


@pytest.fixture
def room(api):
    return Room(api.login("ada"))


@pytest.fixture
def sockets(api, room, live, gateway):
    ids = [live.open(room.socket(api.login(name))).id for name in ("ada", "bob")]
    live.written()
    return ids


def test_a_gone_socket_is_dropped_and_its_player_leaves(room, sockets, gateway, live, clock):
    gone, other = sockets
    clock.advance(2)
    gateway.scripts[gone] = [410]
    room.deal()
    live.pump()
    assert gateway.frames == {other: ["room.game.started", "room.player.disconnected"]}
    assert (room.get()["players"], gateway.closed) == (["bob"], [])


@pytest.mark.parametrize("answers", [[410, 410], [429, 429], [500]])
def test_a_new_or_throttled_socket_is_tried_again(room, sockets, gateway, live, answers):
    gateway.scripts[sockets[0]] = answers
    room.deal()
    live.pump()
    assert gateway.frames == dict.fromkeys(sockets, ["room.game.started"])  # noqa: RUF024
    assert room.get()["players"] == ["ada", "bob"]


def hang_up():
    """The connection closes with no answer, as a pooled one does after a reset."""


def test_a_broken_connection_to_the_gateway_closes_no_socket(room, sockets, gateway, live):
    gateway.scripts[sockets[0]], gateway.scripts[sockets[1]] = [hang_up], [hang_up] * 4
    room.deal()
    live.pump()
    assert gateway.frames == {socket: ["room.game.started"] for socket in sockets}
    assert (gateway.closed, room.get()["players"]) == ([], ["ada", "bob"])


def test_a_connection_that_died_in_silence_closes_no_socket(room, sockets, gateway, live):
    gateway.scripts[sockets[0]] = [lambda: eventually(lambda: gateway.frames[sockets[0]])]
    room.deal()
    live.pump()
    assert (gateway.frames[sockets[0]], gateway.closed) == (["room.game.started"], [])


def test_a_close_survives_a_broken_connection(room, sockets, gateway, live):
    gateway.closes_to_drop = 2
    gateway.scripts[sockets[0]] = [400]
    room.deal()
    live.pump()
    assert gateway.closed == [sockets[0]]


def test_a_socket_that_stays_throttled_is_closed_so_that_it_reconnects(
    room, sockets, gateway, live
):
    gateway.scripts[sockets[0]] = [429] * 20
    room.deal()
    live.pump()
    assert gateway.closed == [sockets[0]]


def test_others_hear_while_one_socket_hangs(room, sockets, gateway, live):
    stuck, other = sockets
    heard_meanwhile = []

    def hang():
        eventually(lambda: gateway.frames[other])
        heard_meanwhile.append(gateway.closed == [])
        eventually(lambda: gateway.closed)

    gateway.scripts[stuck] = [hang, hang]
    room.deal()
    live.pump()
    assert heard_meanwhile == [True, True]
    assert (gateway.closed, room.get()["players"]) == ([stuck], ["bob"])
