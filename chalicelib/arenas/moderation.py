"""What the games share to take down something that a player made, such as a bingo or a room."""

from itertools import islice
from typing import Any

from chalicelib.arenas.visit import Context
from chalicelib.errors import forbidden
from chalicelib.store.collection import Records
from chalicelib.store.database import Database
from chalicelib.store.transaction import Transaction

PARTS_A_COMMIT = 50


def check_may_delete(context: Context, creator: str) -> None:
    """`creator` is "" for something that has none, which no player may delete."""
    caller = context.player
    if not (caller.is_host or caller.id == creator):
        keeper = "the host" if context.arena.is_private else "the operator"
        who = f"its creator or {keeper}" if creator else keeper
        raise forbidden(f"only {who} can delete this")


def delete_some(db: Database, tx: Transaction, parts: Records[Any]) -> int:
    """Delete parts that nothing can add to. A count below PARTS_A_COMMIT means all of them."""
    found = list(islice(parts.scan(db, None, PARTS_A_COMMIT), PARTS_A_COMMIT))
    for sort, _ in found:
        tx.overwrite(parts.slot(sort), None)
    return len(found)
