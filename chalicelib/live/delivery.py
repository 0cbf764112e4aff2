"""Posts frames to many sockets, so that none has to wait for another."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from chalicelib.live.audience import Listener

T = TypeVar("T")
R = TypeVar("R")

HANDSHAKE_SECONDS = 2
_PAUSES = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8)


class Undelivered(Exception):
    """The socket took too long, or failed."""


class Gone(Undelivered):
    """There is no such socket; or not yet, while its handshake is finishing."""


class Throttled(Undelivered):
    """The gateway asks for a pause."""


class SocketSender(Protocol):
    def post(self, listener: Listener, frame: str) -> None: ...

    def close(self, listener: Listener) -> None: ...

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """`map`, in parallel if posting can block."""


@dataclass
class Parcel:
    listener: Listener
    frames: list[str]
    then_close: bool = False
    failure: Undelivered | None = None


@dataclass(frozen=True)
class Delivery:
    sender: SocketSender
    clock: Callable[[], float]
    is_connected: Callable[[Listener], bool]
    sleep: Callable[[float], None] = time.sleep

    def send(self, parcels: Sequence[Parcel]) -> list[Listener]:
        """Gives the listeners that are no longer there.

        A socket that missed a frame is closed: its client reconnects and starts afresh.
        """
        pending = list(parcels)
        for pause in (*_PAUSES, None):
            self.sender.each(self._attempt, pending)
            pending = [parcel for parcel in pending if self._may_yet_arrive(parcel)]
            if not pending or pause is None:
                break
            self.sleep(pause)
        ended = [parcel for parcel in parcels if parcel.failure or parcel.then_close]
        self.sender.each(self._close, [p for p in ended if not isinstance(p.failure, Gone)])
        return [parcel.listener for parcel in ended]

    def _attempt(self, parcel: Parcel) -> None:
        parcel.failure = None
        try:
            while parcel.frames:
                self.sender.post(parcel.listener, parcel.frames[0])
                del parcel.frames[0]
        except Undelivered as failure:
            parcel.failure = failure

    def _may_yet_arrive(self, parcel: Parcel) -> bool:
        if isinstance(parcel.failure, Gone):
            is_new = self.clock() < parcel.listener.opened + HANDSHAKE_SECONDS
            return is_new and self.is_connected(parcel.listener)
        return isinstance(parcel.failure, Throttled)

    def _close(self, parcel: Parcel) -> None:
        try:
            self.sender.close(parcel.listener)
        except Undelivered:
            return  # its next ping finds no record, and closes it then
