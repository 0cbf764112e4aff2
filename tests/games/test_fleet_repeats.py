"""A client that loses a reply, or moves to another device, can send the same request again."""

import pytest

from tests.support.arenas import Hosted
from tests.support.fleets import BOARD, HITS, MISSES, Critter, Sailor, sink

SWAPPED = {"vertical": "[]", "horizontal": "[[5,0,0],[4,0,1],[3,0,2],[2,0,3],[1,0,4]]"}


@pytest.fixture(params=["public", "private"])
def players(request, api):
    if request.param == "private":
        return Hosted(api).enrol("Ada", "Bob")
    return api.login("Ada"), api.login("Bob")


def join(player, **options):
    return Sailor(player, "Ada", uuid="page", **options).game_id


def fire(player, match, shot):
    return player.post("/games/fire", user="Ada", uuid="page", game_id=match, shot=shot, once=True)


def unfinished(player, game, uuid="page"):
    return [(each["id"], each["you"]) for each in player.get(f"/matches/{game}", uuid=uuid).ok()]


def test_a_battleship_uuid_gets_the_same_seat_and_fleet_until_its_match_ends(players):
    ada, bob = players
    assert unfinished(ada, "battleship") == []
    match = join(ada)
    before = ada.get(f"/matches/battleship/{match}").ok()
    assert join(ada, board=BOARD[::-1]) == Sailor(bob, "Bob").game_id == match
    assert join(ada, opponent="house:easy") == match
    after = ada.get(f"/matches/battleship/{match}").ok()
    assert (after["status"], after["my_ships"]) == ("playing", before["my_ships"])
    assert (unfinished(ada, "battleship"), unfinished(bob, "battleship")) == ([(match, 0)], [])
    ada.post(f"/matches/battleship/{match}/resign", uuid="page").ok()
    assert unfinished(ada, "battleship") == []
    assert join(ada) == match + 1


def test_a_uuid_keeps_a_seat_apart_from_the_same_players_bot(players):
    ada, _ = players
    bot = Sailor(ada, "Ada", opponent="self")
    assert unfinished(ada, "battleship") == []
    assert "you" not in ada.get(f"/matches/battleship/{bot.game_id}", uuid="page").ok()
    match = join(ada, opponent="self", board=BOARD[::-1])
    assert unfinished(ada, "battleship") == [(bot.game_id, 1)]
    assert fire(ada, match, "A1").json["error"] == "not_your_turn"
    ada.post(f"/matches/battleship/{match}/resign", uuid="page").ok()
    assert bot.status().ok()["game_status"] == "won"


def test_a_battleship_shot_sent_once_uses_one_turn_however_late_it_is_repeated(players):
    ada, bob = players
    match, rival = join(ada), Sailor(bob, "Bob")
    first = fire(ada, match, HITS[0]).ok()
    assert fire(ada, match, HITS[0]).ok() == first
    rival.fire(MISSES[0]).ok()
    before = rival.match()
    assert fire(ada, match, HITS[0]).ok() == first
    assert rival.match() == before


def test_a_battleship_client_without_a_uuid_is_unchanged(players):
    ada, bob = players
    first, second = Sailor(ada, "Ada"), Sailor(bob, "Bob")
    first.fire("A1").ok(), second.fire("A1").ok(), first.fire("A1").ok()
    assert second.status().ok()["my_turn"]
    sink(first, second)


@pytest.mark.parametrize(("once", "answers"), [(True, 1), (False, 2)])
def test_a_repeated_critters_shot_counts_unless_it_is_sent_once(players, once, answers):
    ada, _ = players
    fox = Critter(ada, uuid="page", opponent="house:easy").ready()
    for _ in range(2):
        ada.put("/apis", uuid="page", animal="fox", shot=[0, 7], once=once).ok()
    assert [shot["seat"] for shot in fox.match()["shots"]] == [0] + [1] * answers


def test_a_critters_shot_that_names_its_match_lands_as_shown_and_in_no_other(api):
    ada, bob = Hosted(api).enrol("Ada", "Bob")
    Critter(bob, uuid="old").place(SWAPPED).ok()
    badger = Critter(ada, uuid="page").ready()
    ada.put("/apis", uuid="page", animal="badger", shot=[0, 7], match=1).ok()
    badger.shoot([0, 6]).ok()
    seen = ada.get("/matches/critters/1").ok()
    assert [(shot["row"], shot["column"]) for shot in seen["shots"]] == [(0, 7), (6, 0)]
    assert (seen["my_animal"], seen["fewest_shots"]) == ("badger", True)
    ada.post("/matches/critters/1/resign").ok()
    fox = Critter(ada, uuid="page", opponent="house:easy").ready()
    late = ada.put("/apis", uuid="page", animal="fox", shot=[0, 5], match=1)
    assert (late.json["error"], fox.match()["shots"]) == ("no_seat", [])


def test_a_critters_poll_that_names_its_match_holds_that_seat_and_takes_no_other(players, clock):
    ada, _ = players
    assert ada.get("/apis", uuid="page", match=1).json["error"] == "no_seat"
    Critter(ada, uuid="page")
    for _ in range(8):
        clock.advance(40)
        ada.get("/apis", uuid="page", match=1).ok()
    assert unfinished(ada, "critters") == [(1, 0)]
    clock.advance(301)
    assert ada.get("/apis", uuid="page", match=1).json["error"] == "seat_lapsed"
    assert unfinished(ada, "critters") == []
