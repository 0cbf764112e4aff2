"""Removing a player, together with whatever each game has to do about it."""

from collections.abc import Callable, Sequence

from chalicelib.arenas import hosting
from chalicelib.arenas.arena import private_arena
from chalicelib.arenas.visit import Context
from chalicelib.live.notices import keys_withdrawn
from chalicelib.store.transaction import Transaction

# A game's part in the commit. It gets the arena as that will be, and the id of the player.
OnRemoval = Callable[[Transaction, Context, str], None]


def operation(
    context: Context, name: str, steps: Sequence[OnRemoval]
) -> Callable[[Transaction], None]:
    def remove(tx: Transaction) -> None:
        arena_id = context.arena.id
        before = hosting.load(tx, arena_id)
        leaver, after = before.member_named(name), before.without(name)
        hosting.save(tx, arena_id, after, [keys_withdrawn(arena_id, leaver.id)])
        without = Context(context.runtime, private_arena(arena_id, after), context.caller)
        for step in steps:
            step(tx, without, leaver.id)

    return remove
