"""The operator's key and a host's key are too strong to appear in a URL."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from app import app
from tests.support.arenas import Hosted
from tests.support.doubles import OPERATOR_KEY
from tests.support.scene import Scene

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)

ARENA = "/arenas/{arena}"


@pytest.mark.parametrize(("method", "template"), app.declared)
def test_no_reply_repeats_the_operators_or_the_hosts_key(api, clock, method, template):
    private, path = ARENA in template, template.removeprefix(ARENA) or "/"
    for caller in ("operator", "host") if private else ("operator",):
        scene = Scene(api, clock, private)
        key, values = scene.keys[caller], scene.request(f"{method} {path}")
        reply = scene.nobody.with_key(key).call(method, path.format_map(values), values)
        assert reply.status != 401
        assert key not in f"{reply.headers} {reply.text}"


@pytest.mark.parametrize("caller", ["host", "operator"])
def test_a_listed_rooms_socket_opens_as_the_host(api, live, caller):
    arena = Hosted(api)
    client = arena.host if caller == "host" else arena.watcher.with_key(OPERATOR_KEY)
    (room,) = client.get("/rooms").ok()
    assert live.handshake(room["socket"])[0] == 200
    assert client.get("/rooms/default").ok()["players"] == ["Host"]


def test_a_host_token_opens_its_own_arenas_sockets_and_nothing_else(api, live):
    arena, other = Hosted(api), Hosted(api)
    url = urlsplit(arena.host.get("/rooms/default").ok()["socket"])
    ((_, token),) = parse_qsl(url.query)
    for base in (other.watcher.base, api.base):
        assert live.handshake(f"{base}/rooms/default/connect/Host?{url.query}")[0] == 401
    assert arena.watcher.with_key(token).get("/me").status == 401
    assert arena.watcher.get("/me", hostToken=token).status == 401


def test_at_the_root_the_operator_adds_their_own_key(api, live):
    url = api.with_key(OPERATOR_KEY).get("/rooms/default").ok()["socket"]
    assert live.handshake(url)[0] == 401
    assert live.handshake(url, authorization=f"Bearer {OPERATOR_KEY}")[0] == 200
