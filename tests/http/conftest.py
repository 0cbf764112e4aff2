import chalice.test
import pytest

from app import app
from tests.support.clients import Client
from tests.support.server import ROOT


class ChaliceClient(Client):
    """Calls the app through Chalice's own test client, which adds no proxy's headers."""

    def __init__(self, http):
        super().__init__("http://localhost")
        self._http = http

    def _send(self, method, url, body, headers):
        target = url.path + (f"?{url.query}" if url.query else "")
        reply = self._http.request(method, target, {"Host": url.netloc} | headers, body)
        return reply.status_code, reply.headers.items(), reply.body.decode()


@pytest.fixture
def direct(runtime):
    with chalice.test.Client(app, project_dir=str(ROOT)) as client:
        yield ChaliceClient(client.http)
