"""Means with their 95% intervals, and whether one is better than another."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from chalicelib.contests.runs.solo import Unit
from chalicelib.value import Value

Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations.
FEWEST_FOR_NORMAL = 30
_DECIMALS = 4

Verdict = Literal["better", "worse", "undecided"]


class Sums(Value, frozen=True):
    """All that is needed of any number of scores."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def adding(self, scores: Iterable[float]) -> "Sums":
        added = list(scores)
        return Sums(
            self.count + len(added),
            math.fsum([self.total, *added]),
            math.fsum([self.squares, *(score * score for score in added)]),
        )

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def variance_of_mean(self) -> float:
        spread = max(self.squares - self.total * self.mean, 0)
        return spread / max(self.count - 1, 1) / self.count


class Estimate(NamedTuple):
    mean: float
    low: float | None
    high: float | None


def estimate(sums: Sums, unit: Unit) -> Estimate:
    if unit == "win_rate":
        return wilson(sums.mean, sums.count)
    return _normal(sums.mean, sums.variance_of_mean, sums.count)


def wilson(rate: float, games: int) -> Estimate:
    weight = Z * Z / games
    centre = (rate + weight / 2) / (1 + weight)
    reach = Z * math.sqrt(rate * (1 - rate) / games + weight / games / 4) / (1 + weight)
    return _rounded(rate, max(centre - reach, 0), min(centre + reach, 1))


def paired_difference(ours: Iterable[float], theirs: Iterable[float]) -> Estimate:
    """Comparing game by game cancels the luck of the boards."""
    sums = Sums().adding(one - other for one, other in zip(ours, theirs, strict=True))
    return _normal(sums.mean, sums.variance_of_mean, sums.count)


def difference(ours: Sums, theirs: Sums) -> Estimate:
    variance = ours.variance_of_mean + theirs.variance_of_mean
    return _normal(ours.mean - theirs.mean, variance, min(ours.count, theirs.count))


def lower_is_better(unit: Unit) -> bool:
    return unit == "shots"


def verdict(gap: Estimate, unit: Unit) -> Verdict:
    if gap.low is None or gap.high is None or gap.low <= 0 <= gap.high:
        return "undecided"
    return "better" if (gap.mean < 0) == lower_is_better(unit) else "worse"


def is_better(one: Estimate, other: Estimate, unit: Unit) -> bool:
    return one.mean < other.mean if lower_is_better(unit) else one.mean > other.mean


def is_clearly_better(one: Estimate, other: Estimate, unit: Unit) -> bool:
    """Whether the whole of one interval is better than the whole of the other."""
    lower, upper = (one, other) if lower_is_better(unit) else (other, one)
    return lower.high is not None and upper.low is not None and lower.high < upper.low


def _normal(mean: float, variance: float, games: int) -> Estimate:
    if games < FEWEST_FOR_NORMAL:
        return Estimate(round(mean, _DECIMALS), None, None)
    reach = Z * math.sqrt(variance)
    return _rounded(mean, mean - reach, mean + reach)


def _rounded(*figures: float) -> Estimate:
    return Estimate(*(round(figure, _DECIMALS) for figure in figures))
