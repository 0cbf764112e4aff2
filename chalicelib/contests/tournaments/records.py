"""What tournaments and standings store."""

from functools import cache
from typing import Any, NamedTuple

from chalicelib.contests.tournaments.scores import Game, Scorecard
from chalicelib.contests.tournaments.standings import Meetings, Standings
from chalicelib.contests.tournaments.tournament import Tournament
from chalicelib.store import codec
from chalicelib.store.collection import Collection, Through


@codec.upgrader(Tournament, from_format=1)
def _counts_as_opening_cards(fields: list[Any]) -> list[Any]:
    """An entrant was a number, a name, and by rival the games begun, won, sunk and their shots."""
    number, game, games_per_pair, entrants, closed = fields

    def upgraded(own: int, name: str, *counts: list[int]) -> list[Any]:
        against, playing = {}, []
        for rival, _, _, their_wins, *_ in entrants.values():
            begun, won, sunk, shots = (count[rival] for count in counts)
            if begun:
                against[rival] = [won, their_wins[own], sunk, shots, sunk, shots]
            playing += [[rival, 0]] * (begun - won - their_wins[own])
        return [own, name, 0, [against, playing]]

    return [number, game, games_per_pair, {id: upgraded(*e) for id, e in entrants.items()}, closed]


@codec.upgrader(Standings, from_format=1)
def _with_numbers(fields: list[Any]) -> list[Any]:
    players = {
        id: [name, number, [won, played - won, sunk, shots, sunk, shots]]
        for number, (id, (name, played, won, sunk, shots)) in enumerate(fields[0].items())
    }
    return [players, len(players)]


def _every_number(_: str, latest: Tournament) -> range:
    return range(1, latest.number + 1)


LATEST = Collection("tournament", Tournament, found_at=("",))
EARLIER = Collection("tournaments/earlier", Tournament, found_at=("",))
GAMES = Collection("tournaments/games", Game, found_through=Through(LATEST, _every_number))
CARDS = Collection("tournaments/cards", Scorecard, found_through=Through(LATEST, _every_number))

collections: list[Collection[Any]] = [LATEST, EARLIER, GAMES, CARDS]


class StandingsCollections(NamedTuple):
    totals: Collection[Standings]
    meetings: Collection[Meetings]


@cache
def standings_of(game: str) -> StandingsCollections:
    return StandingsCollections(
        Collection(f"{game}/standings", Standings, found_at=("",)),
        Collection(f"{game}/meetings", Meetings, found_at=("",)),
    )
