"""Deletes a challenge with its runs, a bounded part at each call."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from chalicelib.arenas import keys
from chalicelib.arenas.visit import Context
from chalicelib.contests.runs import records
from chalicelib.contests.runs.records import BATCHES, CHALLENGES, ENTRIES, RUNS, SHEETS
from chalicelib.contests.runs.repository import no_such_challenge
from chalicelib.store.collection import DELETES_A_COMMIT, Records
from chalicelib.store.transaction import Transaction

_MOST_STEPS = 200


def delete(context: Context, challenge_id: str) -> bool:
    """Whether all of it has gone. It is hidden from the first call on, with all its runs."""
    stored = CHALLENGES.of(context.arena, challenge_id)

    def hide(tx: Transaction) -> None:
        challenge = stored.get(tx) if keys.is_id(challenge_id) else None
        if challenge is None:
            raise no_such_challenge()
        stored.put(tx, challenge.but(deleted=True))

    context.db.transact(hide)
    if len(list(islice(_steps(context, challenge_id), _MOST_STEPS))) == _MOST_STEPS:
        return False
    context.db.transact(stored.delete)
    return True


def _steps(context: Context, challenge_id: str) -> Iterator[None]:
    """A run goes after its parts, so that a later call can still find whatever is left."""
    arena = context.arena
    listings = records.listings(arena, challenge=challenge_id, player=None)
    for _, listing in listings.scan(context.db, None, DELETES_A_COMMIT):
        if listing:
            yield from _empty(context, BATCHES.of(arena, listing.id))
            yield from _empty(context, SHEETS.of(arena, listing.id))
            context.db.transact(RUNS.of(arena, listing.id).delete)
        yield
    yield from _empty(context, ENTRIES.of(arena, challenge_id))


def _empty(context: Context, stored: Records[Any]) -> Iterator[None]:
    while True:
        deleted = context.db.transact(partial(stored.delete_some, context.db))
        yield
        if not deleted.has_more:
            return
