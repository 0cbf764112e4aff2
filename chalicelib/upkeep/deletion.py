"""Deletes an arena, and erases its records."""

from contextlib import suppress
from functools import partial

from chalicelib.arenas import hosting, record
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal
from chalicelib.live import audience
from chalicelib.store.transaction import Transaction
from chalicelib.store.walk import Found
from chalicelib.upkeep import jobs
from chalicelib.upkeep.jobs import Collections, Job, Progress

_JOB = "deletion"


def delete(context: Context, collections: Collections) -> None:
    """Make the arena unreachable, and erase what one request has time for."""
    hosting.delete(context)
    # The records of sockets stay for now, as the courier needs them to close those sockets.
    lasting = [each for each in collections if each not in audience.collections]
    jobs.take_steps(context, Job(0), lasting, partial(_erase, context))


def erase(context: Context, collections: Collections) -> Progress:
    """The arena's own record goes last, as it is what lets the host call again."""
    assert context.arena.record is not None
    stored = context.arena.record
    with suppress(Refusal):  # It may have been deleted already.
        hosting.delete(context)

    def begin(tx: Transaction) -> None:
        if jobs.JOBS.of(context.arena).get(tx, _JOB) is None:
            jobs.begin(tx, context, _JOB)

    context.db.transact(begin)
    job = jobs.find(context, _JOB)
    if job is None:
        return Progress(True, 0)
    job = jobs.advance(context, _JOB, job, collections, partial(_erase, context))
    if not job.has_walked:
        return jobs.unfinished(context, job)
    if not context.db.store.purge(context.db.clock()):
        return Progress(False, job.records_done, wait=1)

    def finish(tx: Transaction) -> None:
        jobs.JOBS.of(context.arena).delete(tx, _JOB)
        tx.delete(record.slot(context.arena.id))
        tx.delete(hosting.directory_slot(context.db, context.arena.id, stored))

    context.db.transact(finish)
    return Progress(True, job.records_done)


def _erase(context: Context, found: Found) -> None:
    collection = found.records.collection
    if collection is not record.COLLECTION and (collection, found.sort) != (jobs.JOBS, _JOB):
        context.db.transact(lambda tx: found.records.delete(tx, found.sort))
