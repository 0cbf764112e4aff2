"""Players of the public arena. A name is enough to log in, so the id is stored to give again."""

from typing import Any

from chalicelib import names
from chalicelib.arenas import keys
from chalicelib.arenas.visit import Context
from chalicelib.store import codec
from chalicelib.store.collection import Collection
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value


class PublicPlayer(Value, frozen=True):
    name: str
    key: str


@codec.upgrader(PublicPlayer, from_format=1)
def _without_expiry(fields: list[Any]) -> list[Any]:
    return fields[:2]


_BY_NAME = Collection("player", PublicPlayer, is_index=True)
_BY_KEY = Collection(
    "key",
    PublicPlayer,
    index=lambda by_key, player: {
        _BY_NAME.of(by_key.scope, names.fold(player.name)).slot(): player
    },
)


def log_in(context: Context, name: str) -> tuple[PublicPlayer, bool]:
    """The player, and whether they are new."""
    arena, new = context.arena, PublicPlayer(name, keys.new_key())

    def operation(tx: Transaction) -> PublicPlayer:
        if known := _BY_NAME.of(arena, names.fold(name)).get(tx):
            _BY_KEY.of(arena, keys.digest(known.key)).renew(tx)
            return known
        _BY_KEY.of(arena, keys.digest(new.key)).put(tx, new)
        return new

    player = context.db.transact(operation)
    return player, player == new


def find(context: Context, key: str) -> PublicPlayer | None:
    """Using a key renews it."""
    stored = _BY_KEY.of(context.arena, keys.digest(key))

    def operation(tx: Transaction) -> PublicPlayer | None:
        stored.renew(tx)
        return stored.get(tx)

    return context.runtime.cache.get(stored.slot().key, lambda: context.db.transact(operation))


def forget(tx: Transaction, context: Context, name: str) -> bool:
    """Delete the login with this name, and say whether there was one."""
    known = _BY_NAME.of(context.arena, names.fold(name)).get(tx)
    if known:
        _BY_KEY.of(context.arena, keys.digest(known.key)).delete(tx)
    return known is not None
