"""What the server sends for pages, before any browser runs them."""

import re
from base64 import b64encode
from hashlib import sha256

import pytest
import segno

from chalicelib.arenas import deployment
from tests.support import pages
from tests.support.arenas import Hosted


@pytest.mark.parametrize("page", pages.ALL)
def test_a_page_is_locked_down_and_all_that_it_loads_is_cached_by_version(api, page):
    arena = Hosted(api).watcher
    reply = arena.get(page)
    policy = reply.headers["content-security-policy"]
    loader = re.search(r"<script[^>]*>(.*)</script>", reply.text, re.DOTALL)[1]
    digest = b64encode(sha256(loader.encode()).digest()).decode()
    assert policy.startswith(f"default-src 'none'; script-src 'self' 'sha256-{digest}';")
    assert "unsafe" not in policy
    assert (reply.headers["referrer-policy"], reply.headers["cache-control"]) == (
        "no-referrer",
        "no-store",
    )
    assets = pages.assets_of(arena, page)
    assert len(assets) == 2
    assert all("immutable" in asset.headers["cache-control"] for asset in assets)


def test_the_policy_admits_the_socket_api_on_aws(api, db):
    deployment.record_socket_url(db, "wss://sockets.test/v1")
    assert (
        "connect-src 'self' wss://sockets.test;" in api.get("/").headers["content-security-policy"]
    )


def test_another_versions_address_is_never_cached_and_no_path_escapes(api):
    assert api.get("/static/old/core/dom.js").headers["cache-control"] == "no-store"
    assert api.get("/static/old/../routes.py").status == 404
    assert api.get("/static/old/core/..%2F..%2Froutes.py").status == 404


def test_a_base_url_signs_in_and_drops_the_key_even_from_another_site(api):
    arena = Hosted(api)
    ada = arena.join("Ada")
    reply = ada.with_headers(sec_fetch_site="cross-site").get("/play/bingo", game="a b")
    assert (reply.status, reply.headers["location"]) == (303, f"{arena.url}/play/bingo?game=a+b")
    browser = arena.watcher.with_headers(cookie=reply.headers["set-cookie"].split(";")[0])
    assert browser.get("/about").ok()["you"]["baseURL"] == ada.base
    arena.host.delete("/players/Ada").ok()
    stale = browser.get("/about")
    assert (stale.ok()["you"], "Max-Age=0" in stale.headers["set-cookie"]) == (None, True)


def test_a_runs_page_signs_in_too_and_its_id_stays_one_part_of_the_address(api):
    arena = Hosted(api)
    reply = arena.join("Ada").get("/runs/a%0D%0Ab%3Fc/page")
    assert (reply.status, reply.headers["location"]) == (303, f"{arena.url}/runs/a%0D%0Ab%3Fc/page")


def test_a_missing_arenas_page_is_404_and_its_address_stays_text(api):
    reply = api.get("/arenas/%22%3E%3Cscript%3E/docs")
    assert (reply.status, reply.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert reply.text.count("<script") == 1


def test_a_qr_code_holds_only_an_address_in_this_arena_and_never_a_key(api):
    arena = Hosted(api)
    drawn = arena.watcher.get("/qr.svg", page="/docs").text
    assert drawn == arena.join("Ada").get("/qr.svg", page="/docs").text != api.get("/qr.svg").text
    assert api.get("/qr.svg", page="@elsewhere.test").status == 400


def test_a_secret_qr_code_holds_the_key_that_was_posted(api):
    def modules(svg):
        return re.findall(r' d="([^"]*)"', svg)

    arena = Hosted(api)
    ada = arena.join("Ada")
    wanted = segno.make_qr(f"{ada.base}/docs#a=b", error="m").svg_inline(border=3, light="#fff")
    drawn = arena.watcher.post("/qr.svg", page="/docs#a=b", key=ada.key).text
    assert modules(drawn) == modules(wanted) != []
    assert arena.watcher.post("/qr.svg", key="@elsewhere.test").status == 400
    assert api.post("/qr.svg", key=ada.key).status == 400
