import pytest

from app import app
from tests.promises import names
from tests.promises.freeze import released

PUT = "chalicelib.store.transaction.Transaction.put"
TOPIC = "chalicelib.live.topic.Topic"


def breaks():
    return list(names.breaks(released("names"), names.record()))


def test_every_released_name_is_where_it_was_and_is_used_as_it_was():
    assert breaks() == []


@pytest.mark.parametrize(
    ("target", "value", "said"),
    [
        (PUT, lambda self, slot, value, notices=(), expires=0: 0, "other arguments by position"),
        (PUT, lambda self, slot, value, expires, notices=(), /: 0, "no longer takes notices"),
        (PUT, lambda self, slot, value, expires, notices: 0, "now requires notices"),
        (PUT, lambda self, slot, value, expires, notices=None: 0, "another default for notices"),
        (f"{TOPIC}.pong", lambda self, channel=None: "", "no longer calls pong(self)"),
        (f"{TOPIC}.__abstractmethods__", frozenset({"leave"}), "now requires leave"),
    ],
)
def test_a_changed_signature_is_noticed(monkeypatch, target, value, said):
    monkeypatch.setattr(target, value)
    assert any(said in fault for fault in breaks())


def test_a_moved_name_is_noticed(monkeypatch):
    monkeypatch.delattr("chalicelib.live.notices.Notice")
    assert breaks() == ["chalicelib.live.notices:Notice is gone"]


def test_a_renamed_function_is_noticed(monkeypatch):
    courier = next(source for source in app.event_sources if source.name == "courier")
    monkeypatch.setattr(courier, "name", "stream")
    assert breaks() == ["the deployed function parlour-prod-courier is gone"]


def test_an_addition_is_no_break(monkeypatch):
    monkeypatch.setattr(PUT, lambda self, slot, value, expires=0, notices=(), new=None: 0)
    monkeypatch.setattr(f"{TOPIC}.new", lambda self: None, raising=False)
    assert breaks() == []
