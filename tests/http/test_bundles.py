"""Stale bundles show without a bundler. `make lint` compares them with a fresh build."""

import shutil

import pytest

from chalicelib.web import files


@pytest.fixture
def static(tmp_path, monkeypatch):
    """A copy of the pages' files, which the service reads in their place."""
    monkeypatch.setattr(files, "STATIC", shutil.copytree(files.STATIC, tmp_path / "static"))
    cached = (files._assets, files.version, files.bundles_are_stale)
    for function in cached:
        function.cache_clear()
    yield files.STATIC
    for function in cached:
        function.cache_clear()


def test_the_bundles_were_built_from_these_sources(api):
    assert not files.bundles_are_stale(), files.STALE
    assert "make bundles" not in api.get("/docs").text


@pytest.mark.parametrize("source", ["core/dom.js", "core/theme.css", "art/hit.svg", "home/new.js"])
def test_a_page_says_when_a_source_has_changed_since(api, static, source):
    with (static / source).open("a") as file:
        file.write("\n")
    assert "make bundles" in api.get("/docs").text


def test_windows_line_endings_and_an_editors_lock_file_are_no_change(static):
    source = static / "core/dom.js"
    source.write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))
    (static / "core/.#dom.js").write_text("locked")
    assert not files.bundles_are_stale()
