"""Several copies of one bot start a run together, and race to play its every step.

In the private arena the run is an attempt at a challenge.
"""

from collections import defaultdict
from statistics import fmean
from typing import Any

from testkit.simulation.client import Client, Verdict
from testkit.simulation.report import Harm

_COPIES = 3
_GAMES, _WINDOW = 60, 20  # That is enough to fill two batches of ended games.
_CELLS_A_MOVE = (20, 60)
_MOST_REQUESTS = 200

Cells = list[list[int]]


class Runs:
    def __init__(self, host: Client, players: list[Client]) -> None:
        self._host, self._player = host, players[0]
        self._challenge = self._url = ""
        self._starts: list[Verdict] = []
        self._started: list[Any] = []
        self._shown: dict[int, Any] = {}  # by step
        # For each game and step, these are the moves sent. Exactly one of them must be played.
        self._sent: dict[int, dict[int, list[Cells]]] = defaultdict(lambda: defaultdict(list))

    def play(self) -> None:
        together = self._host.cloud.scheduler.together
        if self._host.arena:
            challenge = {"name": "Test", "game": "battleship", "games": _GAMES, "attempts": _COPIES}
            self._challenge = self._host.insist("POST /challenges", challenge).json["id"]
            together([self._start_attempt] * _COPIES)
        else:
            self._start_plain_run()
        self._url = f"/runs/{self._started[0]['id']}"
        together([self._play_steps] * _COPIES)

    def audit(self) -> None:
        player = self._player
        run, runs = player.get(self._url), player.get("/runs")
        self._note(run)
        if self._challenge:
            self._audit_attempt(run, runs)
        else:
            player.expect_count(len(runs), self._starts, "runs started")
        self._audit_scores(run)
        for n in range(_GAMES):
            game = player.insist(f"GET {self._url}/games/{n}", may_refuse=["not_found"])
            player.expect(game.done, Harm.RESULT, f"game {n} was not filed")
            if game.done:
                self._audit_moves(n, game.json["moves"])

    def _start_attempt(self) -> None:
        start = f"POST /challenges/{self._challenge}/runs"
        self._started.append(self._player.insist(start, {"window": _WINDOW}).json)

    def _start_plain_run(self) -> None:
        new = {"game": "battleship", "games": _GAMES, "window": _WINDOW}
        while not (reply := self._player.call("POST /runs", new)).done:
            self._starts.append(reply.verdict)
        self._starts.append(reply.verdict)
        self._started.append(reply.json)

    def _play_steps(self) -> None:
        player, run = self._player, self._started[0]
        for _ in range(_MOST_REQUESTS):
            if run["status"] == "finished":
                return
            number = run["step"]
            step = {"step": number, "moves": [self._move(number, board) for board in run["boards"]]}
            reply = player.insist(f"POST {self._url}/moves", step, may_refuse=["wrong_step"])
            run = reply.json if reply.done else player.get(self._url)
            player.expect(run["step"] > number, Harm.LOST, f"step {number} left the run behind")
            self._note(run)

    def _move(self, step: int, board: Any) -> dict[str, Any]:
        random = self._player.cloud.random
        untried = [
            [row, column]
            for row, marks in enumerate(board["grid"])
            for column, mark in enumerate(marks)
            if mark == "."
        ]
        cells = random.sample(untried, min(random.randint(*_CELLS_A_MOVE), len(untried)))
        self._sent[board["n"]][step].append(cells)
        return {"n": board["n"], "cells": cells}

    def _note(self, run: Any) -> None:
        first = self._shown.setdefault(run["step"], run)
        self._player.expect(run == first, Harm.LOST, f"step {run['step']} had two outcomes")

    def _audit_attempt(self, run: Any, runs: list[Any]) -> None:
        host, results = self._host, f"/challenges/{self._challenge}/results"
        (row,) = (row for row in host.get(results) if row["name"] == self._player.name)
        ids = {each["id"] for each in (*self._started, *runs)}
        detail = f"{len(ids)} runs and {row['attempts']} attempts"
        host.expect((len(ids), row["attempts"]) == (1, 1), Harm.ATTEMPT, detail)
        graded = (row["played"], row["mean"]) == (_GAMES, run["summary"]["mean"])
        host.expect(graded, Harm.RESULT, f"the results give {row}")

    def _audit_scores(self, run: Any) -> None:
        """Each game ended once, and the replies, the filed games and the summary all agree."""
        player = self._player
        told = sorted((e["n"], e["score"]) for each in self._shown.values() for e in each["ended"])
        filed = [(game["n"], game["score"]) for game in player.get(f"{self._url}/games")]
        player.expect([n for n, _ in told] == list(range(_GAMES)), Harm.RESULT, f"ended: {told}")
        player.expect(filed == told, Harm.RESULT, f"told or filed only: {set(told) ^ set(filed)}")
        mean = fmean(score for _, score in filed)
        agrees = run["played"] == _GAMES and abs(run["summary"]["mean"] - mean) < 1e-3
        player.expect(agrees, Harm.RESULT, f"{run['summary']} for games whose mean is {mean}")
        player.cloud.report.run_games += len(filed)

    def _audit_moves(self, n: int, played: Cells) -> None:
        """The game's shots are one move from each of its steps, of which the last may be cut."""
        expect = self._player.expect
        expect(len(set(map(tuple, played))) == len(played), Harm.EXTRA, f"game {n} repeats a shot")
        for step, moves in sorted(self._sent[n].items()):
            fitting = [m for m in moves if played and m[: len(played)] == played[: len(m)]]
            if not fitting:
                expect(False, Harm.LOST, f"game {n} lacks step {step}")
                return
            played = played[max(map(len, fitting)) :]
        expect(not played, Harm.EXTRA, f"game {n} has shots beyond its steps")
