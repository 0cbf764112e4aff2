"""A route is declared once. Chalice, input checks and OpenAPI all work from that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, unique
from functools import cached_property
from typing import Any, TypedDict, TypeVar, Unpack

from chalicelib.errors import Refusal
from chalicelib.http.params import Params

Handler = TypeVar("Handler", bound=Callable[..., Any])

ARENA_PREFIX = "/arenas/{arena}"


@unique
class Access(Enum):
    """Who may call a route. `arenas.admission` enforces it, and OpenAPI quotes the value."""

    PAGE = "Anyone. Keys are not checked, and an unknown arena is reported as a page."
    UNCHECKED = "Anyone. Keys are not checked."
    WATCH = "Anyone."
    ENTER = "Anyone, while the arena is open for play."
    PLAY = "In a private arena, a player or the host. In the public one, anyone while it is open."
    PLAYER = "A player or the host."
    HOST = "The arena's host or the operator."
    HOST_OR_LOCAL = (
        "The arena's host or the operator. In the public arena, a program on the server's own "
        "machine needs no key, if the server listens on loopback with no proxy, and neither "
        "PARLOUR_URL nor PARLOUR_ADMIN_KEY is set."
    )
    ARENA_CREATOR = "Anyone, or only the operator if PARLOUR_ARENA_CREATION is admin."
    OPERATOR = "The operator."


class Mount(Enum):
    EVERYWHERE = ("", ARENA_PREFIX)
    ROOT = ("",)
    ARENA = (ARENA_PREFIX,)


@dataclass(frozen=True)
class Route:
    """`handler(visit[, params]) -> reply`: its annotations and docstring say the rest."""

    method: str
    path: str
    handler: Callable[..., Any]
    tag: str
    access: Access
    mount: Mount = Mount.EVERYWHERE
    statuses: tuple[int, ...] = (200,)  # of success; the first is the usual one
    media_types: tuple[str, ...] = ()  # of replies that are `Text`
    text_field: str | None = None  # the parameter that a plain-text body stands for
    reword: Callable[[Refusal], Refusal] | None = None  # for APIs with their own error style
    slow: bool = False  # may compute for long, so the local server gives it a thread

    @cached_property
    def params(self) -> type[Params] | None:
        kind: type[Params] | None = self.handler.__annotations__.get("params")
        return kind

    @property
    def templates(self) -> list[str]:
        return [(prefix + self.path).rstrip("/") or "/" for prefix in self.mount.value]


class Options(TypedDict, total=False):
    mount: Mount
    statuses: tuple[int, ...]
    media_types: tuple[str, ...]
    text_field: str
    reword: Callable[[Refusal], Refusal]
    slow: bool


class Routes:
    """A named group of routes. `defaults` apply to each of them."""

    def __init__(self, tag: str, **defaults: Unpack[Options]) -> None:
        self._tag = tag
        self._defaults = defaults
        self._routes: list[Route] = []

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes)

    def add(
        self, request_line: str, access: Access, **options: Unpack[Options]
    ) -> Callable[[Handler], Handler]:
        """Declare the decorated function as the handler of, say, "GET /health"."""
        method, path = request_line.split()

        def declare(handler: Handler) -> Handler:
            settings = self._defaults | options
            self._routes.append(Route(method, path, handler, self._tag, access, **settings))
            return handler

        return declare
