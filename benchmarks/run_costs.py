"""What 1,000 games would cost on AWS, and what a class of 40 would ask of the table.

Run it with `python -m benchmarks.run_costs`. One student takes a challenge in an arena of 40, paced
as on DynamoDB, on a clock that only requests and waits move. Each run is paced alone, so the class
is that student 40 times over, all in the same instant, which is the worst case.
"""

import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any, NamedTuple
from unittest import mock

from benchmarks import run_bots
from benchmarks.bill import Bill, empty_bill, new_arena
from chalicelib.contests.runs import pacing
from chalicelib.contests.runs.run import Run
from infra.aws.cost import Limits

GAMES, STUDENTS = 1000, 40
STEP_SECONDS = 0.05  # This is assumed for a round trip with the bot's thinking.
DEFAULT_LIMITS = Limits(300)
RETRY_SECONDS = 5  # A throttled write is retried for twice this long.
LEAST_CHARGED = 0.95  # The start of a run is counted, but not paced.
_KIND = "run"


class Case(NamedTuple):
    name: str
    game: dict[str, str]
    bot: Callable[[Random], run_bots.Bot]
    most_cents: float


_BATTLESHIP, _EXPERT = {"game": "battleship"}, {"game": "minesweeper", "level": "expert"}
CASES = (
    Case("Battleship, `hard`", _BATTLESHIP, partial(run_bots.house, "battleship", "hard"), 2),
    Case("Battleship, random", _BATTLESHIP, run_bots.random_shots, 2),
    Case(
        "Battleship, 100 cells a move", _BATTLESHIP, partial(run_bots.random_shots, at_once=100), 2
    ),
    Case("Expert, one cell", _EXPERT, partial(run_bots.deducing, one_cell=True), 4),
    Case("Expert, all safe cells", _EXPERT, partial(run_bots.deducing, one_cell=False), 4),
)


def take_challenge(bill: Bill, case: Case) -> tuple[Any, list[int]]:
    """The finished run, and the class's write units in each second."""
    url, host, (key, *_) = new_arena(bill, STUDENTS)
    challenge = bill.call("", "POST", f"{url}/challenges", host, name="T", games=GAMES, **case.game)
    usage, started = bill.kinds[_KIND], bill.now
    units: Counter[int] = Counter()

    def call(method: str, path: str, **values: object) -> Any:
        before = usage.write_units
        reply = bill.call(_KIND, method, url + path, key, **values)
        units[int(bill.now - started)] += (usage.write_units - before) * STUDENTS
        return reply

    bill.request_seconds = STEP_SECONDS
    first = call("POST", f"/challenges/{challenge['id']}/runs")
    (run,) = deque(run_bots.steps(call, first, case.bot(Random(1))), maxlen=1)
    return run, [units[second] for second in range(max(units) + 1)]


def busiest(units: list[int], seconds: int) -> float:
    return max(sum(units[at : at + seconds]) for at in range(len(units))) / seconds


def main() -> None:
    alone = ["| 1,000 games | Score | Requests | Write units | MB sent | Cents |", _rule(5)]
    together = [
        "| A class of 40 | Seconds | Requests a second | Read units a second "
        f"| Write units a second | In the busiest {RETRY_SECONDS} s "
        "| In the busiest second | Estimated / counted |",
        _rule(7),
    ]
    faults = []
    for case in CASES:
        with empty_bill() as bill, _estimates() as estimates:
            run, units = take_challenge(bill, case)
        usage, seconds = bill.kinds[_KIND], run["summary"]["seconds"]
        counts = (usage.count, usage.read_units, usage.write_units)
        requests, reads, writes = (count * STUDENTS / seconds for count in counts)
        peak, charged = busiest(units, RETRY_SECONDS), sum(estimates) / usage.write_units
        alone.append(
            f"| {case.name} | {run['summary']['mean']:.2f} | {usage.count:,} "
            f"| {usage.write_units:,} | {usage.bytes_sent / 1e6:.1f} | {usage.dollars * 100:.2f} |"
        )
        figures = (f"{n:,.0f}" for n in (seconds, requests, reads, writes, peak, max(units)))
        together.append(f"| {case.name} | {' | '.join(figures)} | {charged:.2f} |")
        if usage.dollars * 100 >= case.most_cents:
            faults.append(f"{case.name}: it should cost under {case.most_cents} cents")
        if charged < LEAST_CHARGED:
            faults.append(f"{case.name}: the pace underestimates its write units")
        if peak > DEFAULT_LIMITS.write_units or reads > DEFAULT_LIMITS.read_units:
            faults.append(f"{case.name}: the class fills the table's default cap")
    print(*alone, "", *together, sep="\n")
    if faults:
        sys.exit("\n".join(faults))


@contextmanager
def _estimates() -> Iterator[list[int]]:
    """Collects the write units that the pace charges for each step."""
    estimate, charged = pacing.write_units, []

    def noting(run: Run) -> int:
        charged.append(units := estimate(run))
        return units

    with mock.patch.object(pacing, "write_units", noting):
        yield charged


def _rule(figures: int) -> str:
    return "|---|" + "--:|" * figures


if __name__ == "__main__":
    main()
