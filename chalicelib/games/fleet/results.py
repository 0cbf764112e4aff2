"""Tells the standings and the tournament of a match, in the commit that changes it."""

from chalicelib.arenas.visit import Context
from chalicelib.contests.tournaments import results, standings_service
from chalicelib.contests.tournaments.scores import Game
from chalicelib.games.fleet.match import Match
from chalicelib.games.fleet.ships import BOARDS
from chalicelib.store.transaction import Transaction


def record(tx: Transaction, context: Context, before: Match | None, after: Match) -> None:
    """For a match that has begun, ended or been voided."""
    earlier, game = _as_game(before) if before else None, _as_game(after)
    if game is None:
        return
    standings_service.record(tx, context.arena, after.game, earlier, game)
    if after.tournament:
        results.record(tx, context, after.tournament, earlier, game)


def _as_game(match: Match) -> Game | None:
    """None for a match that never counts: one without an opponent, or with the house or oneself."""
    if len(match.sides) < 2 or match.sides[1].house:
        return None
    one, other = match.sides
    if one.player == other.player:
        return None
    game = Game(match.id, (one.player, other.player), (one.name, other.name), match.started)
    game = game.but(ended=match.ended, reason=match.reason, voided=match.voided)
    if match.winner is None:
        return game
    fired = match.sides[match.winner].fired
    # The loser cannot spoil the winner's tie-break by giving up, as what was left counts as hit.
    left = sum(BOARDS[match.game].lengths) - match.hits_by(match.winner)
    return game.but(winner=match.winner, shots=None if left else fired, tiebreak_shots=fired + left)
