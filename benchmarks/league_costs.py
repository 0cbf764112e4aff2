"""What a league of 64 costs in its first round and its last: `python -m benchmarks.league_costs`.

The rounds between are resigned at once, which stores the same records in fewer requests.
"""

from collections.abc import Iterator
from functools import partial

from benchmarks.bill import Bill, empty_bill, new_arena
from benchmarks.inprocess import BOARD, turns
from chalicelib.contests.tournaments.tournament import MAX_ENTRANTS

_MISSES = 40
_REQUESTS = ("Join, and wait", "Poll while waiting", "Pairing", "Result", "Poll the table")
_ROUNDS = {0: "first", MAX_ENTRANTS - 2: "last"}


def rounds(players: list[str]) -> Iterator[list[tuple[str, str]]]:
    """Everyone plays once in each round: the first stays put, and the others rotate."""
    first, *others = players
    for turn in range(len(others)):
        order = [first, *others[turn:], *others[:turn]]
        yield [(order[at], order[-1 - at]) for at in range(len(order) // 2)]


def play(bill: Bill, url: str, pair: tuple[str, str], stage: str | None) -> None:
    join = partial(bill.call, method="POST", url=f"{url}/games/join", user="bot", board=BOARD)
    seat = join(kind=f"Join, and wait {stage}", key=pair[0]) | {"user": "bot"}
    poll = partial(bill.call, method="GET", url=f"{url}/games/status", key=pair[0], **seat)
    if stage:
        poll(kind=f"Poll while waiting {stage}")
    join(kind=f"Pairing {stage}", key=pair[1])
    if not stage:
        bill.call("", "POST", f"{url}/matches/battleship/{seat['game_id']}/resign", pair[0])
        return
    order, shots = pair if poll(kind="")["my_turn"] else pair[::-1], list(turns(_MISSES))
    for count, (side, shot) in enumerate(shots, 1):
        kind = f"Result {stage}" if count == len(shots) else ""
        bill.call(kind, "POST", f"{url}/games/fire", order[side], shot=shot, **seat)
    bill.call(f"Poll the table {stage}", "GET", f"{url}/tournament")


def main() -> None:
    with empty_bill() as bill:
        url, host, keys = new_arena(bill, MAX_ENTRANTS)
        bill.call("", "POST", f"{url}/tournament", host, game="battleship")
        for number, pairs in enumerate(rounds(keys)):
            for pair in pairs:
                play(bill, url, pair, _ROUNDS.get(number))
        assert bill.call("", "GET", f"{url}/tournament")["status"] == "finished"
    print("| Request | Read units, first round | Last | Write units, first round | Last |")
    print("|---|--:|--:|--:|--:|")
    for request in _REQUESTS:
        usages = [bill.kinds[f"{request} {stage}"] for stage in _ROUNDS.values()]
        means = [usage.read_units / usage.count for usage in usages]
        means += [usage.write_units / usage.count for usage in usages]
        print(f"| {request} | {' | '.join(f'{mean:.1f}' for mean in means)} |")


if __name__ == "__main__":
    main()
