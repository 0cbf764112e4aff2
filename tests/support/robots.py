"""The API document's solution, and short ways to play Robots through any client."""

import json
from pathlib import Path
from urllib.parse import quote, urlencode

_DATA = json.loads((Path(__file__).parents[1] / "data/robot-puzzles.json").read_text())
PUZZLE = _DATA["documented_solution_puzzle"]


def movements(text, robot="Green"):
    steps = (step.split() for step in text.split(","))
    return [
        {"robot": robot, "originRow": int(row), "originColumn": int(column), "direction": way}
        for row, column, way in steps
    ]


DOCUMENTED = movements(
    "7 9 Down, 10 9 Right, 10 15 Down, 15 15 Left, 15 11 Up, 6 11 Left, 6 1 Down, 9 1 Left,"
    "9 0 Down, 11 0 Up, 5 0 Right, 5 6 Up, 0 6 Left, 0 4 Down"
)
SHORTEST = movements("7 9 Up, 0 9 Left, 0 4 Down")


class Room:
    def __init__(self, api, name="attic", **settings):
        self.api = api
        api.post("/rooms", name=name, **settings).ok(201)
        self.url = f"/rooms/{quote(name, safe='')}"

    def get(self):
        return self.api.get(self.url).ok()

    def socket(self, player):
        return player.get(self.url).ok()["socket"]

    def deal(self, by=None):
        """The creator supplies the document's puzzle, unless `by` asks for a generated one."""
        games = f"{self.url}/games"
        dealt = by.post(games) if by else self.api.post(games, puzzle=PUZZLE)
        self.game_id = dealt.ok(201)["gameId"]
        self.game = f"{self.url}/games/{self.game_id}"
        return self

    def submit(self, player, moves):
        """As the original client does: a form field of JSON, whose moves are JSON text."""
        solution = json.dumps({"moves": [json.dumps({"movement": move}) for move in moves]})
        return player.call("POST", f"{self.game}/solution", body=urlencode({"solution": solution}))

    def done(self, player, **values):
        return player.post(f"{self.game}/done", **values)

    def status(self):
        return self.api.get(f"{self.game}/status").ok()["game"]

    def scores(self):
        found = self.api.get(f"{self.game}/scores").ok()["scores"]
        return [(entry["player"], entry["score"]) for entry in found]
