"""Creating, changing, listing and deleting private arenas."""

from collections.abc import Callable, Iterator

from chalicelib.arenas import keys, record
from chalicelib.arenas.arena import Arena, find_arena, no_such_arena, private_arena
from chalicelib.arenas.record import ArenaRecord
from chalicelib.arenas.visit import Context
from chalicelib.live.notices import keys_withdrawn
from chalicelib.store.slots import Shelf
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value


class Entry(Value, frozen=True):
    arena_id: str


_DIRECTORY = Shelf("system/arenas", Entry)


def create(context: Context, new: ArenaRecord) -> Arena:
    arena_id = keys.new_id()

    def operation(tx: Transaction) -> None:
        tx.put(record.slot(arena_id), new, new.ends)
        tx.overwrite(_DIRECTORY.slot(f"{tx.now:020.6f}/{arena_id}"), Entry(arena_id), new.ends)

    context.db.transact(operation)
    return private_arena(arena_id, new)


def amend(context: Context, change: Callable[[ArenaRecord], ArenaRecord]) -> ArenaRecord:
    """Commit a change to the caller's arena. The sockets of any key it drops are closed."""
    slot = record.slot(context.arena.id)

    def operation(tx: Transaction) -> ArenaRecord:
        before = tx.get(slot)
        if before is None or before.deleted:
            raise no_such_arena()
        after = change(before)
        if after != before:
            withdraws = after.deleted or not before.key_digests <= after.key_digests
            tx.put(slot, after, after.ends, [keys_withdrawn(context.arena.id)] if withdraws else [])
        return after

    amended = context.db.transact(operation)
    context.runtime.cache.forget(slot.key)
    context.arena = private_arena(context.arena.id, amended)
    return amended


def current(context: Context) -> ArenaRecord:
    """The record as it is now, for replies that must show a change at once."""
    return amend(context, lambda unchanged: unchanged)


def delete(context: Context) -> None:
    """Its games become unreachable, and expire when they would have."""
    amend(context, lambda doomed: doomed.but(deleted=True, members=(), removed=()))


def newest_first(context: Context, after: str | None, batch: int) -> Iterator[tuple[str, Arena]]:
    for position, entry in context.db.each(_DIRECTORY, after, descending=True, batch=batch):
        if arena := find_arena(context.runtime, entry.arena_id):
            yield position, arena
