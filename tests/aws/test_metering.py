import json
import logging
import os
import subprocess
import sys

import pytest
from chalice.app import Response, WebsocketEvent

from chalicelib import metering, prices
from tests.support.server import ROOT

LAMBDA = {
    "AWS_LAMBDA_FUNCTION_NAME": "parlour-prod-websocket_message",
    "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": "2048",
}


def socket_event(kind, body=""):
    context = {"domainName": "d", "stage": "v1", "connectionId": "c", "eventType": kind}
    return WebsocketEvent({"requestContext": context, "body": body}, None)


def posts_a_frame(_event):
    metering.sent_bytes.add(1_000_000)


def crashes(_event):
    raise RuntimeError


@pytest.fixture
def reported(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("parlour"), "handlers", [caplog.handler])
    metering.sent_bytes.take()
    return lambda: [json.loads(line)["parlour-prod-dollars"] for line in caplog.messages]


@pytest.mark.parametrize(
    ("event", "handle", "beyond_the_call"),
    [
        (None, lambda _: Response(""), 0),
        (None, lambda _: Response("é" * 500_000), prices.GB_SENT / 1000),
        (None, posts_a_frame, prices.GB_SENT / 1000),
        (socket_event("CONNECT"), lambda _: {}, 120 * prices.SOCKET_MINUTE),
        (socket_event("MESSAGE", "x" * 100_000), lambda _: {}, 3 * prices.SOCKET_MESSAGE),
    ],
)
def test_a_call_reports_its_time_and_what_it_sent(reported, event, handle, beyond_the_call):
    meter = metering.Meter(LAMBDA, iter([0, 3, 3, 10, 10, 10]).__next__)
    meter(event, handle)
    meter(None, lambda _: None)
    expected = [prices.of_call(6) + beyond_the_call, prices.of_call(0)]
    assert reported() == pytest.approx(expected, abs=1e-9)


def test_a_call_that_raises_is_reported_too(reported):
    with pytest.raises(RuntimeError):
        metering.Meter(LAMBDA, lambda: 0)(None, crashes)
    assert reported() == pytest.approx([prices.of_call(0)], abs=1e-9)


def test_on_lambda_the_socket_functions_are_metered(tmp_path):
    event = socket_event("DISCONNECT").to_dict()
    event["requestContext"]["apiId"] = "a"
    output = subprocess.check_output(
        [sys.executable, "-c", f"import app; app.disconnect({event!r}, None)"],
        cwd=ROOT,
        env=os.environ | LAMBDA | {"PARLOUR_DATA": str(tmp_path)},
    )
    assert json.loads(output.splitlines()[-1])["parlour-prod-dollars"] > 0
