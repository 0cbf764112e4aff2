"""How likely each cell is to hold a ship, given the shots so far.

This counts the fleets that explain every hit, so it never has to decide which hits belonged to a
sunk ship. It lets ships overlap on untried cells. That costs little accuracy, and makes two
placements interchangeable when they cover the same hits, so whole groups are counted at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from chalicelib.games.fleet.ships import BoardSpec, Ship, placements

Mask = int  # A mask is a set of cells, one bit each.
Shots = Sequence[tuple[int, bool, int | None]]  # Each is the cell, the hit and the length sunk.
Options = dict[Mask, list[Ship]]  # One ship's possible places are grouped by the hits they cover.


def density(spec: BoardSpec, shots: Shots) -> list[int]:
    """For each cell, the number of fleets with a ship on it."""
    hits = sum(1 << cell for cell, hit, _ in shots if hit)
    misses = sum(1 << cell for cell, hit, _ in shots if not hit)
    fleet = list(_sunk_options(spec.size, shots))
    fleet += [_other_options(spec, length, hits, misses) for length in afloat(spec, shots)]
    counts = [0] * spec.size**2
    for ships, fleets in _count_fleets(fleet, hits):
        for ship in ships:
            for cell in ship:
                counts[cell] += fleets
    return counts


def afloat(spec: BoardSpec, shots: Shots) -> list[int]:
    """The lengths of the ships not reported sunk."""
    sunk = Counter(length for _, _, length in shots if length)
    return list((Counter(spec.lengths) - sunk).elements())


def _sunk_options(size: int, shots: Shots) -> Iterator[Options]:
    """A sunk ship lies on the shot that sank it, and otherwise on earlier hits."""
    hits = 0
    for cell, hit, length in shots:
        hits |= hit << cell
        if length:
            yield {
                mask: [ship]
                for ship, mask in _masks(size, length)
                if cell in ship and mask & hits == mask
            }


def _other_options(spec: BoardSpec, length: int, hits: Mask, misses: Mask) -> Options:
    options = defaultdict(list)
    for ship, mask in _masks(spec.size, length):
        would_have_been_reported = spec.reports_sunk and mask & hits == mask
        if not (mask & misses or would_have_been_reported):
            options[mask & hits].append(ship)
    return options


def _count_fleets(fleet: list[Options], hits: Mask) -> Iterator[tuple[list[Ship], int]]:
    """Each group of placements, and the number of fleets that any one of them is part of."""
    reach = [max(map(int.bit_count, options), default=0) for options in fleet]

    @cache
    def ways_to_finish(index: int, unexplained: Mask) -> int:
        """In how many ways the ships from `index` on can cover each of these hits once."""
        if unexplained.bit_count() > sum(reach[index:]):
            return 0
        if index == len(fleet):
            return 1
        return sum(
            len(ships) * ways_to_finish(index + 1, unexplained ^ covered)
            for covered, ships in fleet[index].items()
            if covered & unexplained == covered
        )

    ways_to_leave = {hits: 1}  # The keys are the hits that the ships so far leave unexplained.
    for index, options in enumerate(fleet):
        following: dict[Mask, int] = defaultdict(int)
        for covered, ships in options.items():
            fleets = 0
            for unexplained, before in ways_to_leave.items():
                if covered & unexplained != covered:
                    continue
                if after := ways_to_finish(index + 1, unexplained ^ covered):
                    fleets += before * after
                    following[unexplained ^ covered] += before * len(ships)
            if fleets:
                yield ships, fleets
        ways_to_leave = following


@cache
def _masks(size: int, length: int) -> list[tuple[Ship, Mask]]:
    return [(ship, sum(1 << cell for cell in ship)) for ship in placements(size, length)]
