import socket

import pytest

from chalicelib.web import files
from tests.other_browsers import browsers
from tests.other_browsers.tabs import Tab
from tests.support.arenas import Hosted


@pytest.fixture(scope="package")
def refusing_proxy():
    """A port that is held here and accepts nothing, so that the browsers can call nobody."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(scope="package", params=["firefox", "webkit"])
def browser(request, tmp_path_factory, refusing_proxy):
    assert not files.bundles_are_stale(), files.STALE
    start = getattr(browsers, request.param)
    with start(tmp_path_factory.mktemp(request.param), refusing_proxy) as driver:
        yield driver


@pytest.fixture
def tab(browser):
    """Any error in its pages fails the test. Tests share cookies, so each plays in a new arena."""
    tab = Tab(browser)
    yield tab
    assert tab.close() == []


@pytest.fixture
def arena(server):
    return Hosted(server.api, turn_clock=600)
