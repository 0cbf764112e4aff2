"""Gives an arena a longer life.

From the first call on, whatever is written gets the new expiry. The arena's own end moves last,
once every record has it, so an extension that is left half done loses nothing that was promised.
"""

from collections.abc import Callable

from chalicelib.arenas import hosting
from chalicelib.arenas.arena import private_arena
from chalicelib.arenas.record import DAY, MAX_DAYS, ArenaRecord
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal
from chalicelib.store.transaction import Transaction
from chalicelib.store.walk import Found
from chalicelib.upkeep import jobs
from chalicelib.upkeep.export import exported
from chalicelib.upkeep.jobs import Collections, Progress

_JOB = "extension"


def begin(context: Context, days: int, also: Callable[[ArenaRecord], ArenaRecord]) -> None:
    """`also` makes the request's other changes, so that a refusal makes none of them."""

    def operation(tx: Transaction) -> None:
        before = hosting.load(tx, context.arena.id)
        after = also(before)
        if days not in (before.days, before.extending_to):
            _check(before, days, tx.now)
            after = after.but(extending_to=days)
            extended = private_arena(context.arena.id, after)
            jobs.begin(tx, Context(context.runtime, extended, context.caller), _JOB)
        if after != before:
            hosting.save(tx, context.arena.id, after, [])

    context.db.transact(operation)
    context.refresh()


def go_on(context: Context, collections: Collections) -> Progress:
    def extend(found: Found) -> None:
        # The job's own record was written with the new expiry, so it is left as it is.
        context.db.transact(lambda tx: found.records.extend(tx, found.sort))

    job = jobs.find(context, _JOB)
    # The arena is read after the job, so its expiry is the one that the job is for.
    context.refresh()
    if job is None:
        return Progress(True, 0)
    job = jobs.advance(context, _JOB, job, exported(collections), extend)
    if not job.has_walked:
        return jobs.unfinished(context, job)

    def finish(tx: Transaction) -> bool:
        if not jobs.end(tx, context, _JOB, job):
            return False
        stored = hosting.load(tx, context.arena.id)
        extended = stored.but(days=stored.extending_to, ends=stored.latest_end, extending_to=0)
        hosting.save(tx, context.arena.id, extended, [])
        hosting.list_until_end(context.db, tx, context.arena.id, extended)
        return True

    is_done = context.db.transact(finish)
    context.refresh()
    return Progress(is_done, job.records_done)


def _check(stored: ArenaRecord, days: int, now: float) -> None:
    if days < (least := max(stored.days, stored.extending_to)):
        raise Refusal(f"days cannot be lowered from {least}; delete the arena when you are done")
    if days > (most := int(now - stored.created) // DAY + MAX_DAYS):
        raise Refusal(
            f"days counts from the arena's creation, and may reach {MAX_DAYS} days ahead: "
            f"today it can be {most} at most"
        )
