"""What a commit tells the courier. Notices are stored on the record that they are about."""

from typing import NamedTuple

from chalicelib.value import Value


class Channel(NamedTuple):
    """One thing to listen to: a match, a bingo game or a room."""

    arena: str
    topic: str
    name: str


class Notice(Value, frozen=True):
    channel: Channel
    body: bytes = b""  # Only the channel's topic reads this.
    to: tuple[str, ...] | None = None  # These are connection ids. None means everyone.
    close: bool = False
    greet: str = ""  # This names a group of listeners in which a new socket awaits its greeting.


def keys_withdrawn(arena: str, removed: str = "") -> Notice:
    """Asks the courier to close the arena's sockets whose keys are no longer good.

    `removed` is the id of a player who has left the arena, of whom the topics are then told.
    """
    return Notice(Channel(arena, "", ""), removed.encode())
