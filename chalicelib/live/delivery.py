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
    """There is no such socket. A socket also looks like this until its handshake has finished."""


class Throttled(Undelivered):
    """The gateway asks for a pause."""


class SocketSender(Protocol):
    def post(self, listener: Listener, frame: str) -> None: ...

    def close(self, listener: Listener) -> None: ...

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Apply `work` to every item, in parallel if posting can block."""


@dataclass
class Outbox:
    """The frames that one listener has yet to be sent."""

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

    def send(self, outboxes: Sequence[Outbox]) -> list[Listener]:
        """Post every frame, and return the listeners whose sockets have ended.

        A socket that missed a frame is closed: its client reconnects and starts afresh.
        """
        pending = list(outboxes)
        for pause in (*_PAUSES, None):
            self.sender.each(self._attempt, pending)
            pending = [outbox for outbox in pending if self._is_worth_retrying(outbox)]
            if not pending or pause is None:
                break
            self.sleep(pause)
        ended = [outbox for outbox in outboxes if outbox.failure or outbox.then_close]
        self.sender.each(self._close, [p for p in ended if not isinstance(p.failure, Gone)])
        return [outbox.listener for outbox in ended]

    def _attempt(self, outbox: Outbox) -> None:
        outbox.failure = None
        try:
            while outbox.frames:
                self.sender.post(outbox.listener, outbox.frames[0])
                del outbox.frames[0]
        except Undelivered as failure:
            outbox.failure = failure

    def _is_worth_retrying(self, outbox: Outbox) -> bool:
        if isinstance(outbox.failure, Gone):
            is_new = self.clock() < outbox.listener.opened + HANDSHAKE_SECONDS
            return is_new and self.is_connected(outbox.listener)
        return isinstance(outbox.failure, Throttled)

    def _close(self, outbox: Outbox) -> None:
        try:
            self.sender.close(outbox.listener)
        except Undelivered:
            return  # The socket's next ping will find no record, and will close it.
