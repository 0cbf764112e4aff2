"""How the games differ inside a private arena."""

import pytest

from tests.support.fleets import BOARD, BURROWS, Critter, Sailor, sink


def test_minesweeper_is_fair_and_belongs_to_the_key_whatever_the_path_says(arena, players):
    game = players[0].post("/minesweeper/users/Bob/games", rows=3, columns=3, mines=9).ok(201)
    assert not any(cell["has_mine"] for row in game["board"] for cell in row)
    assert arena.watcher.get("/minesweeper/users/ada/games").ok()["games"] == [game]
    assert arena.watcher.get("/minesweeper/users/Bob/games").status == 404


def test_two_players_may_send_the_same_user(players):
    first, second = Sailor(players[0], "bot"), Sailor(players[1], "bot")
    assert first.match()["players"] == ["Ada", "Bob"]
    assert [sailor.status().ok()["my_turn"] for sailor in (first, second)] == [True, False]


def test_a_players_own_bots_meet_only_on_request(arena, players):
    ada = players[0]
    assert Sailor(ada, "one").game_id != Sailor(ada, "two").game_id
    assert ada.patch("/me", opponent="self").ok()["opponent"] == "self"
    sink(Sailor(ada, "one"), Sailor(ada, "two"))
    assert Sailor(players[1], "bot").match()["status"] == "waiting"
    assert arena.standings() == []


def test_one_player_cannot_fill_the_lobby(players):
    for number in range(8):
        Sailor(players[0], f"bot {number}")
    refused = players[0].post("/games/join", user="ninth", board=BOARD)
    assert refused.refusal == (409, "too_many_seats")


def test_a_restarted_bot_frees_its_opponent_at_once(arena, players):
    crashed, other = Sailor(players[0], "bot"), Sailor(players[1], "bot")
    assert Sailor(players[0], "bot").game_id != crashed.game_id
    assert other.status().ok()["game_status"] == "won"
    assert other.match()["reason"] == "resigned"
    assert arena.standings() == [("Bob", 1, 1, None), ("Ada", 1, 0, None)]


def test_nobody_is_paired_with_a_removed_player(arena, players):
    Sailor(players[0], "bot")
    arena.host.delete("/players/Ada").ok()
    assert Sailor(players[1], "bot").match()["players"] == ["Bob"]


def test_critters_has_many_tables_and_a_uuid_keeps_its_seat(players):
    critters = [Critter(player, uuid="same") for player in players]
    assert [critter.animal for critter in critters] == ["fox", "badger"] * 2
    assert critters[2].match()["players"] == ["Cy", "Di"]
    assert Critter(players[0], uuid="same").match_url == critters[0].match_url


def test_a_documented_critters_client_plays_itself_with_one_key(players):
    players[0].patch("/me", opponent="self").ok()
    fox, badger = Critter(players[0]).ready(), Critter(players[0]).ready()
    assert fox.match()["players"] == ["Ada", "Ada"]
    assert badger.shoot([0, 0]).ok()["result"] == "hit"


@pytest.mark.parametrize(
    ("fox_misses", "badger_misses", "winner"),
    [(2, 1, "badger"), (1, 1, "fox"), (0, 3, "fox")],
    ids=["the slower side used fewer", "a tie goes to the earlier", "the slower side ran out"],
)
def test_fair_critters_counts_shots_not_speed(arena, players, fox_misses, badger_misses, winner):
    fox, badger = Critter(players[0]).ready(), Critter(players[1]).ready()
    for shot in [[7, 7]] * fox_misses + BURROWS + [[7, 7]] * 3:
        assert "winner" not in fox.shoot(shot).ok()
    replies = (badger.shoot(shot).ok() for shot in [[7, 7]] * badger_misses + BURROWS)
    assert next(reply["winner"] for reply in replies if "winner" in reply) == winner
    assert fox.match()["reason"] == "fewest_shots"
    name, shots = ("Ada", fox_misses) if winner == "fox" else ("Bob", badger_misses)
    assert arena.standings("critters")[0] == (name, 1, 1, 15 + shots)


def test_without_fair_the_first_to_finish_wins_critters(arena, players):
    arena.host.patch("/settings", fair=False).ok()
    fox, _ = Critter(players[0]).ready(), Critter(players[1]).ready()
    assert fox.hit_all()["winner"] == "fox"
