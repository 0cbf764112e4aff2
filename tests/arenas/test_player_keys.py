"""Players' keys, given out many at a time and in a way that a lost reply cannot spoil."""

import re

from chalicelib.arenas import keys
from tests.support.arenas import Hosted
from tests.support.doubles import OPERATOR_KEY


def keys_in(reply):
    return [entry["playerID"] for entry in reply.json]


def test_a_roster_sent_again_with_its_seed_gives_the_same_keys_and_takes_nobodys(arena):
    ada, roster = arena.join("Ada"), {"names": ["Ada", "Bob", "Cy"], "seed": "x"}
    first = arena.host.post("/players", **roster)
    bob = arena.client(first.json[1])
    bob.patch("/me", opponent="self").ok()
    assert arena.host.post("/players", **roster).ok(201) == first.json
    assert keys_in(first)[0] is None
    assert re.fullmatch(keys.KEY_PATTERN, bob.key)
    assert [player.get("/me").ok()["name"] for player in (ada, bob)] == ["Ada", "Bob"]
    assert keys_in(arena.host.post("/players", names=["Bob"], seed="y")) == [None]


def test_a_seeded_key_differs_by_name_seed_caller_and_arena(api, arena):
    found, arenas = [], (arena, Hosted(api))
    for each in arenas:
        each.enrol("Ada", "Bob")
        for caller in (each.host, each.watcher.with_key(OPERATOR_KEY)):
            for seed in "xy":
                found += keys_in(caller.post("/keys", names=["Ada", "Bob"], seed=seed))
    assert len(set(found)) == 16


def test_keys_are_replaced_together_or_not_at_all(arena):
    old = [player.key for player in arena.enrol("Ada", "Bob", "Cy")]
    assert "'Dee'" in arena.host.post("/keys", names=["Ada", "Dee"]).ok(404)["message"]
    assert arena.host.post("/keys/check", keys=old).ok() == {"withdrawn": []}

    first, repeat = (arena.host.post("/keys", names=["BOB", "Ada"], seed="x") for _ in range(2))
    assert first.ok() == repeat.ok()
    assert [arena.client(entry).get("/me").ok()["name"] for entry in first.json] == ["Bob", "Ada"]
    assert arena.host.post("/keys/check", keys=old + keys_in(first)).ok() == {"withdrawn": old[:2]}
