"""Finds a request's arena and caller, and holds them to the route's access level."""

from contextlib import suppress
from typing import Literal

from chalicelib.arenas.arena import (
    PUBLIC,
    find_arena,
    find_even_if_deleted,
    no_such_arena,
    public_arena,
)
from chalicelib.arenas.identity import identify
from chalicelib.arenas.visit import Context, Visit, unidentified
from chalicelib.errors import Refusal, forbidden
from chalicelib.http.request import Request
from chalicelib.http.routes import HOSTS_ONLY, Access
from chalicelib.runtime import Runtime


def admit(runtime: Runtime, request: Request, access: Access, *, fresh: bool = False) -> Visit:
    """Build the handler's `Visit`, or refuse the caller. `fresh` bypasses the arena cache."""
    visit = Visit(runtime, public_arena(runtime.settings), None, request)
    if access is Access.PAGE:
        return visit
    if "arena" in request.path_values:
        arena_id = request.path_values["arena"].partition(".")[0]
        fresh |= access is Access.HOST_EVEN_IF_DELETED
        arena = None if arena_id == PUBLIC else find_arena(runtime, arena_id, fresh=fresh)
        if arena is None and access is Access.HOST_EVEN_IF_DELETED:
            return _host_of_deleted(visit, arena_id)
        if arena is None:
            raise no_such_arena()
        visit.arena = arena
    if access is Access.UNCHECKED:
        return visit
    visit.caller = identify(visit, ignore_stale_cookie=access is Access.ENTER)
    if not (access is Access.HOST_OR_LOCAL and _is_from_own_machine(visit)):
        require(visit, access)
    return visit


def require(context: Context, access: Access) -> None:
    """Refuse a caller whose key, or lack of one, does not give this access."""
    private, settings = context.arena.is_private, context.runtime.settings
    if access in (Access.ENTER, Access.PLAY, Access.PLAYER):
        if not private and not settings.public_play:
            message = "the operator has switched off play in the public arena; use a private one"
            raise forbidden(message, "public_off")
        if access is Access.PLAYER or (access is Access.PLAY and private):
            _ = context.player  # This refuses a caller who sent no key.
    elif access in (*HOSTS_ONLY, Access.HOST_OR_LOCAL):
        _require_role(context, "host" if private else "operator")
    elif access is Access.OPERATOR or (
        access is Access.ARENA_CREATOR and not settings.anyone_creates_arenas
    ):
        _require_role(context, "operator")


def _host_of_deleted(visit: Visit, arena_id: str) -> Visit:
    """Anyone else is told what they would be told on any other route."""
    if arena := find_even_if_deleted(visit.runtime, arena_id):
        visit.arena = arena
        with suppress(Refusal):
            visit.caller = identify(visit)
    if visit.caller and visit.caller.is_host:
        return visit
    raise no_such_arena()


def _require_role(context: Context, role: Literal["host", "operator"]) -> None:
    message = f"this needs the {role}'s key as a Bearer token"
    if context.caller is None:
        raise unidentified(message)
    if context.caller.role not in (role, "operator"):
        raise forbidden(message)


def _is_from_own_machine(visit: Visit) -> bool:
    """Whether the caller can only be a program on the machine of whoever runs the server."""
    settings, request = visit.runtime.settings, visit.request
    # A proxy lets anyone reach a server on loopback, and a public URL means that there is one.
    is_exposed = not visit.runtime.on_loopback or settings.url or request.came_through_proxy
    is_from_web_page = "origin" in request.headers
    return not (is_exposed or is_from_web_page or settings.admin_key or visit.arena.is_private)
