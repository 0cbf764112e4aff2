"""An arena's records are all found through the declared collections."""

import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from app import collections
from chalicelib.arenas.arena import find_arena
from chalicelib.store.walk import walk
from tests.support.arenas import Hosted
from tests.support.bingo import Bingo
from tests.support.fleets import Critter, Sailor, sink
from tests.support.robots import DOCUMENTED, Room
from tests.support.runs import every_cell, play_out

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


@pytest.fixture
def arena(api, runtime, clock):
    hosted = Hosted(api)
    ada, bob, cy = hosted.enrol("Ada", "Bob", "Cy")
    room = Room(ada, countdown=1).deal()
    room.submit(bob, DOCUMENTED).ok(202)
    clock.advance(2)
    room.deal()
    ada.post("/rooms/default/games").ok(201)
    hosted.host.post("/tournament", game="battleship").ok(201)
    sink(Sailor(ada, "bot"), Sailor(bob, "bot"))
    Sailor(ada, "bot"), Sailor(cy, "bot"), Sailor(bob, "other")
    Critter(ada), Critter(bob, uuid="mine"), Critter(ada, opponent="house:easy"), Critter(cy)
    for player in (ada, bob):
        game = Bingo(player)
        game.join(bob), game.join(cy)
        for _ in range(30):
            player.post("/minesweeper/users/me/games", rows=2, columns=2, mines=1).ok(201)
    challenge = hosted.host.post("/challenges", name="Quiz", game="critters", games=60).ok(201)
    play_out(ada, ada.post(f"/challenges/{challenge['id']}/runs").ok(201), every_cell)
    bob.post("/runs", game="minesweeper").ok(201)
    return find_arena(runtime, hosted.created["id"])


def keys_in(store, arena):
    with closing(sqlite3.connect(store.path)) as file:
        query = "SELECT partition, sort FROM records WHERE partition LIKE ?"
        return sorted(file.execute(query, [f"{arena.id}/%"]))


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
    assert sorted(keys) == keys_in(store, arena)


@pytest.mark.parametrize("size", [1, 7])
def test_deleting_each_record_as_it_comes_leaves_nothing(db, store, arena, size):
    for found in in_steps(db, arena, size):
        db.transact(lambda tx, found=found: found.records.delete(tx, found.sort))
    assert keys_in(store, arena) == []


def test_a_step_makes_few_store_calls(db, calls, arena):
    position, most = (), 0
    calls.reset()
    while step := next(walk(db, arena, collections, position), None):
        position, most = step[0], max(most, calls.reads)
        calls.reset()
    assert 0 < most <= 6
