"""A pass over an arena's records that takes several requests. Its place is kept in the store."""

import math
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from chalicelib import cache
from chalicelib.arenas.visit import Context
from chalicelib.store.collection import Collection
from chalicelib.store.transaction import Transaction
from chalicelib.store.walk import Found, Position, walk
from chalicelib.value import Value

Collections = Sequence[Collection[Any]]

MOST_STEPS = 400
_MOST_SECONDS = 3
# A request that is under way may still write for this long: Lambda's time-out, or a slow route.
_LONGEST_REQUEST_ON_AWS = 20
_LONGEST_LOCAL_REQUEST = 3


class Job(Value, frozen=True):
    starts: float
    position: Position = ()
    records_done: int = 0
    has_walked: bool = False
    alias: str = ""  # An erased player gets this name in the games that they shared.


class Progress(NamedTuple):
    is_done: bool
    records_done: int
    wait: int = 0  # The next call can do nothing for this many seconds.


def _from_the_start(job: Job, _exported: float, now: float) -> Job:
    """An export may hold records from before the job reached them. An erasure keeps its alias."""
    return Job(now, alias=job.alias)


JOBS = Collection("jobs", Job, found_at=("",), resumed=_from_the_start)


def begin(tx: Transaction, context: Context, name: str, alias: str = "") -> None:
    """Call this in the commit that changes the arena.

    Other processes may act on the arena as it was for some seconds more. The job starts after that,
    so that nothing which they write can slip in behind it.
    """
    on_aws = bool(context.runtime.settings.table)
    delay = cache.SECONDS + (_LONGEST_REQUEST_ON_AWS if on_aws else _LONGEST_LOCAL_REQUEST)
    JOBS.of(context.arena).put(tx, Job(tx.now + delay, alias=alias), name)


def find(context: Context, name: str) -> Job | None:
    return context.db.get(JOBS.of(context.arena).slot(name))


def advance(
    context: Context, name: str, job: Job, collections: Collections, visit: Callable[[Found], None]
) -> Job:
    """Visit some more records. A record may come again, so `visit` must be safe to repeat."""
    if job.has_walked or context.db.clock() < job.starts:
        return job
    advanced = take_steps(context, job, collections, visit)

    def save(tx: Transaction) -> Job:
        # Another request may have taken the job further, finished it or begun it again.
        if JOBS.of(context.arena).get(tx, name) != job:
            return job
        JOBS.of(context.arena).put(tx, advanced, name)
        return advanced

    return context.db.transact(save)


def take_steps(
    context: Context, job: Job, collections: Collections, visit: Callable[[Found], None]
) -> Job:
    stop_at = context.db.clock() + _MOST_SECONDS
    steps = walk(context.db, context.arena, collections, job.position)
    for position, found in islice(steps, MOST_STEPS):
        if found:
            visit(found)
        job = job.but(position=position, records_done=job.records_done + bool(found))
        if context.db.clock() > stop_at:
            break
    return job if next(steps, None) else job.but(position=(), has_walked=True)


def unfinished(context: Context, job: Job) -> Progress:
    return Progress(False, job.records_done, max(math.ceil(job.starts - context.db.clock()), 0))


def end(tx: Transaction, context: Context, name: str, job: Job) -> bool:
    """Whether this commit is the one to end the job, which may have been begun again."""
    if JOBS.of(context.arena).get(tx, name) != job:
        return False
    JOBS.of(context.arena).delete(tx, name)
    return True
