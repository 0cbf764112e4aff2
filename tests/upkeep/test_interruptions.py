"""Each job is killed at every point, and must end as it does when left alone.

Only commits change anything, so a kill after each one stands for a kill at every store call.
"""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from tests.support.full_arena import NAME, FullArena, files_naming, stored, until_done

pytestmark = pytest.mark.parametrize("store", ["sqlite"], indirect=True)

JOBS = {
    "extension": lambda arena: arena.host.patch("/settings", days=60),
    "player": lambda arena: arena.host.delete(f"/players/{NAME}", erase="true"),
    "arena": lambda arena: arena.host.delete("/settings", erase="true"),
}


class Killed(BaseException):
    pass


@pytest.mark.parametrize("job", JOBS)
def test_a_killed_job_finishes_when_repeated(api, store, calls, clock, runtime, monkeypatch, job):
    arena, started, commit = FullArena(api, clock), clock(), store.commit
    monkeypatch.setattr("chalicelib.upkeep.player_erasure.keys.new_id", lambda _: "abcdef")
    monkeypatch.setattr("chalicelib.upkeep.jobs.MOST_STEPS", 60)

    def outcome(last_commit):
        commits = count(1)

        def dying(writes):
            commit(writes)
            if next(commits) == last_commit:
                raise Killed

        snapshot.backup(store._connection)
        runtime.cache._entries.clear()
        clock.now, store.commit = started, dying
        try:
            until_done(clock, lambda: JOBS[job](arena)).ok()
        except Killed:
            # If only the last reply was lost, there is nothing left to erase.
            assert until_done(clock, lambda: JOBS[job](arena)).status in (200, 404)
        assert bool(files_naming(store, NAME)) is (job == "extension")
        return {key: (expires, len(body)) for key, (expires, body) in stored(store).items()}

    with closing(sqlite3.connect(":memory:")) as snapshot:
        store._connection.backup(snapshot)
        calls.reset()
        expected, total = outcome(None), len(calls.commits)
        assert total > 20
        for last_commit in range(1, total + 1):
            assert outcome(last_commit) == expected, last_commit


@pytest.mark.parametrize("job", JOBS)
def test_ten_times_the_records_take_more_requests_but_no_larger_ones(
    api, calls, clock, monkeypatch, job
):
    monkeypatch.setattr("chalicelib.upkeep.jobs.MOST_STEPS", 40)

    def work_of_each_request(games):
        arena, work = FullArena(api, clock, minesweeper_games=games), []

        def counted():
            calls.reset()
            reply = JOBS[job](arena)
            work.append(calls.reads + len(calls.commits))
            return reply

        until_done(clock, counted).ok()
        return work

    small, large = work_of_each_request(50), work_of_each_request(500)
    assert max(large) <= 1.1 * max(small)
    assert 3 < sum(large) / sum(small) <= 10
