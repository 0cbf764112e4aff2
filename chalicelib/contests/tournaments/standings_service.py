"""Counts results in the standings, and takes a removed player's games out of them."""

from chalicelib.arenas import hosting
from chalicelib.arenas.arena import Arena, private_arena
from chalicelib.arenas.visit import HOST_ID, Context
from chalicelib.contests.tournaments.records import standings_of
from chalicelib.contests.tournaments.results import MatchGame
from chalicelib.contests.tournaments.scores import Game, Score, change_in_score
from chalicelib.contests.tournaments.standings import Meetings, Standing, Standings, toggled
from chalicelib.store.transaction import Transaction

_MOST_UPDATED = 25


def record(tx: Transaction, arena: Arena, game_name: str, before: Game | None, after: Game) -> None:
    stored = standings_of(game_name)
    changes = [change_in_score(before, after, seat) for seat in (0, 1)]
    if changes[0] == Score():
        return
    standings = stored.totals.of(arena).get(tx) or Standings()
    if not standings.counts(after):
        return
    for player, name in zip(after.players, after.names, strict=True):
        standings = standings.with_player(player, name)
    pair = [standings.players[player] for player in after.players]
    known = {standing.number for standing in standings.players.values()}
    meetings = [
        _meetings(tx, arena, game_name, player, pair[seat])
        .among(known)
        .plus(pair[1 - seat].number, changes[seat], changes[1 - seat])
        for seat, player in enumerate(after.players)
    ]
    between = meetings[0].own.score(pair[1].number)
    if min(between.won, between.lost) < 0:  # This voids a result that has been forgotten.
        return
    for seat, player in enumerate(after.players):
        stored.meetings.of(arena).put(tx, meetings[seat], player)
        if not any(standing.is_left_out for standing in pair):
            standings = standings.plus(player, changes[seat])
    stored.totals.of(arena).put(tx, standings)


def follow_membership(tx: Transaction, arena: Arena, game_name: str) -> Standings:
    """Leave out the games of removed players, restore those of returned ones, forget the rest."""
    stored, present = standings_of(game_name).totals.of(arena), arena.member_ids | {HOST_ID}
    standings = before = stored.get(tx) or Standings()
    for player in before.out_of_date(present)[:_MOST_UPDATED]:
        meetings = _meetings(tx, arena, game_name, player, before.players[player])
        standings = toggled(standings, player, meetings)
    remembered = present | arena.removed_ids
    players = standings.players.items()
    standings = standings.but(
        players={id: each for id, each in players if id in remembered or not each.is_left_out}
    )
    if standings != before:
        stored.put(tx, standings)
    return standings


def ranked(context: Context, game: MatchGame) -> list[Standing]:
    game.end_overdue(context)
    slot = standings_of(game.name).totals.of(context.arena).slot()
    standings = context.db.get(slot) or Standings()

    def operation(tx: Transaction) -> Standings:
        tx.get(slot)  # The arena is read after this, so it knows of everyone in the standings.
        arena = private_arena(context.arena.id, hosting.load(tx, context.arena.id))
        return follow_membership(tx, arena, game.name)

    if standings.out_of_date(context.still_here(standings.players)):
        standings = context.db.transact(operation)
        context.refresh()
    return standings.ranked(context.still_here(standings.players))


def reset(context: Context, game_name: str) -> None:
    stored = standings_of(game_name).totals.of(context.arena)

    def operation(tx: Transaction) -> None:
        stored.put(tx, (stored.get(tx) or Standings()).but(players={}, since=tx.now))

    context.db.transact(operation)


def _meetings(tx: Transaction, arena: Arena, game: str, player: str, own: Standing) -> Meetings:
    """A record with another number is from before a reset, or of an earlier player of this name."""
    found = standings_of(game).meetings.of(arena).get(tx, player)
    return found if found and found.number == own.number else Meetings(own.number)
