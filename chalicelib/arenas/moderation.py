"""Who may take down something that a player made, such as a bingo or a room."""

from chalicelib.arenas.visit import Context
from chalicelib.errors import forbidden


def check_may_delete(context: Context, creator: str) -> None:
    """`creator` is "" for something that has none, which no player may delete."""
    caller = context.player
    if not (caller.is_host or caller.id == creator):
        keeper = "the host" if context.arena.is_private else "the operator"
        who = f"its creator or {keeper}" if creator else keeper
        raise forbidden(f"only {who} can delete this")
