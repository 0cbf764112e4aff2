import pytest

from tests.support.contests import beat, column, resign, start, void
from tests.support.doubles import at_once, on_both_stores
from tests.support.fleets import BURROWS, HITS, MISSES, Critter, Sailor, sink


def statuses(*sailors):
    return [sailor.match()["status"] for sailor in sailors]


def test_an_entrant_with_many_labels_holds_only_one_rival(arena, players):
    ada, bob, cy, di = players
    start(arena)
    hoard = [Sailor(ada, f"label {number}") for number in range(11)]
    rivals = [Sailor(player, "bot") for player in (bob, cy, di)]
    assert [sailor.match()["players"] for sailor in rivals] == [["Ada", "Bob"], *[["Cy", "Di"]] * 2]
    assert rivals[0].game_id == hoard[-1].game_id
    assert {seat["reason"] for seat in ada.get("/me").ok()["waiting"]} == {"round"}


def test_seats_that_wait_at_the_start_play_a_tournament_game_under_both_ids(arena, players, live):
    ada, bob, *_ = players
    first, second = Sailor(ada, "bot", opponent="self"), Sailor(bob, "bot", opponent="self")
    socket = live.open(second.match()["socket"])
    seen = socket.take()[0]["version"]
    start(arena, entrants=["Ada", "Bob"])
    assert first.game_id != second.game_id
    sink(first, second)
    assert [s.status().ok()["game_status"] for s in (first, second)] == ["won", "lost"]
    assert second.match() | {"socket": "", "you": 0, "my_ships": 0} == first.match() | {
        "socket": "",
        "you": 0,
        "my_ships": 0,
    }
    assert (second.match()["you"], column(arena, "won")) == (1, {"Ada": 1, "Bob": 0})
    assert len(arena.watcher.get("/matches", game="battleship").ok()) == 1
    (frame,) = socket.take()
    assert (frame["winner"], frame["version"] > seen) == ("Ada", True)


@pytest.mark.parametrize("uuid", [{}, {"uuid": "mine"}], ids=["documented", "with a uuid"])
def test_two_waiting_foxes_are_paired_and_each_stays_the_fox(arena, players, uuid):
    one, other = (Critter(player, opponent="self", **uuid).ready() for player in players[:2])
    start(arena, game="critters", entrants=["Ada", "Bob"])
    other.hit_all()
    replies = (one.shoot([7, 7]).ok() for _ in range(20))
    assert next(r for r in replies if "winner" in r) == {"result": "lose", "winner": "badger"}
    assert other.shoot([0, 0]).ok() == {"result": "win", "winner": "fox"}
    assert column(arena, "won") == {"Bob": 1, "Ada": 0}


@on_both_stores
def test_simultaneous_polls_pair_each_seat_once(arena):
    sailors = [Sailor(player, "bot", opponent="self") for player in arena.enrol(*"abcdefgh")]
    start(arena)
    at_once(lambda sailor: sailor.status().ok(), sailors * 2)
    matches = arena.watcher.get("/matches", game="battleship").ok()
    assert sorted(name for match in matches for name in match["players"]) == list("abcdefgh")
    assert [match["status"] for match in matches] == ["playing"] * 4


def test_a_void_lets_two_waiting_seats_meet_without_another_join(arena, players):
    ada, bob, *_ = players
    start(arena)
    match_id = beat(ada, bob)
    waiting = Sailor(ada, "bot"), Sailor(bob, "bot")
    void(arena, match_id).ok()
    waiting[0].status().ok()
    assert statuses(*waiting) == ["playing", "playing"]


def test_an_entrant_who_keeps_polling_never_lapses(arena, players, clock):
    start(arena, entrants=["Ada", "Bob"])
    entrant, outsider = Sailor(players[0], "bot"), Sailor(players[2], "bot")
    for _ in range(60):
        clock.advance(40)
        entrant.status().ok(), outsider.status()
    assert statuses(entrant, outsider) == ["waiting", "finished"]


def test_a_client_with_a_new_label_at_each_start_gets_through_its_crashes(arena, players, clock):
    ada, bob, cy, _ = players
    Sailor(ada, "run 1")
    start(arena, entrants=["Ada", "Bob", "Cy"])
    restarted = Sailor(ada, "run 2")
    assert Sailor(bob, "bot").game_id == restarted.game_id
    # Both crash in that game, so only Ada's new seat can notice that it is over.
    again, last = Sailor(ada, "run 3"), Sailor(cy, "bot")
    for _ in range(2):
        assert statuses(again) == ["waiting"]
        clock.advance(35)
        last.status().ok(), again.status().ok()
    assert again.match()["players"] == ["Cy", "Ada"]


def test_an_entrant_who_owes_nothing_has_their_seats_released(arena, players):
    ada, bob, *_ = players
    start(arena, entrants=["Ada", "Bob"])
    spare, other_spare = Sailor(ada, "spare"), Sailor(ada, "other spare")
    beat(ada, bob)
    assert spare.status().refusal == (400, "seat_lapsed")
    assert statuses(other_spare) == ["finished"]


def test_the_game_clock_adds_up_a_sides_turns_in_battleship(arena, players, clock):
    start(arena, entrants=["Ada", "Bob"], game_clock=100)
    sailors = Sailor(players[0], "bot"), Sailor(players[1], "bot")
    slow, quick = sailors if sailors[0].status().ok()["my_turn"] else sailors[::-1]
    for shot in MISSES[:2]:
        clock.advance(49)
        slow.fire(shot).ok()
        clock.advance(20)
        arena.tournament()
        quick.fire(shot).ok()
    assert slow.match()["seconds_left"] == 2
    clock.advance(2)
    assert arena.tournament()["played"] == 1
    assert (slow.status().ok()["game_status"], slow.match()["reason"]) == ("lost", "timeout")


@pytest.mark.parametrize(
    ("placing", "hits", "winner"),
    [(0, (15, 3), "Ada"), (0, (2, 3), "Bob"), (39, (0, 1), "Ada")],
    ids=["one has finished", "fewer hits", "placing at the last moment"],
)
def test_the_game_clock_runs_from_the_pairing_in_critters(
    arena, players, clock, placing, hits, winner
):
    start(arena, game="critters", entrants=["Ada", "Bob"], game_clock=40)
    fox, badger = Critter(players[0]).ready(), Critter(players[1])
    clock.advance(placing)
    badger.ready()
    for critter, count in zip((fox, badger), hits, strict=True):
        for shot in BURROWS[:count]:
            critter.shoot(shot).ok()
    clock.advance(40 - placing)
    assert (fox.match()["winner"], fox.match()["reason"]) == (winner, "timeout")


def test_resigning_one_hit_from_defeat_gives_the_winner_the_same_tie_break(arena, players):
    start(arena, entrants=["Ada", "Bob"])
    winner, loser = Sailor(players[0], "bot"), Sailor(players[1], "bot")
    for shot, miss in zip([MISSES[0], *HITS[:-1]], MISSES, strict=False):
        if loser.status().ok()["my_turn"]:
            loser.fire(miss).ok()
        winner.fire(shot).ok()
    resign(loser).ok()
    assert (column(arena, "tiebreak_shots")["Ada"], column(arena, "mean_shots")["Ada"]) == (
        18,
        None,
    )


def test_setting_opponent_to_self_frees_a_client_that_waits_in_both_seats(arena, players):
    ada = players[0]
    one, two = Sailor(ada, "one"), Sailor(ada, "two")
    assert [seat["id"] for seat in ada.get("/me").ok()["waiting"]] == [one.game_id, two.game_id]
    ada.patch("/me", opponent="self").ok()
    sink(one, two)
    assert one.status().ok()["game_status"] == "won"


def test_after_the_close_a_waiting_seat_gets_the_house_that_it_asked_for(arena, players):
    start(arena)
    sailor = Sailor(players[0], "bot", opponent="house:easy")
    arena.host.delete("/tournament").ok()
    assert sailor.status().ok()["my_turn"]
    assert sailor.match()["players"] == ["Ada", "house:easy"]
