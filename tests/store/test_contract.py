"""What both adapters must do."""

from contextlib import nullcontext

import pytest

from chalicelib.errors import Refusal
from chalicelib.store import codec
from chalicelib.store.codec import Unreadable
from chalicelib.store.port import FOREVER, FORMAT, Conflict, Key, Record, TooLarge, Write
from chalicelib.store.slots import Shelf
from chalicelib.value import Value
from tests.support.doubles import at_once, on_both_stores

pytestmark = on_both_stores


class Count(Value, frozen=True):
    n: int


COUNTS = Shelf("test/counts", Count)
A, B = Key("p", "a"), Key("p", "b")


def record(key, version=1, write_ids=b"id"):
    return Record(key, version, write_ids, FOREVER, b"\x00\xffbody", b"notices")


def create(store, *keys):
    for key in keys:
        store.commit([Write(key, None, record(key))])


def test_a_record_comes_back_as_it_was_put(store):
    assert store.get(A) is None
    create(store, A)
    assert store.get(A) == record(A)


@pytest.mark.parametrize("after", [record(A, 2), None], ids=["put", "delete"])
@pytest.mark.parametrize(
    "before", [None, record(A, version=2), record(A, write_ids=b"an earlier life")]
)
def test_a_write_fails_unless_the_record_is_as_it_was_read(store, before, after):
    create(store, A)
    with pytest.raises(Conflict):
        store.commit([Write(A, before, after)])
    assert store.get(A) == record(A)


@pytest.mark.parametrize("after", [record(A, 2), None], ids=["put", "delete"])
@pytest.mark.parametrize("before", [record(A), "any"])
def test_a_write_replaces_what_it_expects(store, before, after):
    create(store, A)
    store.commit([Write(A, before, after)])
    assert store.get(A) == after


def test_a_commit_applies_all_its_writes_or_none(store):
    create(store, A)
    with pytest.raises(Conflict):
        store.commit([Write(B, None, record(B)), Write(A, None, record(A, 2))])
    assert (store.get(A), store.get(B)) == (record(A), None)
    store.commit([Write(B, None, record(B)), Write(A, record(A), None)])
    assert (store.get(A), store.get(B)) == (None, record(B))


@pytest.mark.parametrize(
    ("after", "limit", "descending", "expected"),
    [
        (None, 9, False, "Baé🦊"),
        (None, 2, True, "🦊é"),
        ("a", 1, False, "é"),
        ("b", 9, True, "aB"),
        ("🦊", 9, False, ""),
    ],
)
def test_pages_follow_the_order_of_utf8_bytes(store, after, limit, descending, expected):
    create(store, Key("other", "c"), *(Key("p", sort) for sort in "é🦊aB"))
    assert "".join(r.key.sort for r in store.page("p", after, limit, descending)) == expected


def test_expired_records_are_invisible_and_can_be_replaced(db, clock):
    for n in range(7):
        db.transact(lambda tx, n=n: tx.put(COUNTS.slot(n), Count(n), int(tx.now) + (n == 5) + 1))
    clock.advance(1)
    assert db.get(COUNTS.slot(0)) is None
    assert [count and count.n for _, count in db.scan(COUNTS, batch=2)] == [*[None] * 5, 5, None]
    db.transact(lambda tx: tx.put(COUNTS.slot(0), Count(10), FOREVER))
    assert db.get(COUNTS.slot(0)) == Count(10)


def test_simultaneous_increments_are_all_kept(db):
    def increment(tx):
        count = Count((tx.get(COUNTS.slot()) or Count(0)).n + 1)
        tx.put(COUNTS.slot(), count, FOREVER)
        return count.n

    assert sorted(at_once(db.transact, [increment] * 16)) == list(range(1, 17))


@pytest.mark.parametrize(("is_returned", "stored"), [(True, [Count(1)]), (False, [])])
def test_only_a_returned_refusal_commits_and_never_the_step_that_refused(db, is_returned, stored):
    def operation(tx):
        def step():
            tx.put(COUNTS.slot("dropped"), Count(2), FOREVER)
            raise Refusal("no")

        tx.put(COUNTS.slot("earlier"), Count(1), FOREVER)
        return tx.refusal_or(step) if is_returned else step()

    with pytest.raises(Refusal):
        db.transact(operation)
    assert db.all(COUNTS) == stored


@pytest.mark.parametrize(
    ("exists", "expected", "holds"),
    [
        (True, record(A), True),
        (True, record(A, version=2), False),
        (True, None, False),
        (False, None, True),
        (False, record(A), False),
    ],
)
def test_a_check_decides_a_commit_and_leaves_its_record_alone(store, exists, expected, holds):
    create(store, *[A] * exists)
    with nullcontext() if holds else pytest.raises(Conflict):
        store.commit([Write(B, None, record(B)), Write(A, expected, None, only_checks=True)])
    assert (store.get(A), store.get(B)) == (
        record(A) if exists else None,
        record(B) if holds else None,
    )


def test_an_operation_starts_over_when_what_it_relied_on_has_changed(db):
    rivals = [lambda tx: tx.put(COUNTS.slot("source"), Count(7), FOREVER)]

    def copy(tx):
        source = tx.require_unchanged(COUNTS.slot("source")) or Count(0)
        if rivals:
            db.transact(rivals.pop())
        tx.put(COUNTS.slot("copy"), source, FOREVER)

    db.transact(copy)
    assert db.get(COUNTS.slot("copy")) == Count(7)


@pytest.mark.parametrize(
    ("items", "size", "sort", "fits"),
    [
        (100, 1, "", True),
        (101, 1, "", False),
        (1, 390_000, "", True),
        (1, 409_600, "", False),
        (11, 390_000, "", False),
        (1, 1, "é" * 512, False),
    ],
)
def test_a_commit_is_held_to_dynamodbs_limits(store, items, size, sort, fits):
    keys = [Key("p", f"{sort}{n}") for n in range(items)]
    with nullcontext() if fits else pytest.raises(TooLarge):
        store.commit([Write(key, None, record(key)._replace(body=bytes(size))) for key in keys])
    assert len(store.page("p", None, 200, False)) == items * fits


@pytest.mark.parametrize("write", ["put", "overwrite"])
@pytest.mark.parametrize("value", [Count(1).but(n="three"), Count(None), "text"])
def test_a_value_that_could_not_be_read_back_is_never_stored(db, store, write, value):
    with pytest.raises(TypeError, match="no valid Count"):
        db.transact(lambda tx: getattr(tx, write)(COUNTS.slot(), value, FOREVER))
    assert store.get(COUNTS.slot().key) is None


@pytest.mark.parametrize(("stored_format", "fields"), [(1, ["gone", 4]), (FORMAT, [4])])
def test_an_upgrader_is_applied_to_its_format_alone(db, store, stored_format, fields):
    class Trimmed(Value, frozen=True):
        n: int

    codec.upgrader(Trimmed, from_format=1)(lambda old: old[1:])
    slot = Shelf("test/trimmed", Trimmed).slot()
    stored = record(slot.key)._replace(body=codec.encode(fields), format=stored_format)
    store.commit([Write(slot.key, None, stored)])
    assert db.get(slot) == Trimmed(4)


@pytest.mark.parametrize("change", [{"format": FORMAT + 1}, {"body": b"\x78 junk"}, {"body": b"?"}])
def test_a_newer_or_damaged_record_is_not_misread(db, store, change):
    key = COUNTS.slot().key
    store.commit([Write(key, None, record(key)._replace(body=b"\x91\x01")._replace(**change))])
    with pytest.raises(Unreadable):
        db.get(COUNTS.slot())
