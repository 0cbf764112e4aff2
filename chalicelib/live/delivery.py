"""Posts frames to many sockets, so that none has to wait for another."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from chalicelib.live.audience import Listener

T = TypeVar("T")
R = TypeVar("R")

HANDSHAKE_SECONDS = 2
_PAUSES = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8)
# One time-out may be a pooled connection that died in silence. A second is the socket's own.
_MOST_TIMEOUTS = 2


class Undelivered(Exception):
    """The frame may not have reached the socket."""


class Gone(Undelivered):
    """There is no such socket. A socket also looks like this until its handshake has finished."""


class Throttled(Undelivered):
    """The gateway asks for a pause."""


class Interrupted(Undelivered):
    """The connection to the gateway failed, which says nothing about the socket."""


class TimedOut(Undelivered):
    """The gateway took the call, or seemed to, and did not answer."""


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
    timeouts: int = 0


@dataclass(frozen=True)
class Delivery:
    sender: SocketSender
    clock: Callable[[], float]
    is_connected: Callable[[Listener], bool]
    sleep: Callable[[float], None] = time.sleep

    def send(self, outboxes: Sequence[Outbox]) -> list[Listener]:
        """Post every frame, and return the listeners whose sockets have ended.

        A socket that still misses a frame after the retries is closed: its client reconnects and
        starts afresh.
        """
        self._with_retries(self._post, outboxes)
        ended = [outbox for outbox in outboxes if outbox.failure or outbox.then_close]
        # If closing fails too, the socket's next ping will find no record, and will close it.
        self._with_retries(self._close, [o for o in ended if not isinstance(o.failure, Gone)])
        return [outbox.listener for outbox in ended]

    def _with_retries(self, call: Callable[[Outbox], None], pending: Sequence[Outbox]) -> None:
        for pause in (*_PAUSES, None):
            self.sender.each(partial(_attempt, call), pending)
            pending = [outbox for outbox in pending if self._is_worth_retrying(outbox)]
            if not pending or pause is None:
                break
            self.sleep(pause)

    def _post(self, outbox: Outbox) -> None:
        while outbox.frames:
            self.sender.post(outbox.listener, outbox.frames[0])
            del outbox.frames[0]

    def _close(self, outbox: Outbox) -> None:
        with suppress(Gone):
            self.sender.close(outbox.listener)

    def _is_worth_retrying(self, outbox: Outbox) -> bool:
        if isinstance(outbox.failure, Gone):
            is_new = self.clock() < outbox.listener.opened + HANDSHAKE_SECONDS
            return is_new and self.is_connected(outbox.listener)
        if isinstance(outbox.failure, TimedOut):
            return outbox.timeouts < _MOST_TIMEOUTS
        return isinstance(outbox.failure, Throttled | Interrupted)


def _attempt(call: Callable[[Outbox], None], outbox: Outbox) -> None:
    outbox.failure = None
    try:
        call(outbox)
    except Undelivered as failure:
        outbox.failure = failure
        outbox.timeouts += isinstance(failure, TimedOut)
