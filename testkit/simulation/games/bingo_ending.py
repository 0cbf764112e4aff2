"""Marks, joins and an edit that keeps marks all race the end of a bingo."""

from functools import partial
from typing import Any

from testkit.simulation.client import Client
from testkit.simulation.report import Harm

_MARKS = 5  # of each player, along the top row
_TOO_LATE = ["game_ended", "not_found"]  # the second is for a card of the deal before


class BingoEnding:
    def __init__(self, host: Client, players: list[Client]) -> None:
        self._host, self._players = host, players
        self._url = ""
        self._tries = 0
        self._announced: list[tuple[str, int, int]] = []

    def play(self) -> None:
        host, (latecomer, *others) = self._host, self._players
        game = host.insist("POST /api/games", {"name": "Close", "words": ["a", "b"]}).json
        self._url = f"/api/games/{game['gameID']}"
        end_at = host.cloud.random.randint(len(others), len(others) * (_MARKS - 1))
        host.cloud.scheduler.together(
            [
                *(partial(self._mark, player) for player in others),
                partial(self._join_late, latecomer, end_at),
                partial(self._edit, host.cloud.random.randint(1, end_at)),
                partial(self._end, end_at),
            ]
        )
        for player in self._players:
            self._join(player)

    def audit(self) -> None:
        host = self._host
        game, bingos = host.get(self._url), host.get(f"{self._url}/bingos")
        host.expect(game["status"] == "ended", Harm.LOST, "the end of the game")
        scores, announced = _scores(game), self._announced
        host.expect(scores == announced, Harm.CHANGED, f"{announced} became {scores}")
        counted = sum(bingo_score for *_, bingo_score in announced)
        host.expect(len(bingos) == counted, Harm.CHANGED, f"{counted} bingos became {len(bingos)}")

    def _join(self, player: Client) -> str | None:
        reply = player.insist(f"PUT {self._url}/players", may_refuse=["game_ended"])
        return reply.json["cardID"] if reply.done else None

    def _mark(self, player: Client) -> None:
        card_id = None
        for cell in range(_MARKS):
            self._tries += 1
            if card_id := card_id or self._join(player):
                reply = player.call(f"PUT /api/card/{card_id}/{cell}/mark", may_refuse=_TOO_LATE)
                if reply.verdict == "refused":
                    card_id = None

    def _join_late(self, player: Client, tries: int) -> None:
        self._wait_for(tries)
        self._join(player)

    def _edit(self, tries: int) -> None:
        self._wait_for(tries)
        edit = {"words": ["a"], "keepMarks": True}
        self._host.insist(f"PUT {self._url}", edit, may_refuse=["game_ended"])

    def _end(self, tries: int) -> None:
        self._wait_for(tries)
        self._announced = _scores(self._host.insist(f"POST {self._url}/end").json)

    def _wait_for(self, tries: int) -> None:
        """Faults stall players for seconds, so a fixed delay would seldom meet a mark."""
        for _ in range(10_000):
            if self._tries >= tries:
                return
            self._host.pause(0.02)


def _scores(game: Any) -> list[tuple[str, int, int]]:
    return sorted((s["name"], s["wordScore"], s["bingoScore"]) for s in game["scores"])
