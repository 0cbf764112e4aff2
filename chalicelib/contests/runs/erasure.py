"""An erased player's runs, and their entries in challenges, are deleted."""

from typing import Any

from chalicelib.arenas.erasure import Erasers, Erasure
from chalicelib.contests.runs.challenge import Entry
from chalicelib.contests.runs.records import BATCHES, ENTRIES, RUNS, SHEETS


def _from_run(erasure: Erasure[Any], _: object) -> None:
    """This is for a run and for its parts, which all have the run's id as their owner."""
    run = RUNS.of(erasure.context.arena, erasure.records.owner).get(erasure.tx)
    if run and run.player == erasure.player:
        erasure.delete()


def _from_entry(erasure: Erasure[Entry], _: Entry) -> None:
    if erasure.sort == erasure.player:
        erasure.delete()


erasers: Erasers = {RUNS: _from_run, BATCHES: _from_run, SHEETS: _from_run, ENTRIES: _from_entry}
