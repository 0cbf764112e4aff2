"""What the host, or a tournament, can do to a match."""

from functools import partial

from chalicelib.arenas.visit import HOST_ID, Context
from chalicelib.contests.tournaments.results import MatchGame
from chalicelib.errors import Refusal, conflict
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet import overdue, repository, seating
from chalicelib.games.fleet.match import Match
from chalicelib.games.fleet.pairing import MAX_WAITING_SEATS
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.ships import BOARDS, GameName
from chalicelib.store.transaction import Transaction

_MOST_SEATS = MAX_WAITING_SEATS + 2  # The spare ones clear up after earlier removals.


def void(context: Context, game: GameName, match_id: int, reason: str) -> Match:
    def operation(matches: MatchRepository) -> Match:
        match = matches.apply_deadline(match_id)
        if match is None:
            raise repository.no_such_match()
        if len(match.sides) < 2:
            raise Refusal("this seat never had an opponent, so there is no game to void")
        if match.started is None:
            raise conflict("this match is older than the records that voiding needs", "too_late")
        return match if match.voided else matches.save(rules.void(match, reason, matches.tx.now))

    return repository.transact(context, game, operation)


def on_removal(tx: Transaction, context: Context, player: str) -> None:
    """Give up their waiting seats. A match in play ends when its other side next looks at it."""
    present = context.arena.member_ids | {HOST_ID}
    for game in BOARDS:
        matches = MatchRepository(tx, context, game)
        deserted = [seat for seat in matches.lobby().waiting if seat.owner not in present]
        for seat in sorted(deserted, key=lambda seat: seat.owner != player)[:_MOST_SEATS]:
            seating.give_up_waiting_seat(matches, seat.match_id)


def _resign(game: GameName, tx: Transaction, context: Context, player: str, match_id: int) -> None:
    matches = MatchRepository(tx, context, game)
    if match := matches.get(match_id):
        seating.give_up(matches, match_id, [side.player for side in match.sides].index(player))


match_games = [
    MatchGame(game, partial(overdue.end_some, game=game), partial(_resign, game)) for game in BOARDS
]
