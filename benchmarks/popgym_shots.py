"""Plays POPGym's Battleship for the given seconds, and prints shots a second and a CPU second.

It imports nothing of ours, so that the Python of another environment can run it.
"""

import sys
import time
from importlib import import_module
from random import Random


def main() -> None:
    game = import_module("popgym.envs.battleship").Battleship(10, [5, 4, 3, 3, 2])
    cells, random = [divmod(cell, 10) for cell in range(100)], Random(1)
    shots, started, cpu = 0, time.perf_counter(), time.process_time()
    while (seconds := time.perf_counter() - started) < float(sys.argv[1]):
        game.reset()
        for cell in random.sample(cells, len(cells)):
            shots += 1
            _, _, has_won, is_out_of_shots, _ = game.step(cell)
            if has_won or is_out_of_shots:
                break
    print(shots / seconds, shots / (time.process_time() - cpu))


if __name__ == "__main__":
    main()
