"""Holds each run to a share of the table's capacity, so that a class cannot stall other arenas."""

import math

from chalicelib.arenas.arena import Arena
from chalicelib.contests.runs import ended_games
from chalicelib.contests.runs.run import Run
from chalicelib.errors import Refusal
from chalicelib.store import codec

# These are write units a second.
ARENA_SHARE = 1200
MOST_FOR_A_RUN = 60

BURST_SECONDS = 1  # A run may get this far ahead, as `Retry-After` counts only whole seconds.
_UNIT_BYTES = 1024
_KEY_AND_WRITE_IDS_BYTES = 250
_SHEET_UNITS = 2


def check(run: Run, now: float) -> None:
    if run.paced_until - now > BURST_SECONDS:
        wait = {"Retry-After": str(math.ceil(run.paced_until - now - BURST_SECONDS))}
        message = "this run is ahead of its share of the table; send the same step again shortly"
        raise Refusal(message, "slow_down", 429, headers=wait)


def after_step(run: Run, arena: Arena, now: float) -> Run:
    share = min(ARENA_SHARE / max(len(arena.member_ids), 1), MOST_FOR_A_RUN)
    return run.but(paced_until=max(run.paced_until, now) + write_units(run) / share)


def write_units(run: Run) -> int:
    """What saving the run will take. `benchmarks.run_costs` checks this against counted units."""
    if not ended_games.is_due(run):
        return _units(len(codec.encode(run)))
    batch, rest = len(codec.encode(run.unfiled)), len(codec.encode(run.but(unfiled=())))
    # A write is billed for the record that it replaces, if that is larger, and a transaction twice.
    replaced = rest + min(batch, ended_games.BATCH_BYTES)
    return 2 * (_units(replaced) + _units(batch) + _SHEET_UNITS * ended_games.sheets_touched(run))


def _units(body_bytes: int) -> int:
    return math.ceil((body_bytes + _KEY_AND_WRITE_IDS_BYTES) / _UNIT_BYTES)
