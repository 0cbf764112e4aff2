"""Public games are played for days, by handlers that disagree about the retention."""

from dataclasses import replace
from functools import partial

from testkit.simulation.client import Client
from testkit.simulation.report import Harm
from testkit.simulation.scheduler import Work

_DAY = 86_400
_BURSTS = 6
_PAUSE = 0.8 * _DAY  # within the shortest retention, so nothing that is played may lapse
# Three pauses pass without a join, which is over twice the shortest retention.
_JOINS = {0: "early", 1: "middle", _BURSTS - 1: "late"}
# A deployment's handlers have one retention, or several while a change is rolled out.
_AT_FIRST = [(30,), (30,), (0,), (1,)]
_LATER = [(1,), (1,), (1,), (1, 30), (1, 0)]
_MINESWEEPER = "/minesweeper/users/keeper/games"


class Retention:
    def __init__(self, anyone: Client) -> None:
        self._anyone, self._cloud = anyone, anyone.cloud
        self._bingo = ""
        self._cards: dict[str, str] = {}  # by name; only the first is ever marked
        self._boards: list[int] = []  # only the first is ever played

    def play(self) -> None:
        cloud = self._cloud
        for burst in range(_BURSTS):
            cloud.redeploy(cloud.random.choice(_LATER if burst else _AT_FIRST))
            cloud.network.is_faulty = True
            if burst == 0:
                self._begin()
            moves: list[Work] = [partial(self._mark, burst), self._flag]
            if name := _JOINS.get(burst):
                moves += [partial(self._join, name), self._add_board]
            cloud.scheduler.together(moves)
            cloud.network.is_faulty = False
            cloud.scheduler.sleep(_PAUSE)
            self._audit_bingo()
            self._audit_minesweeper()

    def _begin(self) -> None:
        game = self._anyone.insist("POST /api/games", {"name": "Term", "words": ["a", "b"]})
        self._bingo = game.json["gameID"]
        self._join("first")
        self._add_board()

    def _join(self, name: str) -> None:
        key = self._anyone.insist("POST /api/login", {"username": name}).json["playerID"]
        player = replace(self._anyone, key=key)
        card_id = player.insist(f"PUT /api/games/{self._bingo}/players").json["cardID"]
        player.expect(card_id not in self._cards.values(), Harm.SEAT, f"{name} got another's card")
        self._cards[name] = card_id

    def _mark(self, burst: int) -> None:
        mark = f"PUT /api/card/{self._cards['first']}/{burst}/mark"
        self._anyone.insist(mark, may_refuse=["not_found"])  # the audit reports a missing card

    def _add_board(self) -> None:
        board = self._anyone.insist(f"POST {_MINESWEEPER}", {"rows": 2, "columns": 2, "mines": 2})
        self._boards.append(board.json["game_id"])

    def _flag(self) -> None:
        flag = {"row": 0, "column": 0, "flag": "red_flag"}
        self._anyone.insist(f"POST {_MINESWEEPER}/{self._boards[0]}/flag", flag, ["not_found"])

    def _audit_bingo(self) -> None:
        anyone = self._anyone
        game = anyone.call(f"GET /api/games/{self._bingo}", may_refuse=["not_found"])
        names = sorted(score["name"] for score in game.json.get("scores", ()))
        anyone.expect(names == sorted(self._cards), Harm.SPLIT, f"the bingo's players are {names}")
        listed = [entry["gameID"] for entry in anyone.get("/api/games")]
        anyone.expect(self._bingo in listed, Harm.SPLIT, "the bingo is not listed")
        for name, card_id in self._cards.items():
            anyone.expect(self._opens(f"/api/card/{card_id}"), Harm.SPLIT, f"{name}'s card is gone")

    def _audit_minesweeper(self) -> None:
        anyone = self._anyone
        alive = {board for board in self._boards if self._opens(f"{_MINESWEEPER}/{board}")}
        anyone.expect(self._boards[0] in alive, Harm.SPLIT, "the board in play is gone")
        games = anyone.call(f"GET {_MINESWEEPER}", may_refuse=["not_found"]).json.get("games", ())
        # A creation that was repeated may have left a board whose id nobody was told.
        listed = {game["game_id"] for game in games} & set(self._boards)
        anyone.expect(listed == alive, Harm.SPLIT, f"boards {listed} are listed, and {alive} open")

    def _opens(self, path: str) -> bool:
        return self._anyone.call(f"GET {path}", may_refuse=["not_found"]).done
