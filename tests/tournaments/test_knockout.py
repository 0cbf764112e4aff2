from itertools import combinations

import pytest

from tests.support.contests import beat, column, start, void
from tests.support.fleets import BOARD, Sailor


def knockout(arena, **options):
    return start(arena, kind="knockout", **options)


def ties(table):
    return [
        ["".join(p or "-" for p in tie["players"]) for tie in ties] for ties in table["bracket"]
    ]


def join(player):
    return player.post("/games/join", user="bot", board=BOARD)


@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        ("12", [["12"]]),
        ("123", [["1-", "23"], ["1-"]]),
        ("12345", [["1-", "45", "2-", "3-"], ["1-", "23"], ["--"]]),
        ("12345678", [["18", "45", "27", "36"], ["--", "--"], ["--"]]),
    ],
)
def test_seeds_meet_in_the_usual_order_and_the_top_ones_get_byes(arena, seeds, expected):
    arena.enrol(*sorted(seeds, reverse=True))
    table = knockout(arena, entrants=list(seeds), best_of=3)
    assert (ties(table), table["total"], table["winner"]) == (expected, 2 * (len(seeds) - 1), None)


def test_a_best_of_three_stops_when_it_is_decided(arena, players):
    ada, bob, cy, di = players
    knockout(arena, best_of=3)
    beat(ada, di), beat(ada, di)
    assert join(di).refusal == (409, "no_games_left")
    finalist = Sailor(ada, "bot")
    assert ada.get("/me").ok()["waiting"][0]["reason"] == "round"
    beat(bob, cy), beat(cy, bob), beat(cy, bob)
    assert finalist.match()["status"] == "waiting"
    beat(cy, ada), beat(cy, ada)
    table = arena.tournament()
    assert (table["status"], table["winner"], table["played"], table["total"]) == (
        "finished",
        "Cy",
        7,
        7,
    )
    assert [tie["wins"] for ties in table["bracket"] for tie in ties] == [[2, 0], [1, 2], [0, 2]]
    assert column(arena, "rank") == {"Cy": 1, "Ada": 2, "Bob": 3, "Di": 3}
    assert join(cy).refusal == (409, "no_games_left")


def test_top_seeds_the_leaders_of_the_latest_round_robin_of_that_game(arena, players):
    start(arena)
    for loser, winner in combinations(players, 2):
        beat(winner, loser)
    start(arena, game="critters")
    assert arena.host.post("/tournament", game="battleship", kind="knockout", top=3).status == 409
    arena.host.delete("/tournament").ok()
    table = knockout(arena, top=3)
    assert (ties(table)[0], "warning" in table) == (["Di-", "CyBob"], False)
    arena.host.delete("/tournament").ok()
    assert "level with someone left out" in knockout(arena, game="critters", top=2)["warning"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"kind": "knockout", "best_of": 2}, "must be odd"),
        ({"kind": "knockout", "top": 2}, "needs an earlier round robin"),
        ({"kind": "knockout", "top": 2, "entrants": ["Ada", "Bob"]}, "not both"),
        ({"kind": "knockout", "games_per_pair": 3}, "takes best_of"),
        ({"best_of": 3}, "add kind=knockout"),
    ],
)
def test_settings_that_do_not_go_together_start_nothing(arena, players, options, said):
    assert said in arena.host.post("/tournament", game="battleship", **options).ok(400)["message"]
    assert arena.watcher.get("/tournaments").ok() == []


def test_a_game_can_be_voided_until_the_next_round_depends_on_it(arena, players):
    ada, bob, cy, di = players
    knockout(arena)
    void(arena, beat(ada, di)).ok()
    semi_finals = beat(di, ada), beat(bob, cy)
    final, _ = Sailor(di, "bot"), Sailor(bob, "bot")
    assert {void(arena, match_id).refusal for match_id in semi_finals} == {(409, "too_late")}
    void(arena, final.game_id).ok(), void(arena, semi_finals[0]).ok()
    assert ties(arena.tournament())[1] == ["-Bob"]


@pytest.mark.parametrize("path", ["/tournament/entrants/Ada", "/players/Ada"])
def test_the_rival_of_someone_who_goes_goes_through_for_good(arena, players, path):
    ada, bob, cy, di = players
    knockout(arena)
    beat(ada, di)
    arena.host.delete(path).ok()
    arena.enrol("Ada")
    assert arena.host.post("/tournament/entrants", name="Ada").refusal == (409, "too_late")
    assert (arena.tournament()["winner"], join(di).status) == (None, 409)
    beat(cy, bob)
    assert (arena.tournament()["winner"], arena.tournament()["status"]) == ("Cy", "finished")
