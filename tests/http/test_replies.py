import json
import logging
import re

import pytest

from app import app
from chalicelib import __version__, log
from chalicelib.games.minesweeper import service
from chalicelib.settings import BadSetting, Settings
from tests.support.fleets import Sailor


@pytest.fixture
def log_lines():
    lines = []
    handler = logging.Handler()
    handler.emit = lambda record: lines.append(json.loads(record.getMessage()))
    log.logger.addHandler(handler)
    yield lines
    log.logger.removeHandler(handler)


def test_health_is_compact_json_and_touches_no_store(api, calls):
    response = api.with_headers(accept="text/html").get("/health")
    assert response.text == f'{{"status":"ok","version":"{__version__}"}}'
    assert response.headers["content-type"] == "application/json; charset=utf-8"
    assert (calls.reads, calls.commits) == (0, [])


def test_an_error_names_the_missing_value_and_is_open_to_other_origins(api):
    response = api.get("/games/status", user="ada")
    assert response.text == '{"message":"game_id is required","error":"bad_request","status":400}'
    assert response.headers["access-control-allow-origin"] == "*"


def test_each_request_logs_one_line_with_the_template_and_not_the_path(api, log_lines):
    api.get("/minesweeper/users/secret-name/games")
    api.put("/apis")
    assert [(line["level"], line["route"], line["status"]) for line in log_lines] == [
        ("info", "/minesweeper/users/{username}/games", 404),
        ("info", "/apis", 500),
    ]
    assert "secret" not in str(log_lines)


def test_a_bug_is_a_logged_fault_and_the_documented_500(api, log_lines, monkeypatch):
    monkeypatch.setattr(service, "all_games", lambda *_: {}["secret"])
    assert api.get("/minesweeper/games").ok(500) == {
        "message": "Internal Server Error",
        "error": "internal_server_error",
        "status": 500,
    }
    (line,) = log_lines
    assert (line["level"], line["causes"][0]["type"]) == ("fault", "KeyError")
    assert "secret" not in str(line)


@pytest.mark.parametrize(
    ("public_url", "root"),
    [
        (None, "https://parlour.test/v1"),
        ("https://proxy.example", "https://proxy.example/v1"),
        ("https://proxy.example/games", "https://proxy.example/games"),
    ],
)
def test_links_are_absolute_and_keep_the_filter(api, runtime, public_url, root):
    runtime.settings = Settings(url=public_url)
    for user in "abc":
        Sailor(api, user)
    link = api.get("/matches", game="battleship", limit=1).next_url
    assert link.startswith(f"{root}/matches?game=battleship&limit=1&cursor=")


@pytest.mark.parametrize(
    "query", [{"cursor": "!"}, {"cursor": "_w"}, {"cursor": "YQ"}, {"limit": 0}]
)
def test_bad_paging_is_refused(api, query):
    assert api.get("/minesweeper/games", **query).refusal == (400, "bad_request")


def test_openapi_describes_exactly_the_routes_that_chalice_serves(api):
    document = api.get("/openapi.json").ok()
    described = {path: {m.upper() for m in item} for path, item in document["paths"].items()}
    assert described == {path: set(methods) - {"HEAD"} for path, methods in app.routes.items()}
    operations = [(path, op) for path, item in document["paths"].items() for op in item.values()]
    assert len({op["operationId"] for _, op in operations}) == len(operations)
    for path, operation in operations:
        assert operation["summary"]
        in_path = {p["name"] for p in operation["parameters"] if p["in"] == "path"}
        assert in_path == set(re.findall(r"\{(\w+)\}", path))
    referenced = set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(document)))
    assert referenced <= set(document["components"]["schemas"])


@pytest.mark.parametrize("name", ["PARLOUR_URL", "PARLOUR_RETENTION_DAYS"])
def test_a_bad_setting_is_named(name):
    with pytest.raises(BadSetting, match=name):
        Settings.from_environment({name: "-1"})
