import pytest

from chalicelib.web import files
from tests.other_browsers import browsers
from tests.other_browsers.tabs import Tab
from tests.support.arenas import Hosted


@pytest.fixture(scope="package", params=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    assert not files.bundles_are_stale(), files.STALE
    with getattr(browsers, request.param)(tmp_path_factory.mktemp(request.param)) as driver:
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
