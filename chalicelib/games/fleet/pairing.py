"""Decides whom a join meets, from the lobby and the request alone. It reads and writes nothing."""

from typing import Literal, NamedTuple, Protocol

from chalicelib.value import Value

MAX_WAITING_SEATS = 8  # One player may have this many, so that nobody can fill the lobby.

TOURNAMENT_GAME = "tournament"


class WaitingSeat(Value, frozen=True):
    """A match that has one side so far."""

    match_id: int
    owner: str  # This is the player's id in a private arena, and the label's digest in public.
    label_digest: bytes
    wants: str  # "anyone", "self" or TOURNAMENT_GAME. Only seats that want the same are paired.


class Lobby(Value, frozen=True):
    last_id: int = 0
    waiting: tuple[WaitingSeat, ...] = ()

    def without(self, *match_ids: int) -> "Lobby":
        return self.but(waiting=tuple(w for w in self.waiting if w.match_id not in match_ids))


class JoinRequest(NamedTuple):
    owner: str
    label_digest: bytes
    wants: str  # This is as for `WaitingSeat`, or the name of a house bot.
    reuses_seat: bool  # Joining again while waiting gives the same seat, as in Battleship.
    previous: int | None = None  # This join gives up its player's earlier match with this id.


class TournamentPolicy(Protocol):
    def owes(self, player: str, rival: str) -> bool: ...

    def has_games_left(self, player: str) -> bool: ...


class Decision(NamedTuple):
    action: Literal["reuse_seat", "pair", "play_house", "wait", "no_games_left", "too_many_seats"]
    # The decision holds only if these are still waiting. The first is the seat to reuse or pair.
    relies_on: tuple[WaitingSeat, ...] = ()


def decide(lobby: Lobby, request: JoinRequest, tournament: TournamentPolicy | None) -> Decision:
    if request.wants.startswith("house:"):
        return Decision("play_house")
    if tournament and not tournament.has_games_left(request.owner):
        return Decision("no_games_left")
    alike = [seat for seat in lobby.waiting if seat.wants == request.wants]
    for seat in alike:
        if request.reuses_seat and seat.label_digest == request.label_digest:
            return Decision("reuse_seat", (seat,))
    for seat in alike:
        if _may_meet(request, seat, tournament):
            return Decision("pair", (seat,))
    own = [s for s in lobby.waiting if s.owner == request.owner and s.match_id != request.previous]
    if len(own) >= MAX_WAITING_SEATS:
        return Decision("too_many_seats", tuple(own))
    return Decision("wait")


def _may_meet(request: JoinRequest, seat: WaitingSeat, tournament: TournamentPolicy | None) -> bool:
    if tournament:
        return tournament.owes(request.owner, seat.owner)
    is_own = bool(request.owner) and seat.owner == request.owner
    return is_own == (request.wants == "self")
