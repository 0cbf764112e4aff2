"""When `Access.HOST_OR_LOCAL` lets a caller in without a key."""

from dataclasses import replace

import pytest

from chalicelib.http.routes import Access
from chalicelib.settings import Settings
from tests.support.arenas import Hosted

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)

EVERY_GAME = "/minesweeper/games"


@pytest.fixture(autouse=True)
def own_machine_with_a_game(direct, runtime):
    runtime.on_loopback, runtime.settings = True, Settings()
    direct.post("/minesweeper/users/ada/games", rows=1, columns=1, mines=1).ok(201)


def assert_refused(client):
    assert client.delete(EVERY_GAME).status == 401
    assert len(client.get(EVERY_GAME).ok()) == 1


def test_a_local_program_needs_no_key(direct):
    direct.delete(EVERY_GAME).ok()
    assert direct.get(EVERY_GAME).ok() == []


@pytest.mark.parametrize(
    "header",
    [
        *("Origin", "Forwarded", "Via", "X-Real-IP", "True-Client-IP", "CF-Connecting-IP"),
        *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Forwarded-Port"),
        *("X-Original-URL", "X-Envoy-External-Address", "CDN-Loop"),
    ],
)
@pytest.mark.parametrize("value", ["", "127.0.0.1"])
def test_a_call_from_a_page_or_through_a_proxy_needs_a_key(direct, header, value):
    assert_refused(direct.with_headers(**{header: value}))


@pytest.mark.parametrize("setting", [{"url": "https://games.example.com"}, {"admin_key": "k" * 20}])
def test_a_server_set_up_for_others_needs_a_key(direct, runtime, setting):
    runtime.settings = replace(runtime.settings, **setting)
    assert_refused(direct)


def test_a_server_on_the_network_needs_a_key(direct, runtime):
    runtime.on_loopback = False
    assert_refused(direct)


def test_a_private_arena_needs_a_key(direct):
    assert Hosted(direct).watcher.delete(EVERY_GAME).status == 401


def test_openapi_says_who_may_call(direct):
    paths = direct.get("/openapi.json").ok()["paths"]
    assert Access.HOST_OR_LOCAL.value in paths[EVERY_GAME]["delete"]["description"]
    assert Access.ARENA_CREATOR.value in paths["/arenas"]["post"]["description"]
