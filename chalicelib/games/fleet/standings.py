"""Results, and each player's running total of them."""

from typing import NamedTuple

from chalicelib.games.fleet.match import Match, Side
from chalicelib.value import Value


class Result(NamedTuple):
    winner: Side
    loser: Side
    shots: int | None  # These are the winner's, if it sank everything.


def result_of(match: Match) -> Result | None:
    """None for a match that does not count: unfinished, or against the house or oneself."""
    if match.winner is None:
        return None
    winner, loser = match.sides[match.winner], match.sides[1 - match.winner]
    if winner.house or loser.house or winner.player == loser.player:
        return None
    return Result(winner, loser, winner.fired if match.has_sunk_all(match.winner) else None)


class Tally(Value, frozen=True):
    name: str
    played: int = 0
    won: int = 0
    sinkings: int = 0  # This counts the wins by sinking everything.
    shots: int = 0  # This is the total of shots in those wins.

    @property
    def mean_shots(self) -> float | None:
        return round(self.shots / self.sinkings, 2) if self.sinkings else None

    def with_win(self, shots: int | None) -> "Tally":
        tally = self.but(played=self.played + 1, won=self.won + 1)
        if shots is None:
            return tally
        return tally.but(sinkings=self.sinkings + 1, shots=self.shots + shots)

    def with_loss(self) -> "Tally":
        return self.but(played=self.played + 1)


class Standings(Value, frozen=True):
    tallies: dict[str, Tally]  # The keys are players' ids.
    since: float = 0  # A match that ended before the last reset does not count, if found late.

    def counting(self, result: Result) -> "Standings":
        winner, loser = (self.tallies.get(side.player, Tally(side.name)) for side in result[:2])
        changed = {
            result.winner.player: winner.with_win(result.shots),
            result.loser.player: loser.with_loss(),
        }
        return self.but(tallies=self.tallies | changed)


def by_mean_shots(tally: Tally) -> float:
    """Sorts the fewest mean shots first, and those with no mean last."""
    return tally.shots / tally.sinkings if tally.sinkings else float("inf")


def ranked(tallies: list[Tally]) -> list[Tally]:
    return sorted(tallies, key=lambda t: (-t.won, t.played, by_mean_shots(t), t.name))
