"""The example requests of the five API documents, sent through `chalice.test.Client`."""

import pytest

from tests.support.fleets import BOARD
from tests.support.robots import DOCUMENTED, Room

GAMES = "/minesweeper/users/bruno/games"


def test_minesweeper(direct):
    game = direct.post(GAMES, rows=2, columns=2, mines=1).ok(201)
    assert list(game) == [
        *("game_id", "rows", "columns", "mines", "start_time", "finish_time"),
        *("cells_revealed", "status", "board"),
    ]
    assert (game["status"], game["finish_time"]) == ("on_going", "0001-01-01T00:00:00Z")
    assert list(game["board"][0][0]) == ["is_revealed", "has_mine", "sourrounded_by", "flag"]
    assert direct.get("/minesweeper/games").ok() == [{"games": [game], "user_id": "bruno"}]
    url = f"{GAMES}/{game['game_id']}"
    assert direct.get(url).ok() == game
    for flag_left in ("red_flag", ""):
        flagged = direct.post(f"{url}/flag", row=1, column=0, flag="red_flag").ok()
        assert flagged["board"][1][0]["flag"] == flag_left
    assert direct.post(f"{url}/flag", row=1, column=0).ok(400)["message"] == (
        "Available flag options: [question_mark, [red_flag]"
    )
    assert direct.post(f"{url}/reveal", row=1, column=0).ok()["board"][1][0]["is_revealed"]
    assert direct.get(f"{url}/solution").text.count("*") == 1


@pytest.mark.parametrize(
    ("rows", "columns", "mines", "message"),
    [
        (2, 3, 1, "rows and columns must be equals"),
        (31, 31, 1, "columns must be greater than 0 and less or equal than 30"),
        (
            *(2, 2, 0),
            "the number of mines must be at least one, "
            "and less or equal than total of cells in the game",
        ),
    ],
)
def test_minesweeper_refusals(direct, rows, columns, mines, message):
    refusal = direct.post(GAMES, rows=rows, columns=columns, mines=mines).ok(400)
    assert refusal == {"message": message, "error": "bad_request", "status": 400}


def test_battleship(direct):
    joined = direct.post("/games/join", user="JDogg", board=BOARD).ok()
    assert list(joined) == ["game_id"]
    assert direct.post("/games/join", user="Ada", board=BOARD).ok() == joined
    status = direct.call("GET", "/games/status", {"user": "JDogg", **joined}).ok()
    assert (status["game_status"], status["my_turn"]) == ("playing", True)
    assert direct.post("/games/fire", user="JDogg", shot="E9", **joined).ok()["hit"] is False
    for shot in ("B5", "C5", "D5", "E5", "F5"):
        direct.post("/games/fire", user="Ada", shot=shot, **joined).ok()
        result = direct.post("/games/fire", user="JDogg", shot=shot, **joined).ok()
    assert result == {"hit": True, "sunk": 5}


def test_critters(direct):
    teams = [direct.get("/apis").ok() for _ in range(2)]
    positions = {
        "vertical": [[5, 1, 3], [4, 0, 0]],
        "horizontal": [[3, 2, 5], [2, 7, 0], [1, 7, 7]],
    }
    for team in teams:
        assert (team["board"], team["pieces"]) == ([8, 8], [5, 4, 3, 2, 1])
        placed = direct.post(f"/apis/{team['animal']}", animal=team["animal"], positions=positions)
        assert placed.ok() == {"result": "Success: You are ready to play!"}
    for shot, result in (([5, 3], "hit"), ([2, 7], "hit"), ([3, 1], "miss")):
        for team in teams:
            assert direct.put("/apis", animal=team["animal"], shot=shot).ok()["result"] == result


def test_bingo(direct):
    player_id = direct.post("/api/login", username="Ada").ok(201)["playerID"]
    words = [f"word {number}" for number in range(25)]
    game = direct.post("/api/games", name="Meeting", words=words).ok(201)
    url = f"/api/games/{game['gameID']}"
    card = direct.put(f"{url}/players", playerID=player_id).ok()
    assert direct.put(f"{url}/players", playerID=player_id).ok() == card
    for index in range(5):
        direct.put(f"/api/card/{card['cardID']}/{index}/mark").ok()
    assert [bingo["type"] for bingo in direct.get(f"{url}/bingos").ok()] == ["row"]
    direct.delete(f"/api/card/{card['cardID']}/0/mark").ok()
    assert direct.get(f"{url}/bingos").ok() == []


def test_robots(direct):
    player = direct.login("tibal")
    room = Room(player, duration=180).deal()
    room.submit(player, DOCUMENTED).ok(202)
    assert room.status().items() >= {"duration": 180, "status": "playing"}.items()
    assert room.scores() == [("tibal", 14)]
    assert player.post(f"{room.url}/eject").status == 200
