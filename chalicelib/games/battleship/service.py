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


def join(context: Context, user: str, ships: Fleet, opponent: Opponent | None) -> Joined:
    is_secret = context.caller is not None and context.caller.key in user

    def operation(matches: MatchRepository) -> Joined | Refusal:
        side = seating.new_side(context, user, names.fold(user), matches.tx.now)
        side = side.but(ships=ships, label=None if is_secret else user)
        return joining.join(matches, side, opponent)

    return repository.transact(context, "battleship", operation)


def poll(context: Context, user: str, game_id: int) -> Seated:
    def step(matches: MatchRepository, match: Match, seat: int) -> Seated:
        match, seat = joining.look_for_opponent(matches, Seated(match, seat))
        if match.status == "waiting":
            match = matches.save(note_presence(match, seat, matches.tx.now))
        return Seated(match, seat)

    seated = _in_seat(context, user, game_id, step)
    rules.check_seat_is_held(seated.match)
    return seated


def fire(context: Context, user: str, game_id: int, cell: int) -> Shot:
    def step(matches: MatchRepository, match: Match, seat: int) -> Shot:
        match, shot = rules.fire(match, seat, cell, matches.tx.now)
        if (answer := house.reply(match, context.runtime.random)) is not None:
            match, _ = rules.fire(match, house.SEAT, answer, matches.tx.now)
        matches.save(match)
        return shot

    return _in_seat(context, user, game_id, step)


def _in_seat(
    context: Context, user: str, game_id: int, step: Callable[[MatchRepository, Match, int], T]
) -> T:
    """Run `step` in the user's seat. A deadline that has passed is committed even if it refuses."""
    label_digest = seating.label_digest(context, names.fold(user))

    def operation(matches: MatchRepository) -> T | Refusal:
        match = matches.apply_deadline(game_id)
        if match is None:
            raise Refusal("there is no game with that game_id; join to get one", "unknown_game")
        digests = [side.label_digest for side in match.sides]
        if label_digest not in digests:
            raise Refusal("that user is not in this game; send the user that joined", "not_in_game")
        return matches.tx.refusal_or(lambda: step(matches, match, digests.index(label_digest)))

    return repository.transact(context, "battleship", operation)
