"""Battleship's three operations, each one commit."""

from collections.abc import Callable
from typing import TypeVar

from chalicelib import names
from chalicelib.arenas.record import Opponent
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal
from chalicelib.games.battleship import rules
from chalicelib.games.fleet import house, joining, repository, seating
from chalicelib.games.fleet.joining import Joined
from chalicelib.games.fleet.match import Match, Shot, note_presence
from chalicelib.games.fleet.repository import MatchRepository, Seated
from chalicelib.games.fleet.ships import Fleet

T = TypeVar("T")


def label_of(user: str, uuid: str) -> str:
    return uuid or names.fold(user)


def join(
    context: Context, user: str, ships: Fleet, opponent: Opponent | None, uuid: str = ""
) -> Joined:
    is_secret = context.caller is not None and context.caller.key in user

    def operation(matches: MatchRepository) -> Joined | Refusal:
        if held := seating.unfinished_seat(matches, uuid):
            return Joined(*held, {})
        side = seating.new_side(context, user, label_of(user, uuid), matches.tx.now)
        side = side.but(ships=ships, label=None if is_secret else user)
        joined = joining.join(matches, side, opponent)
        # A private arena gives every seat a pointer, and the public one only those that need it.
        if uuid and isinstance(joined, Joined) and not context.arena.is_private:
            matches.save_pointer(side.label_digest.hex(), joined.match, joined.seat)
        return joined

    return repository.transact(context, "battleship", operation)


def poll(context: Context, label: str, game_id: int) -> Seated:
    def step(matches: MatchRepository, match: Match, seat: int) -> Seated:
        match, seat = joining.look_for_opponent(matches, Seated(match, seat))
        if match.status == "waiting":
            match = matches.save(note_presence(match, seat, matches.tx.now))
        return Seated(match, seat)

    seated = _in_seat(context, label, game_id, step)
    rules.check_seat_is_held(seated.match)
    return seated


def fire(context: Context, label: str, game_id: int, cell: int, *, once: bool = False) -> Shot:
    def step(matches: MatchRepository, match: Match, seat: int) -> Shot:
        if once and match.has_fired_at(seat, cell):
            return match.result_at(seat, cell)
        match, shot = rules.fire(match, seat, cell, matches.tx.now)
        if (answer := house.reply(match, context.runtime.random)) is not None:
            match, _ = rules.fire(match, house.SEAT, answer, matches.tx.now)
        matches.save(match)
        return shot

    return _in_seat(context, label, game_id, step)


def _in_seat(
    context: Context, label: str, game_id: int, step: Callable[[MatchRepository, Match, int], T]
) -> T:
    """Run `step` in the label's seat. A passed deadline is committed even if it refuses."""
    label_digest = seating.label_digest(context, label)

    def operation(matches: MatchRepository) -> T | Refusal:
        match = matches.apply_deadline(game_id)
        if match is None:
            raise Refusal("there is no game with that game_id; join to get one", "unknown_game")
        digests = [side.label_digest for side in match.sides]
        if label_digest not in digests:
            raise Refusal("that user is not in this game; send the user that joined", "not_in_game")
        return matches.tx.refusal_or(lambda: step(matches, match, digests.index(label_digest)))

    return repository.transact(context, "battleship", operation)
