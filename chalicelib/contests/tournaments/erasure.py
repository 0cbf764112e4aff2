"""An erased player's results stay under their alias, so that nobody else's change."""

from functools import partial

from chalicelib.arenas.erasure import Erasers, Erasure
from chalicelib.contests.tournaments.records import CARDS, EARLIER, GAMES, LATEST, standings_of
from chalicelib.contests.tournaments.scores import Game
from chalicelib.contests.tournaments.standings import Meetings, Standings
from chalicelib.contests.tournaments.tournament import Tournament


def _from_tournament(erasure: Erasure[Tournament], tournament: Tournament) -> None:
    """The scorecard moves in the same commit, so that no table is ever read without it."""
    if erasure.player in tournament.entrants:
        entrants = {
            erasure.id(id): entrant.but(name=erasure.name(entrant.name))
            for id, entrant in tournament.entrants.items()
        }
        erasure.replace(tournament.but(entrants=entrants))
        erasure.move_to_alias(CARDS.of(erasure.context.arena, tournament.number))


def _from_game(erasure: Erasure[Game], game: Game) -> None:
    players, names = map(erasure.id, game.players), map(erasure.name, game.names)
    erasure.replace(game.but(players=tuple(players), names=tuple(names)))


def _from_standings(game: str, erasure: Erasure[Standings], standings: Standings) -> None:
    if erasure.player in standings.players:
        players = {
            erasure.id(id): standing.but(name=erasure.name(standing.name))
            for id, standing in standings.players.items()
        }
        erasure.replace(standings.but(players=players))
        erasure.move_to_alias(standings_of(game).meetings.of(erasure.context.arena))


def _from_meetings(erasure: Erasure[Meetings], _: Meetings) -> None:
    """One that did not move with the standings is from before a reset, and counts for nothing."""
    if erasure.sort == erasure.player:
        erasure.delete()


def standings_erasers(game: str) -> Erasers:
    totals, meetings = standings_of(game)
    return {totals: partial(_from_standings, game), meetings: _from_meetings}


erasers: Erasers = {LATEST: _from_tournament, EARLIER: _from_tournament, GAMES: _from_game}
