"""Battleship's three operations, each one commit."""

from chalicelib import names
from chalicelib.arenas.record import Opponent
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal
from chalicelib.games.battleship import rules
from chalicelib.games.fleet import house, seating
from chalicelib.games.fleet.lobby import Joining
from chalicelib.games.fleet.match import Match, Shot, note_presence
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.seating import Seated
from chalicelib.games.fleet.ships import Fleet


def join(context: Context, user: str, ships: Fleet, opponent: Opponent | None) -> Match:
    def operation(matches: MatchRepository) -> Match:
        now = matches.tx.now
        seat = seating.new_seat(context, user, names.fold(user), now).but(ships=ships)
        joining = Joining(matches, seat, opponent)
        if waiting := joining.already_waiting():
            again = waiting.with_seat(0, ships=ships, seen=now, player=seat.player)
            return matches.save(again.but(created=now))
        return joining.join().match

    return seating.transact(context, "battleship", operation)


def poll(context: Context, user: str, game_id: int) -> Seated:
    def operation(matches: MatchRepository) -> Seated:
        match, seat = _seated(matches, user, game_id)
        rules.check_seat_is_held(match)
        if match.status == "waiting":
            match = matches.save(note_presence(match, seat, matches.tx.now))
        return Seated(match, seat)

    return seating.transact(context, "battleship", operation)


def fire(context: Context, user: str, game_id: int, cell: int) -> Shot:
    def operation(matches: MatchRepository) -> Shot:
        match, shot = rules.fire(*_seated(matches, user, game_id), cell, matches.tx.now)
        if (answer := house.reply(match, context.runtime.random)) is not None:
            match, _ = rules.fire(match, house.SEAT, answer, matches.tx.now)
        matches.save(match)
        return shot

    return seating.transact(context, "battleship", operation)


def _seated(matches: MatchRepository, user: str, game_id: int) -> Seated:
    match = matches.load(game_id)
    if match is None:
        raise Refusal("there is no game with that game_id; join to get one", "unknown_game")
    ticket = seating.ticket(matches.context, names.fold(user))
    for index, seat in enumerate(match.seats):
        if seat.ticket == ticket:
            return Seated(match, index)
    raise Refusal("that user is not in this game; send the user that joined", "not_in_game")
