"""Sockets in an arena: who may open one, and at which URL."""

from urllib.parse import quote, urlencode

from chalicelib.arenas import deployment, keys
from chalicelib.arenas.admission import admit
from chalicelib.arenas.arena import Arena, find_arena
from chalicelib.arenas.record import HOST_NAME
from chalicelib.arenas.visit import HOST_ID, Caller, Context, Visit, unidentified
from chalicelib.http.request import Request
from chalicelib.http.routes import Access
from chalicelib.live.audience import Listener
from chalicelib.live.topic import Admission
from chalicelib.runtime import Runtime


class ArenaSocketAuth:
    def admit(self, runtime: Runtime, request: Request) -> Admission[Context]:
        token = request.values.get("hosttoken")
        # A socket outlives the cache's few seconds, so it is not admitted on a cached key.
        visit = admit(runtime, request, Access.UNCHECKED if token else Access.WATCH, fresh=True)
        if token:
            visit.caller = _host_with(visit.arena, str(token))
        caller, arena = visit.caller, visit.arena
        player, key_digest = (caller.id, keys.digest(caller.key)) if caller else ("", "")
        # However the host's socket was opened, it ends with the host's key.
        if player == HOST_ID and arena.record:
            key_digest = arena.record.host_digest
        return Admission(visit, arena.id, arena.is_private, player, key_digest)

    def context_for(self, runtime: Runtime, arena: str, *, fresh: bool = False) -> Context | None:
        found = find_arena(runtime, arena, fresh=fresh)
        return Context(runtime, found, None) if found else None

    def still_admits(self, context: Context, listener: Listener) -> bool:
        return not listener.player or context.key_is_current(listener.player, listener.key_digest)


def socket_url(visit: Visit, *segments: object, as_player: bool = False) -> str:
    """`as_player` is for a socket that only someone with a name may open."""
    path = visit.arena.path + "".join(f"/{quote(str(segment), safe='')}" for segment in segments)
    query = _credential(visit, as_player=as_player)
    if gateway := deployment.current(visit.runtime).socket_url:
        return f"{gateway}?{urlencode({'path': path, **query})}"
    local = "ws" + visit.request.root.removeprefix("http") + path
    return f"{local}?{urlencode(query)}" if query else local


def _credential(visit: Visit, *, as_player: bool) -> dict[str, str]:
    """URLs end up in logs and on projectors, so no host's or operator's key goes into one."""
    if visit.caller is None:
        return {}
    if not visit.caller.is_host:
        return {"playerID": visit.caller.key}
    record = visit.arena.record
    return {"hostToken": record.host_token} if record and as_player else {}


def _host_with(arena: Arena, token: str) -> Caller:
    if arena.record is None or not keys.matches(token, keys.digest(arena.record.host_token)):
        raise unidentified("that hostToken is not this arena's; fetch the URL again", "wrong_key")
    return Caller(HOST_ID, HOST_NAME, "host", token)
