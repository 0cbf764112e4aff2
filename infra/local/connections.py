"""aiohttp's server, made to let go of clients that stop sending or stop reading."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

# A request's headers must arrive this soon after connecting, or after the previous reply.
HEADERS_SECONDS = 75
# The server waits this long for the rest of a body that it has already refused.
LINGER_SECONDS = 10
UNREAD_SECONDS = 30
# A client is checked this many times within that time.
_CHECKS = 10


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
