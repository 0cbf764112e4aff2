"""Holds each run to a share of the table's capacity, so that a class cannot stall other arenas."""

import math

from chalicelib.arenas.arena import Arena
from chalicelib.contests.runs.ended_games import stored_bytes
from chalicelib.contests.runs.run import Run
from chalicelib.errors import Refusal

# These are write units a second.
ARENA_SHARE = 1200
MOST_FOR_A_RUN = 60

BURST_SECONDS = 2  # A run may get this far ahead, as `Retry-After` counts only whole seconds.
_UNIT_BYTES = 1024
_OTHER_FIELDS_BYTES = 400


def check(run: Run, now: float) -> None:
    if run.paced_until - now > BURST_SECONDS:
        wait = {"Retry-After": str(math.ceil(run.paced_until - now - BURST_SECONDS))}
        message = "this run is ahead of its share of the table; send the same step again shortly"
        raise Refusal(message, "slow_down", 429, headers=wait)


def after_step(run: Run, arena: Arena, now: float) -> Run:
    size = stored_bytes([*run.boards, *(game.board for game in run.unfiled)])
    units = math.ceil((size + _OTHER_FIELDS_BYTES) / _UNIT_BYTES)
    share = min(ARENA_SHARE / max(len(arena.member_ids), 1), MOST_FOR_A_RUN)
    return run.but(paced_until=max(run.paced_until, now) + units / share)
