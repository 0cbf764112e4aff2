"""What each released variable does, and what happens without it."""

import runpy
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from infra.cli import main
from infra.local.events import socket_event
from tests.support.arenas import Hosted
from tests.support.bingo import Bingo
from tests.support.clients import AppClient
from tests.support.doubles import DAY, Clock
from tests.support.server import ROOT, Server

KEY = "a-chosen-key"
GAMES = "/minesweeper/users/Ada/games"
SHAPE = {"rows": 3, "columns": 3, "mines": 2}


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Runs app.py afresh with these variables, as Lambda does."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("AWS_DEFAULT_REGION", "eu-west-1")
    monkeypatch.chdir(tmp_path)

    def run(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        service = SimpleNamespace(**runpy.run_path(str(ROOT / "app.py")))
        service.api, service.home = AppClient(service.app), tmp_path
        return service

    return run


def base_of_links(service):
    return service.api.post("/arenas", name="Class").ok(201)["url"].partition("/arenas/")[0]


def listing_arenas_with_the_key(service):
    return service.api.with_key(KEY).get("/arenas").status


def days_a_game_lasts(service):
    """The last of some ages, in days, at which an untouched public game is still there."""
    clock = service.app.runtime.db.clock = Clock()
    url = f"{GAMES}/{service.api.post(GAMES, **SHAPE).ok(201)['game_id']}/status"
    created = clock.now
    lasted = 0
    for days in (1, 2, 3, 29, 30, 31, 10_000):
        clock.now = created + days * DAY - 1
        lasted = days if service.api.get(url).status == 200 else lasted
    return lasted


def public_and_private_play(service):
    arena = service.api.at(service.api.post("/arenas", name="Class").ok(201)["url"])
    players = (service.api, arena.login("Ada"))
    return [player.post(GAMES, **SHAPE).refusal for player in players]


def creating_an_arena(service):
    return service.api.post("/arenas", name="Class").status


def data_folders(service):
    service.api.post(GAMES, **SHAPE).ok(201)
    files = (path for path in service.home.rglob("*") if path.is_file())
    return {file.parent.relative_to(service.home).as_posix() for file in files}


def where_frames_are_posted(service):
    """The AWS client is a mock, so nothing is really posted."""
    connect = socket_event("c1", headers={}, queryStringParameters={"path": Bingo(service.api).url})
    ping = socket_event("c1", body="ping")
    with patch("boto3.Session.client") as make_client:
        for handler, event in ((service.connect, connect), (service.message, ping)):
            event["requestContext"] |= {"apiId": "abc", "stage": "v1"}
            assert handler(event, None)["statusCode"] == 200
    return make_client.call_args.kwargs["endpoint_url"]


AS_CALLED = "https://parlour.test/v1"
OPEN = [(201, None), (201, None)]
DEFAULT_DATA = {".local/share/parlour"}
SETTINGS = [
    # The variable, a value, what to look at, what is seen without it, and what is seen with it.
    ("PARLOUR_URL", "https://a.test", base_of_links, AS_CALLED, "https://a.test/v1"),
    ("PARLOUR_URL", "https://a.test/play/", base_of_links, AS_CALLED, "https://a.test/play"),
    ("PARLOUR_ADMIN_KEY", KEY, listing_arenas_with_the_key, 401, 200),
    ("PARLOUR_RETENTION_DAYS", "2", days_a_game_lasts, 30, 2),
    ("PARLOUR_RETENTION_DAYS", "0", days_a_game_lasts, 30, 10_000),
    ("PARLOUR_PUBLIC", "off", public_and_private_play, OPEN, [(403, "public_off"), (201, None)]),
    ("PARLOUR_ARENA_CREATION", "admin", creating_an_arena, 201, 401),
    ("PARLOUR_DATA", "~/games", data_folders, DEFAULT_DATA, {"games"}),
    ("XDG_DATA_HOME", "~/xdg", data_folders, DEFAULT_DATA, {"xdg/parlour"}),
    (
        "PARLOUR_SOCKET_ENDPOINT",
        "http://127.0.0.1/{api}/{stage}",
        where_frames_are_posted,
        "https://abc.execute-api.eu-west-1.amazonaws.com/v1",
        "http://127.0.0.1/abc/v1",
    ),
]


@pytest.mark.parametrize(("name", "value", "look", "usual", "changed"), SETTINGS)
def test_a_variable_has_its_released_effect(start, name, value, look, usual, changed):
    assert changed != usual, "this row would pass even if the variable were ignored"
    assert look(start(**{name: value})) == changed


@pytest.mark.parametrize(("look", "usual"), {row[2]: row[3] for row in SETTINGS}.items())
def test_a_default_is_as_released(start, look, usual):
    assert look(start()) == usual


def test_a_default_can_be_spelled_out(start):
    service = start(PARLOUR_PUBLIC="on", PARLOUR_ARENA_CREATION="anyone")
    assert public_and_private_play(service) == OPEN


def test_the_operator_creates_arenas_when_nobody_else_may(start):
    service = start(PARLOUR_ARENA_CREATION="admin", PARLOUR_ADMIN_KEY=KEY)
    assert service.api.with_key(KEY).post("/arenas", name="Class").status == 201


def test_a_table_takes_the_place_of_the_data_file(store, start, monkeypatch):
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    assert data_folders(start(PARLOUR_TABLE=store.model.Meta.table_name)) == set()
    assert store.model.count() > 0


def test_the_courier_reads_the_stream_that_a_deploy_has_recorded(start):
    service = start(PARLOUR_STREAM_ARN="arn:stream")
    assert "arn:stream" in [source.stream_arn for source in service.app.event_sources]


def test_the_key_is_generated_unless_it_is_chosen(start):
    service = start()
    key = CliRunner().invoke(main, ["new-key"]).output.split()[-1]
    assert service.api.with_key(key).get("/arenas").status == 200
    assert CliRunner().invoke(main, ["new-key"], env={"PARLOUR_ADMIN_KEY": KEY}).exit_code == 1


def test_serve_reads_the_variables_but_ignores_the_table(tmp_path):
    with Server(tmp_path, PARLOUR_PUBLIC="off", PARLOUR_TABLE="ignored") as server:
        assert server.api.post(GAMES, **SHAPE).refusal == (403, "public_off")
        assert f"Games are kept in {tmp_path}" in server.banner


def test_an_export_takes_the_hosts_key_from_its_variable(server, tmp_path):
    arena, file = Hosted(server.api), tmp_path / "arena.jsonl"
    variables = {"PARLOUR_HOST_KEY": arena.created["host_key"]}
    CliRunner().invoke(main, ["export", arena.url, "--output", str(file)], env=variables)
    assert arena.created["id"] in file.read_text()
