"""A challenge's table, as each caller may see it."""

from collections.abc import Mapping

from chalicelib.arenas.visit import Context
from chalicelib.contests.runs import challenge as rules
from chalicelib.contests.runs import statistics
from chalicelib.contests.runs.challenge import Challenge
from chalicelib.contests.runs.challenge_service import Progress
from chalicelib.contests.runs.solo import Unit
from chalicelib.contests.runs.views import ChallengeResult


def table(
    context: Context, challenge: Challenge, unit: Unit, progress: Mapping[str, Progress]
) -> list[ChallengeResult]:
    """The finished come first, by rank; then those who are playing, and then the absent."""
    caller, arena_record = context.caller, context.arena.record
    sees_all = challenge.results == "public" or bool(caller and caller.is_host)
    estimates = {
        player: statistics.estimate(entry.outcome.sums, unit)
        for player, (entry, _) in progress.items()
        if entry.outcome
    }
    everyone, rows = list(estimates.values()), []
    for member in arena_record.members if arena_record else ():
        if not (sees_all or (caller and caller.id == member.id)):
            continue
        (entry, played), own = progress[member.id], estimates.get(member.id)
        rank, best_rank = rules.ranks(own, everyone, unit) if own and sees_all else (None, None)
        rows.append(
            ChallengeResult(
                name=member.name,
                status="finished" if own else "playing" if entry.run else "absent",
                played=played,
                mean=own.mean if own else None,
                low=own.low if own else None,
                high=own.high if own else None,
                rank=rank,
                best_rank=best_rank,
                attempts=entry.attempts,
                seconds=round(entry.outcome.seconds, 3) if entry.outcome else None,
                run=entry.run,
            )
        )
    return sorted(rows, key=lambda row: (row.rank is None, row.rank, row.run is None, row.name))
