"""The fault simulation, briefly; and that it notices when a safeguard is taken away."""

import os
import re
import subprocess
import sys
from functools import partial

import pytest

from chalicelib.contests.runs import run as run_rules
from chalicelib.contests.runs.statistics import Sums
from chalicelib.contests.tournaments import results, standings_service
from chalicelib.store import stream
from chalicelib.store.collection import Records
from chalicelib.store.database import Database
from chalicelib.store.dynamo import DynamoStore
from chalicelib.store.transaction import Transaction
from testkit.simulation.__main__ import main
from testkit.simulation.episodes import GAMES, SCENARIOS, episodes_of, simulate
from testkit.simulation.report import Fault, Harm
from tests.support.server import ROOT

COMMAND = [sys.executable, "-m", "testkit.simulation", "--operations", "1", "--seed", "1"]


@pytest.fixture(scope="module")
def report():
    return simulate(episodes_of(1), operations=1)


def expect_harms(*wanted):
    """Play the games in `wanted` until each has come to its harm, in a few episodes at most."""
    unseen, episodes = set(wanted), episodes_of(1)
    for _ in range(5):
        games = sorted({game for game, _ in unseen})
        violations = simulate(episodes, operations=1, games=games).violations
        unseen -= {(found.subject.split()[1], found.harm) for found in violations}
        if not unseen:
            return
    pytest.fail(f"the simulation did not notice {unseen}")


def test_every_game_survives_every_fault(report):
    assert report.violations == []
    assert report.operations.keys() == set(SCENARIOS)
    assert report.faults.keys() == set(Fault)
    assert report.run_games > 0
    assert min(report.lost_races, report.unavailable, report.results, report.listeners) > 0


def test_a_seed_gives_the_same_run_in_another_process(report):
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    run = subprocess.run(COMMAND, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, f"{report}\n"), run.stderr


def test_without_the_write_id_check_moves_apply_twice(monkeypatch):
    monkeypatch.setattr(Database, "_landed", lambda *_: False)
    # Bingo's moves are all safe to repeat.
    expect_harms(*((game, Harm.EXTRA) for game in GAMES if game != "bingo"))


def test_without_the_version_condition_moves_are_lost_and_seats_shared(monkeypatch):
    monkeypatch.setattr(DynamoStore, "_condition", lambda *_: None)
    seats = [(game, Harm.SEAT) for game in ("battleship", "critters", "bingo")]
    expect_harms(*((game, Harm.LOST) for game in GAMES), *seats)


@pytest.mark.parametrize("counter", [standings_service, results])
def test_a_result_counted_twice_is_noticed(monkeypatch, counter):
    once = counter.record
    monkeypatch.setattr(counter, "record", lambda *given: (once(*given), once(*given)))
    expect_harms(("critters", Harm.RESULT))


def test_a_courier_that_drops_notices_is_noticed(monkeypatch):
    every = stream.notices_in
    monkeypatch.setattr(stream, "notices_in", lambda event: list(every(event))[1:])
    expect_harms(*((game, Harm.LISTENER) for game in ("critters", "bingo", "robots")))


def test_a_violation_fails_the_command(monkeypatch, capsys):
    monkeypatch.setattr(Database, "_landed", lambda *_: False)
    monkeypatch.setattr(sys, "argv", ["simulation", "--operations", "300"])
    only_minesweeper = partial(simulate, games=["minesweeper"])
    monkeypatch.setattr("testkit.simulation.__main__.simulate", only_minesweeper)
    with pytest.raises(SystemExit) as stopped:
        main()
    assert stopped.value.code == 1
    assert f"minesweeper: {Harm.EXTRA}" in capsys.readouterr().out


def test_without_conditions_on_reads_an_ended_bingo_changes(monkeypatch):
    monkeypatch.setattr(Transaction, "require_unchanged", Transaction.get)
    expect_harms(("bingo-ending", Harm.CHANGED))


def test_if_each_record_has_its_own_expiry_games_are_split(monkeypatch):
    monkeypatch.setattr(Records, "_expiry", lambda self, tx, *_: self.scope.expiry(tx.now))
    monkeypatch.setattr(Transaction, "extend", lambda *_: None)
    monkeypatch.setattr(Transaction, "extend_all", lambda *_: None)
    expect_harms(("retention", Harm.SPLIT))


def test_without_the_version_condition_runs_lose_steps_and_spend_attempts(monkeypatch):
    monkeypatch.setattr(DynamoStore, "_condition", lambda *_: None)
    expect_harms(("runs", Harm.LOST), ("runs", Harm.ATTEMPT))


def test_without_its_number_a_step_applies_twice(monkeypatch):
    monkeypatch.setattr(run_rules, "is_repeat", lambda run, _: run.finished is not None)
    # This lets a stale step through even when one of its games has ended.
    check = run_rules._check_moves

    def check_those_in_play(run, solo, moves):
        in_play = [move for move in moves if move.n in {board.n for board in run.boards}]
        return check(run, solo, in_play) if in_play else {}

    monkeypatch.setattr(run_rules, "_check_moves", check_those_in_play)
    expect_harms(("runs", Harm.EXTRA))


def test_if_filing_is_a_commit_of_its_own_the_wrong_games_are_filed(monkeypatch):
    commits = Transaction.commits

    def filing_first(tx):
        for writes in commits(tx):
            filing = [w for w in writes if re.search("runs/(games|scores)", w.key.partition)]
            yield from filter(None, (filing, [w for w in writes if w not in filing]))

    monkeypatch.setattr(Transaction, "commits", filing_first)
    expect_harms(("runs", Harm.RESULT))


def test_a_runs_game_counted_twice_is_noticed(monkeypatch):
    once = Sums.adding

    def first_twice(sums, scores):
        scores = list(scores)
        return once(sums, scores + scores[:1])

    monkeypatch.setattr(Sums, "adding", first_twice)
    expect_harms(("runs", Harm.RESULT))
