import subprocess
import sys

import pytest

from chalicelib.arenas import hosting
from chalicelib.arenas.record import Member
from tests.support.arenas import Hosted
from tests.support.server import ROOT

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


@pytest.fixture
def arena(api):
    hosted = Hosted(api)
    hosted.enrol("Amber Heron", "Ivo", "Coco")
    return hosted


def join(client, name):
    return client.post("/api/login", username=name)


@pytest.mark.parametrize(
    "name",
    [
        *("Amber\u00a0Heron", "Amber  Heron", "Amber\u200b Heron", "\u0410mber Heron"),
        *(
            "amber \u041deron",
            "\uff21mber Heron",
            "\u0406vo",
            "\u0421\u043e\u0441\u043e",
            "Ivo\ufe0f",
        ),
    ],
)
def test_a_name_that_looks_taken_is_taken_even_after_a_removal(arena, name):
    refusal = join(arena.watcher, name)
    assert refusal.refusal == (409, "name_taken")
    assert join(arena.watcher, refusal.json["suggestion"]).status == 201
    for original in ("Amber Heron", "Ivo", "Coco"):
        arena.host.delete(f"/players/{original.replace(' ', '%20')}").ok()
    assert join(arena.watcher, name).refusal == (409, "name_taken")


@pytest.mark.parametrize("names", [["\u0410mber Heron"], ["Wren", "Wr\u0435n"]])
def test_a_roster_cannot_bring_in_a_lookalike(arena, names):
    for preview in (True, False):
        refusal = arena.host.post("/players", names=names, preview=preview).ok(409)
        assert "looks like" in refusal["message"]


@pytest.mark.parametrize("name", ["Hos\u200bt", "\u041dost", "h\u043euse:easy", "House:me"])
def test_a_name_that_looks_reserved_is_reserved(arena, name):
    assert "is reserved" in join(arena.watcher, name).ok(400)["message"]


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800", "\u200d \u2060"])
def test_an_invisible_name_is_refused_everywhere(api, arena, name):
    for reply in (join(api, name), join(arena.watcher, name), api.post("/arenas", name=name)):
        assert "can be seen" in reply.ok(400)["message"]


def test_real_names_still_work(arena):
    names = ["👩\u200d👩\u200d👧", "می\u200cخواهم", "Ämber Heron", "Arnber Heron", "Янтарь", "lvo"]
    names += ["AmberHeron", "李明", "李朋", "House"]
    assert [join(arena.watcher, name).ok(201)["name"] for name in names] == names


def test_players_who_were_stored_with_such_names_stay_and_can_be_removed(arena, db):
    def store_them(tx):
        record = hosting.load(tx, arena.created["id"])
        members = (*record.members, Member("\u0406vo", "a"), Member("\u3164", "b"))
        hosting.save(tx, arena.created["id"], record.but(members=members), [])

    db.transact(store_them)
    arena.join("Wren")
    arena.host.post("/players/%D0%86vo/key").ok()
    arena.host.delete("/players/%E3%85%A4").ok()


def test_the_table_of_confusables_waits_for_a_name_that_needs_it(store):
    script = (
        "import sys, app; from chalicelib.arenas.lookalikes import look_alike as alike\n"
        "for name in ('Bob', 'Zoë'):\n"
        "    alike('Ada', name); print('confusable_homoglyphs' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["False", "True"]
