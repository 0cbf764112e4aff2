"""A match between two seats, and the rules that both games have in common."""

from typing import Literal, NamedTuple

from chalicelib.games.fleet.aiming import Level
from chalicelib.games.fleet.ships import BOARDS, Fleet, GameName, ship_at
from chalicelib.value import Value

MAX_SHOTS = 2000
MAX_WAIT = 30 * 60

Status = Literal["waiting", "playing", "finished"]
Reason = Literal["sunk", "fewest_shots", "timeout", "resigned", "shot_limit", "bad_placement"]

_SECOND_SEAT = 0x80  # A cell in `Match.shots` has this bit if seat 1 fired at it.


class Side(Value, frozen=True):
    """Whoever has one of a match's two seats, and how they stand. A seat is a number, 0 or 1."""

    name: str
    player: str  # This is the id of the caller who took the seat, or "" for an anonymous one.
    label_digest: bytes  # A client must send the label with this digest. Empty means any.
    seen: float  # This side's turn clock runs from here.
    ships: Fleet = ()
    fired: int = 0
    told: bool = False  # In Critters, this side has been told the result.
    transposed: bool = False  # In Critters, this side placed with x as the column.
    house: Level | None = None


class Shot(NamedTuple):
    seat: int
    cell: int
    hit: bool
    sunk: int | None


class Match(Value, frozen=True):
    game: GameName
    id: int
    clock: int
    created: float
    sides: tuple[Side, ...]
    version: int = 0
    turn: int | None = None
    shots: bytes = b""  # Each cell's first shot is one byte, in order.
    winner: int | None = None
    reason: Reason | None = None
    ended: float | None = None
    fewest_shots: bool = False
    watched: bool = False  # Until someone opens its socket, its moves need no notice.
    tournament: int = 0  # This is the number of the tournament that it counts in, or 0.

    @property
    def status(self) -> Status:
        if self.reason:
            return "finished"
        return "playing" if len(self.sides) == 2 else "waiting"

    def with_side(self, seat: int, **changes: object) -> "Match":
        sides = list(self.sides)
        sides[seat] = sides[seat].but(**changes)
        return self.but(sides=tuple(sides))

    def has_fired_at(self, seat: int, cell: int) -> bool:
        return cell | seat * _SECOND_SEAT in self.shots

    def hits_by(self, seat: int) -> int:
        mark, shots = seat * _SECOND_SEAT, self.shots
        return sum(cell | mark in shots for ship in self.sides[1 - seat].ships for cell in ship)

    def has_sunk_all(self, seat: int) -> bool:
        return self.hits_by(seat) == sum(BOARDS[self.game].lengths)

    def result_at(self, seat: int, cell: int) -> Shot:
        """The cell as it now stands, for the seat that fires at it."""
        ship = ship_at(self.sides[1 - seat].ships, cell)
        if ship and BOARDS[self.game].reports_sunk:
            sunk = all(self.has_fired_at(seat, part) for part in ship)
            return Shot(seat, cell, True, len(ship) if sunk else None)
        return Shot(seat, cell, ship is not None, None)

    def history(self) -> list[Shot]:
        """What each shot was told when it was fired."""
        return [
            self.but(shots=self.shots[: count + 1]).result_at(*divmod(shot, _SECOND_SEAT))
            for count, shot in enumerate(self.shots)
        ]


def pair(match: Match, side: Side, now: float, first_to_fire: int = 0) -> Match:
    """Seat the second side and start both clocks."""
    sides = (match.sides[0].but(seen=now), side.but(seen=now))
    return match.but(sides=sides, turn=first_to_fire if match.game == "battleship" else None)


def count_shot(match: Match, seat: int, cell: int | None, now: float) -> Match:
    """Record a shot. One with no cell, or at a cell already tried, still counts."""
    if cell is not None and not match.has_fired_at(seat, cell):
        match = match.but(shots=match.shots + bytes([cell | seat * _SECOND_SEAT]))
    match = match.with_side(seat, fired=match.sides[seat].fired + 1, seen=now)
    return lose(match, seat, "shot_limit", now) if match.sides[seat].fired > MAX_SHOTS else match


def lose(match: Match, seat: int, reason: Reason, when: float) -> Match:
    """End the match against `seat`. A waiting seat is given up, and nobody wins."""
    winner = 1 - seat if len(match.sides) == 2 else None
    return match.but(winner=winner, reason=reason, ended=when, turn=None)


def note_presence(match: Match, seat: int, now: float) -> Match:
    """Restart a polling seat's clock, but seldom enough that polls are nearly all reads."""
    if now - match.sides[seat].seen < match.clock / 4:
        return match
    return match.with_side(seat, seen=now)


def deadline(match: Match) -> float:
    """When an unfinished match ends if nothing more happens."""
    silent_until = match.sides[_on_the_clock(match)].seen + match.clock
    if match.status == "waiting":
        return min(silent_until, match.created + MAX_WAIT)
    return silent_until


def is_overdue(match: Match, now: float) -> bool:
    return not match.reason and now >= deadline(match)


def lose_on_time(match: Match) -> Match:
    """The match ends as of its deadline, however much later that is noticed."""
    return lose(match, _on_the_clock(match), "timeout", deadline(match))


def _on_the_clock(match: Match) -> int:
    if match.status == "waiting":
        return 0
    if match.turn is not None:
        return match.turn
    unfinished = [seat for seat in (0, 1) if not match.has_sunk_all(seat)]
    return min(unfinished, key=lambda seat: (match.sides[seat].seen, bool(match.sides[seat].ships)))
