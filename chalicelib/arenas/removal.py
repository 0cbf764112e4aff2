"""Removing a player, together with whatever each game has to do about it."""

from collections.abc import Callable, Sequence

from chalicelib.arenas import hosting
from chalicelib.arenas.arena import private_arena
from chalicelib.arenas.host_routes import OnePlayer
from chalicelib.arenas.views import Removed
from chalicelib.arenas.visit import Context, Visit
from chalicelib.http.routes import Access, Mount, Routes
from chalicelib.live.notices import keys_withdrawn
from chalicelib.store.transaction import Transaction

# A game's part in the commit. It gets the arena as that will be, and the id of the player.
OnRemoval = Callable[[Transaction, Context, str], None]


def routes(steps: Sequence[OnRemoval]) -> Routes:
    group = Routes("Arenas", mount=Mount.ARENA)

    @group.add("DELETE /players/{name}", Access.HOST)
    def remove_player(visit: Visit, params: OnePlayer) -> Removed:
        """Remove a player. Their key stops working, and they leave the standings."""

        def operation(tx: Transaction) -> None:
            before = hosting.load(tx, visit.arena.id)
            leaver, after = before.member_named(params.name), before.without(params.name)
            hosting.save(tx, visit.arena.id, after, [keys_withdrawn(visit.arena.id, leaver.id)])
            without = Context(visit.runtime, private_arena(visit.arena.id, after), visit.caller)
            for step in steps:
                step(tx, without, leaver.id)

        visit.db.transact(operation)
        visit.refresh()
        return Removed()

    return group
