"""Works out who is calling. The first credential present decides."""

from chalicelib import names
from chalicelib.arenas import cookie, deployment, keys, public_players
from chalicelib.arenas.record import HOST_NAME
from chalicelib.arenas.visit import HOST_ID, Caller, Visit, unidentified
from chalicelib.http import values


def identify(visit: Visit, *, ignore_stale_cookie: bool = False) -> Caller | None:
    presented = _presented_key(visit)
    key = presented or cookie.read(visit)
    if key is None:
        return None
    if caller := holder_of(visit, key):
        return caller
    if not presented and ignore_stale_cookie:
        return None
    refusal = unidentified("that key is not known here; log in again, or ask the host", "wrong_key")
    if not presented:
        refusal.headers = {**refusal.headers, **cookie.headers(visit, "")}
    raise refusal


def key_in_url(visit: Visit) -> str | None:
    return visit.request.path_values.get("arena", "").partition(".")[2] or None


def holder_of(visit: Visit, key: str) -> Caller | None:
    if member := _member(visit, key):
        return member
    if deployment.is_operator(visit.runtime, key):
        return Caller(HOST_ID, HOST_NAME, "operator", key)
    if visit.arena.is_private:  # The key may be newer than the cached arena.
        visit.refresh()
        return _member(visit, key)
    player = public_players.find(visit, key)
    return Caller(names.fold(player.name), player.name, "player", key) if player else None


def _member(visit: Visit, key: str) -> Caller | None:
    if visit.arena.record is None:
        return None
    if member := visit.arena.members_by_key.get(keys.digest(key)):
        return Caller(member.id, member.name, "player", key)
    if visit.arena.record.host and keys.matches(key, visit.arena.record.host_digest):
        return Caller(HOST_ID, HOST_NAME, "host", key)
    return None


def _presented_key(visit: Visit) -> str | None:
    request = visit.request
    scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
    for key in (
        key_in_url(visit),
        token if scheme.lower() == "bearer" else None,
        request.headers.get("player-id"),
        request.values.get("playerid"),
    ):
        if key is not None and (key := values.text(key, "playerID").strip()):
            return key
    return None
