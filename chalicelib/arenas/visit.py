"""What handlers and services are told about where they run and for whom."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from chalicelib.arenas.arena import Arena, find_arena
from chalicelib.errors import Refusal
from chalicelib.http.request import Request
from chalicelib.runtime import Runtime
from chalicelib.store.database import Database

HOST_ID = "HOST"  # No player has this id, as theirs are their names in lower case.


@dataclass(frozen=True)
class Caller:
    id: str
    name: str
    role: Literal["player", "host", "operator"]
    key: str = field(repr=False)

    @property
    def is_host(self) -> bool:
        return self.role != "player"


@dataclass
class Context:
    runtime: Runtime
    arena: Arena
    caller: Caller | None

    @property
    def db(self) -> Database:
        return self.runtime.db

    @property
    def player(self) -> Caller:
        """The caller, who must have said who they are."""
        if self.caller is None:
            raise unidentified("log in first, then send the playerID as a Bearer token")
        return self.caller

    def key_is_current(self, player_id: str, key_digest: str) -> bool:
        """Whether a key that was once good still is."""
        # The operator's bingo card has no digest, nor has a host's from an earlier release.
        if not self.arena.is_private or (player_id == HOST_ID and not key_digest):
            return True
        if key_digest not in self.arena.key_digests:  # It may be newer than the cached arena.
            self.refresh()
        return key_digest in self.arena.key_digests

    def still_here(self, player_ids: Iterable[str]) -> set[str]:
        """Those of the players whom the host has not removed."""
        wanted = set(player_ids)
        if not self.arena.is_private:
            return wanted
        # An id that the cached arena has never heard of belongs to someone who has just joined.
        if wanted - self.arena.member_ids - self.arena.removed_ids - {HOST_ID}:
            self.refresh()
        return wanted & (self.arena.member_ids | {HOST_ID})

    def refresh(self) -> None:
        self.arena = find_arena(self.runtime, self.arena.id, fresh=True) or self.arena


@dataclass
class Visit(Context):
    request: Request

    @property
    def url(self) -> str:
        """The arena's absolute URL."""
        return self.request.root + self.arena.path


def unidentified(message: str, code: str = "unauthorized") -> Refusal:
    return Refusal(message, code, 401, headers={"WWW-Authenticate": "Bearer"})
