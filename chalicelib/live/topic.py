"""What the layers above tell this one. `C` is their context: an arena and a caller."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from chalicelib.http.replies import to_json
from chalicelib.http.request import Request
from chalicelib.live.audience import Listener
from chalicelib.runtime import Runtime
from chalicelib.store.transaction import Transaction

C = TypeVar("C")
T = TypeVar("T")

_FRAME_BYTES = 30_000  # leaves room for a frame's own fields within API Gateway's 32 KB


class Topic(ABC, Generic[C]):
    """One kind of socket."""

    name: str
    path: str  # a template, as for a route
    greets = False

    @abstractmethod
    def arrive(
        self, context: C, tx: Transaction, values: Mapping[str, Any], listener: Listener
    ) -> str:
        """The name of the channel that the path means, or a `Refusal`."""

    @abstractmethod
    def frames(self, context: C, channel: str, bodies: Sequence[bytes]) -> list[str]:
        """What to send for a run of notices."""

    def greeting(self, context: C, channel: str) -> list[str]:
        return []

    def leave(self, context: C, tx: Transaction, channel: str, listener: Listener) -> None:
        return

    def nudge(self, context: C, channel: str) -> None:
        """Let an overdue deadline take effect."""
        return

    def pong(self) -> str:
        return to_json({"type": "pong"})

    def error(self, message: str) -> str:
        return to_json({"type": "error", "message": message})


class Guest(NamedTuple, Generic[C]):
    context: C
    arena: str
    revocable: bool  # whether keys, or the arena itself, can be withdrawn
    player: str
    key_digest: str


class SocketAuth(Protocol[C]):
    def admit(self, runtime: Runtime, request: Request) -> Guest[C]: ...

    def reopen(self, runtime: Runtime, arena: str, *, fresh: bool = False) -> C | None:
        """A context without a caller, or None if the arena has gone."""

    def still_admits(self, context: C, listener: Listener) -> bool: ...


def frame_loads(entries: Iterable[T]) -> Iterator[list[T]]:
    """Runs of entries that each fit one frame. There is always at least one run."""
    load: list[T] = []
    size = 0
    for entry in entries:
        entry_size = len(msgspec.json.encode(entry)) + 1
        if load and size + entry_size > _FRAME_BYTES:
            yield load
            load, size = [], 0
        load.append(entry)
        size += entry_size
    yield load
