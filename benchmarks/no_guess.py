"""How long laying a no_guess Minesweeper board takes, with as many mines as it allows."""

from random import SystemRandom
from statistics import median, quantiles
from time import perf_counter

from chalicelib.games.minesweeper import no_guess
from chalicelib.games.minesweeper.grid import Shape

BOARDS = 300
SIZES = (5, 9, 16, 24, 30)


def main() -> None:
    print(f"| Board | Mines | Median | p99 | Max of {BOARDS} |")
    print("|---|--:|--:|--:|--:|")
    for size in SIZES:
        print(_row(size))


def _row(size: int) -> str:
    random = SystemRandom()  # as in production
    mines = no_guess.most_mines(Shape(size, size))
    milliseconds = []
    for _ in range(BOARDS):
        started = perf_counter()
        no_guess.scatter(Shape(size, size), mines, random)
        milliseconds.append((perf_counter() - started) * 1000)
    p99 = quantiles(milliseconds, n=100, method="inclusive")[-1]
    times = " | ".join(f"{time:.1f} ms" for time in (median(milliseconds), p99, max(milliseconds)))
    return f"| {size}x{size} | {mines} | {times} |"


if __name__ == "__main__":
    main()
