"""An arena's records are all found through the declared collections."""

import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from app import collections
from chalicelib.arenas.arena import find_arena
from chalicelib.store.walk import walk
from tests.support.full_arena import FullArena

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


@pytest.fixture
def arena(api, runtime, clock, live):
    return find_arena(runtime, FullArena(api, clock, live, minesweeper_games=30).id)


def keys_in(store):
    with closing(sqlite3.connect(store.path)) as file:
        query = "SELECT partition, sort FROM records WHERE partition != 'system/arenas'"
        return sorted(file.execute(query))


def in_steps(db, arena, size):
    """Each step starts a new walk from the last one's position, as another request would."""
    position = ()
    while steps := list(islice(walk(db, arena, collections, position), size)):
        position = steps[-1][0]
        yield from (found for _, found in steps if found)


@pytest.mark.parametrize("size", [1, 7, 10_000])
def test_every_record_comes_once_or_is_an_index_entry_of_one_that_does(db, store, arena, size):
    keys = []
    for records, sort, value in in_steps(db, arena, size):
        index = records.collection.index
        keys += [
            slot.key for slot in (records.slot(sort), *(index(records, value) if index else ()))
        ]
    assert sorted(keys) == keys_in(store)


@pytest.mark.parametrize("size", [1, 7])
def test_deleting_each_record_as_it_comes_leaves_nothing(db, store, arena, size):
    for found in in_steps(db, arena, size):
        db.transact(lambda tx, found=found: found.records.delete(tx, found.sort))
    assert keys_in(store) == []


def test_a_step_makes_few_store_calls(db, calls, arena):
    position, most = (), 0
    calls.reset()
    while step := next(walk(db, arena, collections, position), None):
        position, most = step[0], max(most, calls.reads)
        calls.reset()
    assert 0 < most <= 6
