"""How fast bad input is answered by a server whose memory is capped. Linux only."""

import http.client
import resource
import sys
from contextlib import closing, suppress
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.server import serving
from testkit.bad_input import MINES, PUZZLE, Probe, past_the_limits, worst_cases
from testkit.fetching import call

CAP_MB = 256
REPEATS = 5

_FAR_TOO_LARGE = Probe("A body of 512 MB", MINES, "x" * 2**20, 413, "256 KB")


def main() -> None:
    with serving() as server:
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (CAP_MB * 2**20,) * 2)
        arena = call("POST", f"{server.url}/arenas", name="Limits")
        url, key = arena["url"], arena["host_key"]
        call("POST", f"{url}/rooms", key, name="attic", duration=3600)
        call("POST", f"{url}/rooms/attic/games", key, puzzle=PUZZLE)
        before = int(server.peak_mb())
        print(f"| Input | Status | Median of {REPEATS} |\n|---|--:|--:|")
        as_expected = [_report(url, key, probe) for probe in (*past_the_limits(), *worst_cases())]
        as_expected.append(_report(url, key, _FAR_TOO_LARGE, copies=512))
        after = int(server.peak_mb())
    print(f"\nPeak resident memory, with the workers': {before} MB before, {after} MB after.")
    print(f"Each process is capped at {CAP_MB} MB.")
    if not all(as_expected):
        sys.exit("Some input did not get the answer that it should.")


def _report(url: str, key: str, probe: Probe, copies: int = 1) -> bool:
    replies = [_send(url, key, probe, copies) for _ in range(REPEATS)]
    status, text, _ = replies[-1]
    as_expected = status == probe.status and probe.said in text
    shown = str(status) if as_expected else f"{status}, unexpected: {text[:100]}"
    print(f"| {probe.what} | {shown} | {median(ms for *_, ms in replies):.1f} ms |", flush=True)
    return as_expected


def _send(url: str, key: str, probe: Probe, copies: int) -> tuple[int, str, float]:
    """Declares `copies` of the body and sends one: a refusal must not wait for the rest."""
    (method, path), base, body = probe.line.split(), urlsplit(url), probe.body.encode()
    headers = {"Authorization": f"Bearer {key}", "Content-Length": str(len(body) * copies)}
    with closing(http.client.HTTPConnection(base.netloc, timeout=60)) as connection:
        started = perf_counter()
        with suppress(ConnectionError):  # the server may answer, and stop reading
            connection.request(method, base.path + path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), (perf_counter() - started) * 1000


if __name__ == "__main__":
    main()
