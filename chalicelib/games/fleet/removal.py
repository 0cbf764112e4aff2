"""What the commit that removes a player does to Battleship and Critters."""

from chalicelib.arenas.visit import HOST_ID, Context
from chalicelib.games.fleet import seating
from chalicelib.games.fleet.pairing import MAX_WAITING_SEATS
from chalicelib.games.fleet.records import OF_GAME
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.standings import Standings
from chalicelib.store.transaction import Transaction

_MOST_SEATS = MAX_WAITING_SEATS + 2  # The spare ones clear up after earlier removals.


def on_removal(tx: Transaction, context: Context, player: str) -> None:
    """Give up their waiting seats, and drop the totals of those whom the arena has forgotten."""
    arena = context.arena
    present = arena.member_ids | {HOST_ID}
    for game, stored in OF_GAME.items():
        matches = MatchRepository(tx, context, game)
        deserted = [seat for seat in matches.lobby().waiting if seat.owner not in present]
        for seat in sorted(deserted, key=lambda seat: seat.owner != player)[:_MOST_SEATS]:
            seating.give_up_waiting_seat(matches, seat.match_id)
        standings = stored.standings.of(arena)
        totals = standings.get(tx) or Standings({})
        known = present | arena.removed_ids
        tallies = {id: tally for id, tally in totals.tallies.items() if id in known}
        if tallies != totals.tallies:
            standings.put(tx, totals.but(tallies=tallies))
