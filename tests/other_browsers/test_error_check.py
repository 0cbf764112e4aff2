"""The check for errors, which every test here relies on, can fail in each browser."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

PAGE = """<!doctype html>
<p style="color: red">This style breaks the policy while the page loads.</p>
<button onclick="throw new Error('thrown')">Throw</button>
<button onclick="Promise.reject(new Error('rejected'))">Reject</button>
<button onclick="console.error('logged')">Log</button>
<button onclick="fetch('/').catch(() => document.body.append('Refused'))">Fetch</button>
"""


class FaultyPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Security-Policy", "style-src 'none'; connect-src 'none'")
        self.end_headers()
        self.wfile.write(PAGE.encode())


@pytest.fixture
def faulty_page():
    with ThreadingHTTPServer(("127.0.0.1", 0), FaultyPage) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_each_kind_of_error_is_noticed_and_outlasts_its_page(tab, faulty_page):
    tab.go(faulty_page)
    for name in ("Throw", "Reject", "Log", "Fetch"):
        tab.press(name)
    tab.sees("Refused")
    tab.go(faulty_page)
    errors = " ".join(tab.close())
    for expected in ("thrown", "rejected", "logged", "connect-src"):
        assert expected in errors
    if tab.driver.name == "firefox":  # Only there is a page watched while it loads.
        assert "style-src" in errors
