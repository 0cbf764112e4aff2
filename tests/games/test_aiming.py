from collections import Counter
from itertools import product
from random import Random
from statistics import fmean

import pytest

from chalicelib.games.fleet.aiming import Report, choose_shot
from chalicelib.games.fleet.density import density
from chalicelib.games.fleet.ships import BOARDS, BoardSpec, placements, random_fleet, ship_at

BATTLESHIP, CRITTERS = BOARDS["battleship"], BOARDS["critters"]
LEVELS = ("easy", "medium", "hard")


def fire(spec, fleet, cells):
    reports = []
    for count, cell in enumerate(cells, 1):
        ship = ship_at(fleet, cell)
        sunk = spec.reports_sunk and ship and set(ship) <= set(cells[:count])
        reports.append(Report(cell, ship is not None, len(ship) if sunk else None))
    return reports


def shots_to_sink(level, spec, fleet, random):
    cells, reports, intact = [], [], set(b"".join(fleet))
    while intact:
        cell = choose_shot(level, spec, reports, random)
        assert cell in range(spec.size**2)
        assert cell not in cells
        cells.append(cell)
        intact.discard(cell)
        reports = fire(spec, fleet, cells)
    return len(cells)


def choices(level, spec, reports):
    return {choose_shot(level, spec, reports, Random(seed)) for seed in range(40)}


@pytest.mark.parametrize("spec", BOARDS.values(), ids=list(BOARDS))
def test_every_level_finishes_and_they_rank_in_order(spec):
    random = Random(1)
    fleets = [random_fleet(spec, random) for _ in range(40)]
    easy, medium, hard = (
        fmean(shots_to_sink(level, spec, fleet, random) for fleet in fleets) for level in LEVELS
    )
    assert easy > medium > hard
    assert hard < 48


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("spec", BOARDS.values(), ids=list(BOARDS))
def test_a_fleet_packed_side_by_side_is_sunk(level, spec):
    starts = range(0, spec.size**2, spec.size)
    fleet = [bytes(range(s, s + length)) for s, length in zip(starts, spec.lengths, strict=False)]
    shots = [shots_to_sink(level, spec, fleet, Random(seed)) for seed in range(5)]
    assert fmean(shots) < 0.75 * spec.size**2


@pytest.mark.parametrize("level", ["medium", "hard"])
class TestTargeting:
    def test_a_hit_is_followed_up_without_wrapping_round_the_edge(self, level):
        assert choices(level, BATTLESHIP, [Report(49, True, None)]) <= {39, 48, 59}

    def test_a_line_of_hits_is_extended(self, level):
        reports = fire(BATTLESHIP, [bytes([44, 45, 46])], [44, 45, 43])
        assert choices(level, BATTLESHIP, reports) == {46}

    def test_a_hit_on_a_touching_ship_outlives_the_sinking(self, level):
        reports = fire(BATTLESHIP, [bytes([1, 2]), bytes([0, 10, 20])], [0, 1, 2])
        assert choices(level, BATTLESHIP, reports) <= {10, 20}

    def test_both_ends_stay_suspect_when_either_could_have_sunk(self, level):
        fleet = [bytes([44, 45]), bytes([46, 56, 66])]
        beside_one_end = [34, 43, 54]
        reports = fire(BATTLESHIP, fleet, [44, 46, 45, *beside_one_end])
        assert choices(level, BATTLESHIP, reports) <= {36, 47, 56}
        fleet = [bytes([45, 46]), bytes([44, 54, 64])]
        beside_the_other = [36, 47, 56]
        reports = fire(BATTLESHIP, fleet, [44, 46, 45, *beside_the_other])
        assert choices(level, BATTLESHIP, reports) <= set(beside_one_end)


def test_medium_goes_back_to_its_chequerboard_after_a_sinking():
    reports = fire(BATTLESHIP, [bytes([44, 45])], [44, 45])
    cells = choices("medium", BATTLESHIP, reports)
    assert {sum(divmod(cell, 10)) % 2 for cell in cells} == {0}
    assert len(cells) > 10


def test_hard_hunts_on_one_colour_but_not_always_the_same():
    hunts = set()
    for seed in range(10):
        reports, random = [], Random(seed)
        for _ in range(20):
            reports.append(Report(choose_shot("hard", BATTLESHIP, reports, random), False, None))
        hunts.add(frozenset(sum(divmod(report.cell, 10)) % 2 for report in reports))
    assert hunts == {frozenset({0}), frozenset({1})}


@pytest.mark.parametrize("level", LEVELS)
def test_reports_that_no_fleet_explains_still_get_a_shot(level):
    reports = [Report(cell, False, None) for cell in range(98)] + [Report(98, True, 5)]
    assert choices(level, BATTLESHIP, reports) == {99}


@pytest.mark.parametrize("reports_sunk", [True, False])
def test_density_agrees_with_listing_every_fleet(reports_sunk):
    spec, random = BoardSpec(4, (3, 2), reports_sunk), Random(1)
    for count in range(2, 14):
        cells = random.sample(range(16), count)
        reports = fire(spec, random_fleet(spec, random), cells)
        expected = Counter()
        for long, short in product(placements(4, 3), placements(4, 2)):
            share_a_hit = set(long) & set(short) & set(cells)
            if not share_a_hit and fire(spec, [long, short], cells) == reports:
                expected.update(long + short)
        assert density(spec, reports) == [expected[cell] for cell in range(16)]


@pytest.mark.parametrize("spec", BOARDS.values(), ids=list(BOARDS))
def test_random_fleets_are_legal(spec):
    random, used = Random(1), set()
    for _ in range(200):
        fleet = random_fleet(spec, random)
        assert tuple(map(len, fleet)) == spec.lengths
        assert len(set(b"".join(fleet))) == sum(spec.lengths)
        for ship in fleet:
            rows, columns = zip(*(divmod(cell, spec.size) for cell in ship), strict=True)
            spans = sorted(max(line) - min(line) + 1 for line in (rows, columns))
            assert spans == [1, len(ship)]
            used.update(ship)
    assert used == set(range(spec.size**2))


def test_random_fleets_are_equally_likely():
    # On 3x3, a 3-ship through the middle leaves 4 places for a 2-ship, and one on an edge leaves 7.
    spec, random = BoardSpec(3, (3, 2), reports_sunk=True), Random(1)
    seen = Counter(random_fleet(spec, random) for _ in range(36 * 500))
    assert len(seen) == 2 * 4 + 4 * 7
    assert all(420 < count < 580 for count in seen.values())
