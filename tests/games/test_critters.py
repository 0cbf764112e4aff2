import json

import pytest

from tests.support.fleets import BURROWS, POSITIONS, Critter

TOO_LATE = "Too late: Sorry someone has beat you to it"
# The two pieces of the document's figure, and the rest out of their way.
FIGURE = {"vertical": [[5, 1, 3], [4, 0, 0]], "horizontal": [[3, 2, 5], [2, 7, 0], [1, 7, 7]]}


@pytest.fixture
def pair(api):
    return Critter(api, uuid="f").ready(), Critter(api, uuid="b").ready()


def results(critter, *shots):
    return [critter.shoot(list(shot)).ok()["result"] for shot in shots]


def test_the_documented_seats(api):
    team = {"animal": "fox", "board": [8, 8], "pieces": [5, 4, 3, 2, 1], "ready_to_go": False}
    first = api.get("/apis")
    assert (first.ok(), first.headers["cache-control"]) == (team, "no-store")
    assert api.get("/apis").ok() == team | {"animal": "badger", "ready_to_go": True}
    late = {"message": TOO_LATE, "error": "too_late", "status": 500, "result": TOO_LATE}
    assert api.get("/apis").ok(500) == late


def test_the_documented_figure_has_x_as_the_row(api):
    fox, badger = Critter(api).ready(), Critter(api)
    assert badger.place(FIGURE).ok() == {"result": "Success: You are ready to play!"}
    assert (
        fox.shoot([1, 3]).ok() == fox.shoot([1, 3]).ok() == {"result": "hit", "killed_enemies": 1}
    )
    assert results(fox, (5, 3), (2, 5), (2, 7)) == ["hit"] * 3
    assert results(fox, (6, 3), (1, 4), (3, 5), (8, 0), (-1, 3), (0, 11)) == ["miss"] * 6


def test_the_two_dialects_meet_and_shots_are_compared_with_pairs_as_placed(api):
    fox, badger = Critter(api).ready(), Critter(api, uuid="b")
    lists = {"horizontal": json.dumps([[5 - y, 1, y] for y in range(5)]), "vertical": "[]"}
    badger.place(lists).ok()
    assert results(fox, (5, 0), (1, 4), (0, 5)) == ["hit", "hit", "miss"]
    assert fox.match()["shots"][0] == {"seat": 0, "row": 0, "column": 5, "hit": True}
    assert api.put("/apis/badger", uuid="b", shot="[0,4]").ok()["result"] == "hit"


@pytest.mark.parametrize("key", ["positions[horizontal][]", "positions[horizontal][][]"])
def test_a_form_that_flattens_the_pieces_is_understood(api, key):
    fox, badger = Critter(api), Critter(api).ready()
    body = "&".join(f"{key}={number}" for piece in POSITIONS["horizontal"] for number in piece)
    api.call("POST", "/apis/fox", body=body).ok()
    assert badger.hit_all() == {"result": "win", "winner": "badger"}
    assert fox.match()["reason"] == "sunk"


def test_each_side_is_told_the_result_once_and_then_the_table_is_free(api, pair):
    fox, badger = pair
    assert fox.hit_all() == {"result": "win", "winner": "fox"}
    assert api.get("/apis").refusal == (500, "too_late")
    assert badger.shoot([0, 0]).ok() == {"result": "lose", "winner": "fox"}
    assert Critter(api).animal == "fox"
    for critter, result in ((fox, "win"), (badger, "lose")):
        late = critter.shoot([0, 0]).ok(500)
        assert (late["result"], late["winner"]) == (result, "fox")


def test_the_table_frees_itself_thirty_seconds_after_the_end(api, pair, clock):
    pair[0].hit_all()
    clock.advance(29)
    assert api.get("/apis").status == 500
    clock.advance(1)
    assert Critter(api, uuid="f").match()["id"] == 2


def test_a_uuid_keeps_its_seat_and_nobody_else_acts_there(api):
    assert [api.get("/apis", uuid="f").ok()["ready_to_go"] for _ in "12"] == [False, False]
    Critter(api, uuid="b")
    assert api.get("/apis", uuid="f").ok()["ready_to_go"]
    illegal = {"vertical": [], "horizontal": []}
    for intruder in ({}, {"uuid": "b"}, {"uuid": "x"}):
        assert api.post("/apis/fox", positions=illegal, **intruder).refusal == (
            500,
            "not_your_seat",
        )
    assert api.get("/matches/critters/1").ok()["status"] == "playing"


@pytest.mark.parametrize(
    ("vertical", "words"),
    [
        ([[5, 0, 0]], "exactly once"),
        ([[n, 0, n] for n in (5, 4, 3, 2, 2)], "exactly once"),
        ([[n, 4, n] for n in (5, 4, 3, 2, 1)], "piece 5 is out of bounds"),
        ([[n, 0, n - 2] for n in (5, 4, 3, 2, 1)], "piece 1 is out of bounds"),
        ([[n, 0, min(n, 4)] for n in (5, 4, 3, 2, 1)], "pieces 5 and 4 overlap"),
    ],
)
def test_an_illegal_layout_forfeits(api, vertical, words):
    fox, badger = Critter(api), Critter(api).ready()
    refused = fox.place({"vertical": vertical, "horizontal": []}).ok(500)
    assert words in refused["result"]
    assert refused["winner"] == "badger"
    assert badger.shoot([0, 0]).ok() == {"result": "win", "winner": "badger"}
    assert Critter(api).animal == "fox"


def test_an_illegal_layout_with_no_opponent_frees_the_seat(api):
    assert Critter(api).place({"vertical": [], "horizontal": []}).refusal == (500, "bad_placement")
    assert api.get("/apis").ok()["animal"] == "fox"


@pytest.mark.parametrize(
    "positions",
    [None, "{", {"vertical": []}, {"vertical": [[5, 0]], "horizontal": []}, {"vertical": 1}],
)
def test_an_unreadable_layout_forfeits_nothing(api, positions):
    fox, _ = Critter(api), Critter(api)
    assert fox.place(positions).refusal == (500, "bad_request")
    assert fox.place().status == 200


def test_the_same_layout_again_succeeds_and_another_forfeits_nothing(pair):
    fox, _ = pair
    assert fox.place().status == 200
    for other in (FIGURE, {"vertical": [], "horizontal": []}):
        assert fox.place(other).refusal == (500, "already_placed")
    assert fox.match()["status"] == "playing"


def test_shots_before_both_have_placed_do_not_count(api):
    fox = Critter(api)
    assert fox.shoot([0, 0]).refusal == (500, "not_placed")
    assert fox.ready().shoot([0, 0]).ok()["result"] == "AWOL"
    badger = Critter(api)
    assert results(fox, *BURROWS) == ["AWOL"] * 15
    assert badger.ready().match()["shots"] == []


def test_the_side_silent_longer_loses_and_a_silent_table_is_free(api, pair, clock):
    fox, badger = pair
    clock.advance(10)
    fox.shoot([0, 0]).ok()
    clock.advance(300)
    assert Critter(api).animal == "fox"
    assert badger.shoot([0, 0]).ok() == {"result": "lose", "winner": "fox"}


def test_polling_without_placing_does_not_stall_the_opponent(api, clock):
    fox, _ = Critter(api, uuid="f").ready(), Critter(api, uuid="b")
    for _ in range(2):
        clock.advance(100)
        assert api.get("/apis", uuid="b").ok()["animal"] == "badger"
        assert fox.shoot([0, 0]).ok()["result"] == "AWOL"
    clock.advance(100)
    assert fox.shoot([0, 0]).ok()["result"] == "win"


def test_a_body_that_is_too_large_is_still_413(api):
    assert api.call("PUT", "/apis", body="x" * 300_000).status == 413


def test_a_winner_by_forfeit_is_told_with_200_at_its_placement(api):
    fox, badger = Critter(api), Critter(api)
    fox.place({"vertical": [[5, 7, 7]], "horizontal": []}).ok(500)
    assert badger.place().ok() == {"result": "win", "winner": "badger"}
    assert badger.place().ok(500)["error"] == "game_over"


def test_a_poll_tells_of_a_match_that_ended_since_the_last_one(api):
    api.get("/apis", uuid="patient").ok()
    Critter(api).place({"vertical": [[5, 7, 7]], "horizontal": []}).ok(500)
    told, later = (api.get("/apis", uuid="patient") for _ in range(2))
    assert told.headers["parlour-notice"] == "your match 1 has ended, and you won"
    assert (told.ok()["ready_to_go"], "parlour-notice" in later.headers) == (False, False)
