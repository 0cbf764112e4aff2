"""aiohttp's server, made to let go of clients that stop sending or reading, or are too many."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from chalicelib import log

# A request's headers must arrive this soon after connecting, or after the previous reply.
HEADERS_SECONDS = 75
# The server waits this long for the rest of a body that it has already refused.
LINGER_SECONDS = 10
UNREAD_SECONDS = 30
# A client is checked this many times within that time.
_CHECKS = 10
_WARN_EVERY_SECONDS = 10
_NO_ROOM = (
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 1\r\nConnection: close\r\n"
    b"Content-Type: application/json\r\n\r\n"
    b'{"message":"the server has too many connections","error":"busy","status":503}'
)


@dataclass
class _Backlog:
    """What the operating system would not take, because the client is not reading."""

    size: int = 0
    idle_checks: int = 0


class TimeoutServer(web.Server):
    def __init__(
        self,
        handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]],
        most_connections: int,
    ) -> None:
        super().__init__(
            handle,
            access_log=None,
            keepalive_timeout=HEADERS_SECONDS,
            lingering_time=LINGER_SECONDS,
        )
        self._backlogs: dict[web.RequestHandler, tuple[asyncio.Transport, _Backlog]] = {}
        self._most_connections = most_connections
        self._warn_after = 0.0

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._backlogs[handler] = transport, _Backlog()
        if len(self._backlogs) > self._most_connections:
            self._turn_away(transport)

    def _turn_away(self, transport: asyncio.Transport) -> None:
        """With no files left, the server could open no page, and would hang up in silence."""
        transport.write(_NO_ROOM)
        transport.close()
        if (now := time.monotonic()) >= self._warn_after:
            self._warn_after = now + _WARN_EVERY_SECONDS
            advice = "raise the limit on open files (ulimit -n), and restart"
            log.warning("too_many_connections", most=self._most_connections, advice=advice)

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
