"""An arena with no host, and a host whose key is replaced."""

from chalicelib.arenas import keys
from tests.support.arenas import Hosted
from tests.support.doubles import OPERATOR_KEY


def test_no_key_is_the_host_of_an_arena_with_none(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(keys, "new_key", lambda: "discarded")
        arena = Hosted(api, host=False)
    assert (arena.created["host_key"], arena.created["settings"]["host"]) == ("", False)
    for key in ("", " ", "discarded"):
        assert arena.watcher.with_key(key).patch("/settings", locked=True).status == 401
    assert arena.join("Ada").post("/players/Ada/key").status == 403


def test_the_operator_manages_an_arena_with_no_host_but_cannot_give_it_one(api):
    operator = Hosted(api, host=False).watcher.with_key(OPERATOR_KEY)
    changed = operator.patch("/settings", locked=True, host=True).ok()
    assert (changed["locked"], changed["host"]) == (True, False)
    assert changed["warning"] == "ignored the unknown 'host'"
