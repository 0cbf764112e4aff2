"""Works tables out from listed games, by the documented rules and with none of the app's code."""

from collections import Counter
from fractions import Fraction
from math import inf
from typing import Any

Json = dict[str, Any]


def league_table(entrants: list[str], games: list[Json]) -> list[Json]:
    """`games` are the ones that count."""
    wins = Counter(game["winner"] for game in games)

    def merit(name: str) -> dict[str, Fraction | float]:
        """In each figure, the lower is the better."""
        won = [game for game in games if game["winner"] == name]
        over_equals = [game for game in won if wins[_loser(game)] == wins[name]]
        shots = Fraction(sum(game["tiebreak_shots"] for game in won), len(won)) if won else inf
        return {"wins": -len(won), "head_to_head": -len(over_equals), "shots": shots}

    merits = {name: merit(name) for name in entrants}
    order = sorted(entrants, key=lambda name: (*merits[name].values(), name))
    rows: list[Json] = []
    for place, name in enumerate(order, 1):
        below = merits[order[min(place, len(order) - 1)]]
        differences = [key for key in below if below[key] != merits[name][key]]
        is_level = rows and rows[-1]["decided_by"] is None
        rank = rows[-1]["rank"] if is_level else place
        rows.append(_row(name, games, rank, differences[0] if differences else None))
    return rows


def bracket(seeds: list[str], best_of: int, games: list[Json]) -> list[list[Json]]:
    """The number of seeds is a power of two, so there are no byes."""
    places = {2: "12", 4: "1423", 8: "18452736"}[len(seeds)]
    left, rounds = [seeds[int(place) - 1] for place in places], []
    while len(left) > 1:
        ties = [_tie(left[at : at + 2], best_of, games) for at in range(0, len(left), 2)]
        left = [tie["winner"] for tie in ties]
        rounds.append(ties)
    in_ties = sum(sum(tie["wins"]) for ties in rounds for tie in ties)
    assert in_ties == len(games), "a game was played outside the bracket"
    return rounds


def knockout_table(seeds: list[str], rounds: list[list[Json]], games: list[Json]) -> list[Json]:
    ties_won = Counter(tie["winner"] for ties in rounds for tie in ties)
    order = sorted(seeds, key=lambda name: -ties_won[name])
    rows = []
    for name, below in zip(order, [*order[1:], order[-1]], strict=True):
        rank = 1 + sum(ties_won[other] > ties_won[name] for other in seeds)
        rows.append(_row(name, games, rank, "wins" if ties_won[name] > ties_won[below] else None))
    return rows


def _tie(players: list[str], best_of: int, games: list[Json]) -> Json:
    winners = [game["winner"] for game in games if set(game["players"]) == set(players)]
    wins = [winners.count(name) for name in players]
    assert winners, f"{players} never met"
    is_decided = min(wins) < winners.count(winners[-1]) == best_of // 2 + 1
    assert is_decided, f"the tie of {players} did not stop when it was decided: {winners}"
    return {"players": players, "wins": wins, "winner": winners[-1]}


def _row(name: str, games: list[Json], rank: int, decided_by: str | None) -> Json:
    won = [game for game in games if game["winner"] == name]
    return {
        "name": name,
        "played": sum(name in game["players"] for game in games),
        "won": len(won),
        "mean_shots": _mean([game["shots"] for game in won if game["shots"]]),
        "tiebreak_shots": _mean([game["tiebreak_shots"] for game in won]),
        "rank": rank,
        "owes": 0,
        "decided_by": decided_by,
    }


def _mean(figures: list[int]) -> float | None:
    return round(sum(figures) / len(figures), 2) if figures else None


def _loser(game: Json) -> str:
    return str(game["players"][game["players"][0] == game["winner"]])
