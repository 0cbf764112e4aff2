"""Sockets in an arena: who may open one, and at which URL."""

from urllib.parse import quote, urlencode

from chalicelib.arenas import deployment, keys
from chalicelib.arenas.admission import admit
from chalicelib.arenas.arena import find_arena
from chalicelib.arenas.visit import Context, Visit
from chalicelib.http.request import Request
from chalicelib.http.routes import Access
from chalicelib.live.audience import Listener
from chalicelib.live.topic import Guest
from chalicelib.runtime import Runtime


class ArenaSocketAuth:
    def admit(self, runtime: Runtime, request: Request) -> Guest[Context]:
        # A socket outlives the cache's few seconds, so it is not admitted on a cached key.
        visit = admit(runtime, request, Access.WATCH, fresh=True)
        caller, arena = visit.caller, visit.arena
        player, key_digest = (caller.id, keys.digest(caller.key)) if caller else ("", "")
        return Guest(visit, arena.id, arena.is_private, player, key_digest)

    def reopen(self, runtime: Runtime, arena: str, *, fresh: bool = False) -> Context | None:
        found = find_arena(runtime, arena, fresh=fresh)
        return Context(runtime, found, None) if found else None

    def still_admits(self, context: Context, listener: Listener) -> bool:
        return not listener.player or context.honours(listener.player, listener.key_digest)


def socket_url(visit: Visit, *segments: object, as_player: bool = False) -> str:
    """A host's key is left out of a socket that only watches: it may end up on a projector."""
    path = visit.arena.path + "".join(f"/{quote(str(segment), safe='')}" for segment in segments)
    caller = visit.caller
    query = {"playerID": caller.key} if caller and (as_player or not caller.is_host) else {}
    if gateway := deployment.current(visit.runtime).socket_url:
        return f"{gateway}?{urlencode({'path': path, **query})}"
    local = "ws" + visit.request.root.removeprefix("http") + path
    return f"{local}?{urlencode(query)}" if query else local
