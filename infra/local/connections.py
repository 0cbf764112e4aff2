"""aiohttp's server, made to let go of clients that stop sending or stop reading."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

HEADERS_SECONDS = 75  # from connecting, or from the previous reply
LINGER_SECONDS = 10  # for the rest of a body that has already been refused
UNREAD_SECONDS = 30
_CHECKS = 10  # in that time


@dataclass
class _Backlog:
    """What the operating system would not take, because the client is not reading."""

    size: int = 0
    idle_checks: int = 0


class TimeoutServer(web.Server):
    def __init__(self, handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(
            handle,
            access_log=None,
            keepalive_timeout=HEADERS_SECONDS,
            lingering_time=LINGER_SECONDS,
        )
        self._backlogs: dict[web.RequestHandler, tuple[asyncio.Transport, _Backlog]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._backlogs[handler] = transport, _Backlog()

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        del self._backlogs[handler]

    async def drop_those_not_reading(self) -> None:
        """Closing would not do: a transport first waits, for ever, to send what it holds."""
        while True:
            await asyncio.sleep(UNREAD_SECONDS / _CHECKS)
            for transport, backlog in list(self._backlogs.values()):
                size = transport.get_write_buffer_size()
                is_stuck, backlog.size = 0 < backlog.size <= size, size
                backlog.idle_checks = backlog.idle_checks + 1 if is_stuck else 0
                if backlog.idle_checks >= _CHECKS:
                    transport.abort()
