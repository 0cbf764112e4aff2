"""A match between two seats, and the rules that both games have in common."""

import math
from typing import Literal, NamedTuple

from chalicelib.games.fleet.aiming import Level
from chalicelib.games.fleet.ships import BOARDS, Fleet, GameName, ship_at
from chalicelib.value import Value

MAX_SHOTS = 2000
MAX_WAIT = 30 * 60

Status = Literal["waiting", "playing", "finished"]
Reason = Literal[
    "sunk", "fewest_shots", "timeout", "resigned", "shot_limit", "bad_placement", "voided"
]
Animal = Literal["fox", "badger"]
ANIMALS: tuple[Animal, Animal] = ("fox", "badger")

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
    label: str | None = None  # This is what the client called itself, unless that is a secret.
    used: float = 0  # It has taken these seconds over its turns, or in Critters over placing.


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
    started: float | None = None
    game_clock: int | None = None  # Each side has this many seconds for the whole game.
    voided: str | None = None
    moved_to: int = 0  # This waiting seat became seat 1 of the match with this id.
    merged_id: int = 0  # Seat 1 had been waiting in the match with this id.

    @property
    def status(self) -> Status:
        if self.reason or self.moved_to:
            return "finished"
        return "playing" if len(self.sides) == 2 else "waiting"

    @property
    def is_lapsed_seat(self) -> bool:
        return bool(self.reason) and len(self.sides) == 1

    def is_won_by(self, seat: int) -> bool:
        """Both sides of a voided match are told that they lost, which every client understands."""
        return self.winner == seat and not self.voided

    def has_id(self, match_id: int) -> bool:
        return match_id in (self.id, self.merged_id or self.id)

    def animal_of(self, seat: int) -> Animal:
        """Two Critters seats that both waited were each told that they are the fox, and stay so."""
        return ANIMALS[0 if self.merged_id else seat]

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
    turn = first_to_fire if match.game == "battleship" else None
    return match.but(sides=sides, turn=turn, started=now)


def merge(match: Match, moved: Match) -> Match:
    """Whoever watched either seat now watches this match, and must see its version rise."""
    version, watched = max(match.version, moved.version), match.watched or moved.watched
    return match.but(merged_id=moved.id, version=version, watched=watched)


def void(match: Match, reason: str, now: float) -> Match:
    if not match.reason:
        match = match.but(reason="voided", ended=now, turn=None)
    return match.but(voided=reason)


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


def resumed(match: Match, stopped: float, now: float) -> Match:
    """Start the turn clocks afresh, and leave the time since `stopped` off the game clock."""
    if match.status == "finished" or is_overdue(match, stopped):
        return match
    match = match.but(sides=tuple(side.but(seen=now) for side in match.sides))
    if match.status == "waiting":
        return match.but(created=now)
    if match.game == "critters" and match.game_clock and match.started:
        return match.but(started=match.started + now - stopped)
    return match


def note_presence(match: Match, seat: int, now: float) -> Match:
    """Restart a polling seat's clock, but seldom enough that polls are nearly all reads."""
    if now - match.sides[seat].seen < match.clock / 4:
        return match
    return match.with_side(seat, seen=now)


def wait_longer(match: Match, now: float) -> Match:
    """An entrant may have to wait for as long as the other games take."""
    return match if now - match.created < MAX_WAIT / 4 else match.but(created=now)


def deadline(match: Match) -> float:
    """When an unfinished match ends if nothing more happens."""
    return _next_loss_on_time(match)[0]


def earliest_deadline(match: Match) -> float:
    """No move can bring the deadline before this, though the other side may have less time left."""
    if match.turn is None or match.game_clock is None:
        return deadline(match)
    own, other = match.sides[match.turn], match.sides[1 - match.turn]
    return min(deadline(match), own.seen + match.game_clock - other.used)


def is_overdue(match: Match, now: float) -> bool:
    return not match.reason and now >= deadline(match)


def lose_on_time(match: Match) -> Match:
    """The match ends as of its deadline, however much later that is noticed."""
    due, seat = _next_loss_on_time(match)
    return lose(match, seat, "timeout", due)


def _next_loss_on_time(match: Match) -> tuple[float, int]:
    """When, and for which seat."""
    sides, game_clock = match.sides, match.game_clock or math.inf
    if len(sides) == 1:
        return min(sides[0].seen + match.clock, match.created + MAX_WAIT), 0
    if match.turn is not None:
        side = sides[match.turn]
        return side.seen + min(match.clock, game_clock - side.used), match.turn
    unfinished = [seat for seat in (0, 1) if not match.has_sunk_all(seat)]
    silent = min(unfinished, key=lambda seat: (sides[seat].seen, bool(sides[seat].ships)))
    silent_until, game_ends = sides[silent].seen + match.clock, (match.started or 0) + game_clock
    if silent_until <= game_ends:
        return silent_until, silent

    def progress(seat: int) -> tuple[bool, bool, int, float]:
        """Nobody can shoot until both have placed, so a side that was slow to place is to blame."""
        side = sides[seat]
        return bool(side.ships), side.used < game_clock / 2, match.hits_by(seat), side.seen

    return game_ends, min(unfinished, key=progress)
