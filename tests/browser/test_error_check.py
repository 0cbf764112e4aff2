"""The check that every browser test ends with: what it lets pass, and what it does not."""

import pytest

FETCH = "url => fetch(url).then(reply => reply.text(), () => {})"
OPEN_SOCKET = """path => new Promise(done => {
    new WebSocket(new URL(path, location.href.replace("http", "ws"))).onclose = () => done();
})"""
FAULTS = {
    "thrown on purpose": "setTimeout(() => { throw new Error('thrown on purpose') })",
    "Content Security Policy": "document.body.setAttribute('style', 'color: red')",
    "status of 404": "fetch('matches/battleship/0404').then(reply => reply.text())",
    "response code: 404": f"({OPEN_SOCKET})('matches/battleship/0404')",
}


@pytest.fixture
def tab(arena, visit):
    opened = visit(f"{arena.url}/host")
    opened.sees("Host this arena")
    return opened


def fails_with(tab, text):
    """Waits for the error, and then takes it back so that this test itself can pass."""
    tab.until(lambda: any(text in error for error in tab.unexpected_errors))
    tab.errors.unexpected.clear()


def cut_a_request(tab, how):
    tab.page.route("**/health", lambda route: route.abort(how), times=1)
    tab.page.evaluate(FETCH, "health")


def test_an_outage_excuses_a_lost_connection_by_any_name(tab):
    with tab.outage():
        for how in ("connectionreset", "connectionclosed", "connectionaborted", "timedout"):
            cut_a_request(tab, how)
        assert tab.errors.expects("Failed to load resource: net::ERR_SOCKET_NOT_CONNECTED")
    assert tab.unexpected_errors == []


def test_an_outage_excuses_nothing_else(tab):
    with tab.outage():
        for text, script in FAULTS.items():
            tab.page.evaluate(script)
            fails_with(tab, text)
        cut_a_request(tab, "blockedbyclient")
        fails_with(tab, "ERR_BLOCKED_BY_CLIENT")


def test_a_lost_connection_fails_before_and_after_an_outage(start_server, visit):
    server = start_server()
    tab = visit(f"{server.url}/docs")
    tab.sees("POST /games/fire")
    cut_a_request(tab, "connectionreset")
    fails_with(tab, "ERR_CONNECTION_RESET")
    with tab.outage():
        server.kill()
        tab.page.evaluate(FETCH, "health")
        tab.page.evaluate(OPEN_SOCKET, "health")
    assert tab.unexpected_errors == []
    tab.page.evaluate(FETCH, "health")
    fails_with(tab, "net::ERR_")
    tab.page.evaluate(OPEN_SOCKET, "health")
    fails_with(tab, "WebSocket connection")


def test_an_expected_status_excuses_no_other(tab):
    tab.expect_statuses(401)
    tab.page.evaluate(FETCH, "me")
    tab.wait_for_requests()
    assert tab.unexpected_errors == []
    tab.page.evaluate(FAULTS["status of 404"])
    fails_with(tab, "status of 404")
