"""Critters' rules: placing pieces, and shooting without turns."""

from typing import NamedTuple

from chalicelib.errors import Refusal
from chalicelib.games.fleet.match import ANIMALS, Animal, Match, count_shot, lose, note_presence
from chalicelib.games.fleet.ships import BOARDS, Fleet, Ship, as_fleet, lay

SIZE, PIECES, _ = BOARDS["critters"]
TABLE_CLEARED_AFTER = 30


class Piece(NamedTuple):
    length: int
    x: int
    y: int
    vertical: bool


class Layout(NamedTuple):
    pieces: list[Piece]
    transposed: bool  # Existing clients mean the column by x; the document means the row.


class Aim(NamedTuple):
    x: int
    y: int
    as_shown: bool = False  # x is the row, even if the target placed with x as the column.
    once: bool = False  # A cell that was already tried is not counted again.


class IllegalLayout(Exception):
    """A layout that forfeits the match."""


def winner_for(match: Match, seat: int) -> Animal:
    """The winner of an ended match, as the client in this seat names the two sides."""
    own = match.animal_of(seat)
    return own if match.is_won_by(seat) else ANIMALS[1 - ANIMALS.index(own)]


def fleet_of(layout: Layout) -> Fleet:
    if sorted((piece.length for piece in layout.pieces), reverse=True) != list(PIECES):
        raise IllegalLayout("place each of the pieces 5, 4, 3, 2 and 1 exactly once")
    ships: list[Ship] = []
    for length, x, y, vertical in layout.pieces:
        ship = lay(SIZE, length, *_row_and_column(x, y, layout.transposed), vertical=vertical)
        if ship is None:
            raise IllegalLayout(f"piece {length} is out of bounds")
        for other in ships:
            if set(ship) & set(other):
                raise IllegalLayout(f"pieces {len(other)} and {length} overlap")
        ships.append(ship)
    return as_fleet(ships)


def place(match: Match, seat: int, layout: Layout, now: float) -> Match:
    """Raises `IllegalLayout` only for a side that has not placed yet."""
    if placed := match.sides[seat].ships:
        try:
            if fleet_of(layout) == placed:
                return match
        except IllegalLayout:
            pass
        raise Refusal("you have already placed your pieces, and they cannot move", "already_placed")
    match = match.with_side(seat, ships=fleet_of(layout), transposed=layout.transposed, seen=now)
    match = match.with_side(seat, used=now - (match.started or now))
    return match.with_side(1 - seat, seen=now) if _opponent_has_placed(match, seat) else match


def wait(match: Match, seat: int, now: float) -> Match:
    """A poll keeps a seat only while there is nothing else that it could do."""
    is_held_up = bool(match.sides[seat].ships) and not _opponent_has_placed(match, seat)
    return note_presence(match, seat, now) if match.status == "waiting" or is_held_up else match


def shoot(match: Match, seat: int, aim: Aim, now: float) -> tuple[Match, bool | None]:
    """Whether the shot hit; None if there is nothing to shoot at yet."""
    if not match.sides[seat].ships:
        raise Refusal("place your pieces before you shoot", "not_placed")
    if not _opponent_has_placed(match, seat):
        return wait(match, seat, now), None
    transposed = match.sides[1 - seat].transposed and not aim.as_shown
    row, column = _row_and_column(aim.x, aim.y, transposed)
    cell = row * SIZE + column if 0 <= row < SIZE and 0 <= column < SIZE else None
    hit = cell is not None and match.result_at(seat, cell).hit
    if match.has_sunk_all(seat):  # It waits for the other side to use as many shots.
        return match, hit
    if aim.once and cell is not None and match.has_fired_at(seat, cell):
        return match, hit
    return strike(match, seat, cell, now), hit


def strike(match: Match, seat: int, cell: int | None, now: float) -> Match:
    match = count_shot(match, seat, cell, now)
    return match if match.reason else _ended_if_won(match, seat, now)


def table_is_free(match: Match, now: float) -> bool:
    if match.ended is None:
        return False
    return (
        match.winner is None
        or all(side.told for side in match.sides)
        or now >= match.ended + TABLE_CLEARED_AFTER
        or all(now >= side.seen + match.clock for side in match.sides)
    )


def _ended_if_won(match: Match, shooter: int, now: float) -> Match:
    if not match.fewest_shots:
        return lose(match, 1 - shooter, "sunk", now) if match.has_sunk_all(shooter) else match
    # The other side comes first: if both have finished, it did so earlier and wins a tie.
    for seat in (1 - shooter, shooter):
        if match.has_sunk_all(seat):
            rival = 1 - seat
            if match.sides[rival].fired >= match.sides[seat].fired:
                return lose(match, rival, "fewest_shots", now)
            if match.has_sunk_all(rival):
                return lose(match, seat, "fewest_shots", now)
    return match


def _opponent_has_placed(match: Match, seat: int) -> bool:
    return len(match.sides) == 2 and bool(match.sides[1 - seat].ships)


def _row_and_column(x: int, y: int, transposed: bool) -> tuple[int, int]:
    return (y, x) if transposed else (x, y)
