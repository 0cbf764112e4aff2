"""Text that is not UTF-8, as API Gateway hands it over."""

import json

import pytest

from app import app
from infra.local.events import BINARY_TYPES, Resource, rest_event

GAMES = "/api/games"
LATIN_1 = '{"name":"Zoë","words":"a,b"}'.encode("latin-1")


def event(body, media_type="application/json"):
    return rest_event(
        "POST", GAMES, "", {"Content-Type": media_type}, body, Resource(GAMES, {}), ""
    )


def test_the_local_gateway_keeps_the_bytes_of_binary_types_only():
    assert app.api.binary_types == BINARY_TYPES
    text, binary = event(b"Zo\xeb"), event(b"Zoe", "application/octet-stream; x=y")
    assert (text["body"], text["isBase64Encoded"]) == ("Zo\ufffd", False)
    assert (binary["body"], binary["isBase64Encoded"]) == ("Wm9l", True)


@pytest.mark.parametrize(
    "sent",
    [
        event(LATIN_1),
        event(LATIN_1, "application/octet-stream"),
        event(b"name=Zo\xeb&words=a,b", "application/x-www-form-urlencoded"),
        event(b"words=a,b") | {"multiValueQueryStringParameters": {"name": ["Zo\ufffd"]}},
    ],
    ids=["json", "binary", "form", "query"],
)
def test_a_latin_1_name_is_refused_with_the_cure_and_not_stored(api, sent):
    reply = app(sent, None)
    assert reply["statusCode"] == 400
    assert "not UTF-8 text; save or encode it as UTF-8" in json.loads(reply["body"])["message"]
    assert api.get(GAMES).ok() == []
