"""Takes a player's name out of every record of an arena."""

from collections.abc import Callable
from functools import partial

from chalicelib import names
from chalicelib.arenas import hosting, keys, public_players
from chalicelib.arenas.erasure import Erasers, Erasure
from chalicelib.arenas.record import MAX_PLAYERS
from chalicelib.arenas.visit import Context
from chalicelib.errors import excerpt, not_found
from chalicelib.live import audience
from chalicelib.store.transaction import Transaction
from chalicelib.store.walk import Found
from chalicelib.upkeep import jobs
from chalicelib.upkeep.jobs import Collections, Job, Progress


def begin(context: Context, name: str, remove: Callable[[Transaction], None]) -> None:
    """A player who is present is removed in the same commit, and their erasure starts over."""
    player, alias = names.fold(name), f"Anonymous {keys.new_id(6)}"

    def operation(tx: Transaction) -> None:
        earlier = jobs.JOBS.of(context.arena).get(tx, _job_name(player))
        is_begun = earlier is not None
        if not context.arena.is_private:
            is_present = public_players.forget(tx, context, name)
        else:
            arena = hosting.load(tx, context.arena.id)
            if is_present := arena.member(player) is not None:
                remove(tx)
            # A full list of removed players may have forgotten this one.
            elif not (is_begun or player in arena.removed or len(arena.removed) == MAX_PLAYERS):
                raise not_found(f"this arena has no player called {excerpt(name)}, and had none")
        if is_present or not is_begun:
            # A match that has the alias already must agree with a tournament that has yet to.
            same = earlier.alias if earlier and not earlier.has_walked else alias
            jobs.begin(tx, context, _job_name(player), same)

    context.db.transact(operation)
    context.refresh()


def go_on(context: Context, name: str, collections: Collections, erasers: Erasers) -> Progress:
    player = names.fold(name)
    job_name = _job_name(player)
    job = jobs.find(context, job_name)
    if job is None:
        return Progress(True, 0)
    erasers = {**erasers, jobs.JOBS: _from_other_job, audience.GROUPS: _from_sockets}
    visit = partial(_erase, context, player, job.alias, erasers)
    job = jobs.advance(context, job_name, job, collections, visit)
    if not job.has_walked:
        return jobs.unfinished(context, job)
    if context.arena.is_private:
        # Until now this entry has kept anyone else from joining under the name.
        alias_id = names.fold(job.alias)
        hosting.amend(context, lambda arena: arena.with_removed_as(player, alias_id))
    if not context.db.store.purge(context.db.clock()):
        return Progress(False, job.records_done, wait=1)
    is_done = context.db.transact(lambda tx: jobs.end(tx, context, job_name, job))
    return Progress(is_done, job.records_done)


def _erase(context: Context, player: str, alias: str, erasers: Erasers, found: Found) -> None:
    records, sort = found.records, found.sort

    def operation(tx: Transaction) -> None:
        if (value := records.get(tx, sort)) is not None:
            erasers[records.collection](Erasure(tx, context, player, alias, records, sort), value)

    if records.collection in erasers:
        context.db.transact(operation)
        # The notices of a record's last change stay on it, and they may name anyone.
        context.db.transact(lambda tx: tx.drop_notices(records.slot(sort)))


def _from_other_job(erasure: Erasure[Job], job: Job) -> None:
    """A position is made of sort keys, and some of those are players' ids."""
    is_own = erasure.sort == _job_name(erasure.player)
    if not is_own and any(erasure.player in level.sort for level in job.position):
        erasure.replace(job.but(position=()))


def _from_sockets(erasure: Erasure[audience.ListenerGroup], group: audience.ListenerGroup) -> None:
    """Their sockets were closed when they were removed, but a disconnect can go unreported."""
    if any(listener.player == erasure.player for listener in group.listeners):
        erasure.delete()


def _job_name(player: str) -> str:
    return f"erasure/{keys.digest(player)}"
