"""Deletes a room with its past games, a bounded part at each call."""

from chalicelib import names
from chalicelib.arenas import moderation
from chalicelib.arenas.visit import Context
from chalicelib.games.robots import room as rooms
from chalicelib.games.robots.records import PAST_GAMES, ROOMS
from chalicelib.games.robots.repository import TOPIC, RoomRepository
from chalicelib.live import audience
from chalicelib.live.notices import Channel
from chalicelib.store.transaction import Transaction

MOST_COMMITS = 20


def delete(context: Context, name: str) -> bool:
    """Whether all of it has gone. The room is emptied first, and its record goes last."""
    arena, room_id = context.arena, names.fold(name)
    record = ROOMS.of(arena, room_id)

    def empty(tx: Transaction) -> None:
        stored = RoomRepository(tx, arena, name)
        room = record.get(tx) or stored.room
        moderation.check_may_delete(context, room.creator)
        if not room.deleted:
            # The sockets are named, so that a late notice closes none of a new room's.
            listeners = audience.listeners(context.db, Channel(arena.id, TOPIC, room_id))
            stored.save(rooms.emptied(room, tuple(listener.id for listener in listeners)))

    def delete_more(tx: Transaction) -> bool:
        # Another call may have finished, and a new room may have taken the name since.
        room = tx.require_unchanged(record.slot())
        if room is None or not room.deleted:
            return False
        if PAST_GAMES.of(arena, room_id).delete_some(context.db, tx).has_more:
            return True
        record.delete(tx)
        return False

    context.db.transact(empty)
    return not all(context.db.transact(delete_more) for _ in range(MOST_COMMITS))
