"""Counts a private arena's results, each in the commit that ends its match."""

from chalicelib.arenas.arena import Arena
from chalicelib.games.fleet.match import Match
from chalicelib.games.fleet.records import OF_GAME, TOURNAMENT
from chalicelib.games.fleet.standings import Standings, result_of
from chalicelib.store.transaction import Transaction


def count(tx: Transaction, arena: Arena, match: Match) -> None:
    result = result_of(match)
    if result is None:
        return
    standings = OF_GAME[match.game].standings.of(arena)
    totals = standings.get(tx) or Standings({})
    if match.reason != "timeout" or (match.ended or 0) > totals.since:
        standings.put(tx, totals.counting(result))
    tournament = TOURNAMENT.of(arena).get(tx) if match.tournament else None
    if tournament and tournament.number == match.tournament and not tournament.closed:
        TOURNAMENT.of(arena).put(tx, tournament.counting(result))
