"""An evening of starter Battleship bots, with the server killed: its length and its requests."""

import argparse
import json
import time
from collections import Counter
from typing import TextIO

from benchmarks.server import serving
from testkit.evening.host import play_evening


class Traffic:
    """The bots' requests, read from the server's log as it grows."""

    def __init__(self, log: TextIO) -> None:
        self._log, self._unfinished_line = log, ""
        self.started = self.sampled = time.monotonic()
        self.requests: Counter[str] = Counter()
        self.peaks: dict[str, float] = {}
        self.refusals: Counter[str] = Counter()

    def watch_for_a_second(self) -> None:
        time.sleep(1)
        *lines, self._unfinished_line = (self._unfinished_line + self._log.read()).split("\n")
        previous, self.sampled = self.sampled, time.monotonic()
        recent: Counter[str] = Counter()
        for entry in map(json.loads, lines):
            assert entry["level"] != "fault", entry
            route = entry.get("route", "").removeprefix("/arenas/{arena}")
            if route.startswith(("/games", "/me")):
                recent.update([f"{entry['method']} {route}", "All"])
                self.refusals.update([entry["error"]] if entry["error"] else [])
        self.requests += recent
        for route, count in recent.items():
            self.peaks[route] = max(self.peaks.get(route, 0), count / (self.sampled - previous))

    def report(self) -> None:
        seconds = self.sampled - self.started
        print(f"It took {seconds:.0f} s. Refusals: {dict(self.refusals)}\n")
        print("| Route | Requests | Mean a second | Peak a second |")
        print("|---|--:|--:|--:|")
        for route, count in self.requests.most_common():
            print(f"| {route} | {count:,} | {count / seconds:.1f} | {self.peaks[route]:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=40)
    parser.add_argument("--top", type=int, default=8, choices=(2, 4, 8))
    parser.add_argument("--pause", type=float, default=0.05, help="the bots' own option")
    options = parser.parse_args()
    with serving() as server, server.log.open() as log:
        traffic = Traffic(log)
        evening = play_evening(
            server.url,
            **vars(options),
            restart_server=server.kill_and_restart,
            wait=traffic.watch_for_a_second,
        )
    for tournament, games in evening:
        endings = Counter(f"{game['status']} ({game['reason']})" for game in games)
        decided_by = Counter(row["decided_by"] for row in tournament["table"])
        print(f"{tournament['name']} is as recomputed. Its games: {dict(endings)}")
        print(f"Its rows were decided by: {dict(decided_by)}")
    traffic.report()


if __name__ == "__main__":
    main()
