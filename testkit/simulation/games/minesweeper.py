"""Three tabs toggle flags on one board. A toggle that applies twice undoes itself."""

from functools import partial

from testkit.simulation.client import Client, Verdict
from testkit.simulation.report import Harm

_GAMES = "/minesweeper/users/{}/games"
_SIDE, _TABS, _TOGGLES = 4, 3, 8


class Minesweeper:
    def __init__(self, host: Client, players: list[Client]) -> None:
        self._player = players[0]
        self._games = _GAMES.format(self._player.name)
        self._creations: list[Verdict] = []
        self._ids: list[int] = []
        self._flagged = {(row, column): False for row in range(_TABS) for column in range(_SIDE)}

    def play(self) -> None:
        together = self._player.cloud.scheduler.together
        together([self._create] * _TABS)
        together(partial(self._toggle_flags, row) for row in range(_TABS))

    def audit(self) -> None:
        player = self._player
        games = {game["game_id"]: game for game in player.get(self._games)["games"]}
        player.expect_count(len(games), self._creations, "games created")
        player.expect(games.keys() >= set(self._ids), Harm.LOST, "a game is not listed")
        for (row, column), flagged in self._flagged.items():
            found = bool(games[self._ids[0]]["board"][row][column]["flag"])
            player.expect(found == flagged, Harm.LOST, f"the flag at {row}, {column}")

    def _create(self) -> None:
        shape = {"rows": _SIDE, "columns": _SIDE, "mines": 3}
        while not (reply := self._player.call(f"POST {self._games}", shape)).done:
            self._creations.append(reply.verdict)
        self._creations.append(reply.verdict)
        self._ids.append(reply.json["game_id"])

    def _toggle_flags(self, row: int) -> None:
        """Each tab has a row to itself, so it knows what every reply must show there."""
        player, flag = self._player, f"POST {self._games}/{self._ids[0]}/flag"
        for _ in range(_TOGGLES):
            known = [column for column in range(_SIDE) if (row, column) in self._flagged]
            if not known:
                return
            column = player.cloud.random.choice(known)
            reply = player.call(flag, {"row": row, "column": column, "flag": "red_flag"})
            if not reply.done:
                del self._flagged[row, column]  # either state is now right
                continue
            self._flagged[row, column] ^= True
            for other in known:
                found = bool(reply.json["board"][row][other]["flag"])
                harm = Harm.EXTRA if other == column else Harm.LOST
                player.expect(found == self._flagged[row, other], harm, f"flag {row}, {other}")
                self._flagged[row, other] = found  # so that one fault is reported once
            player.pause(0.1)
