"""A small evening of starter bots, whose tables must equal those recomputed from its games."""

from testkit.evening import recompute
from testkit.evening.host import play_evening
from tests.support.server import Server


def test_on_sqlite_with_the_server_killed(tmp_path):
    with Server(tmp_path) as server:
        league, knockout = play_evening(
            server.url, bots=5, top=4, restart_server=lambda: (server.kill(), server.start())
        )
    assert (league.tournament["played"], len(knockout.tournament["bracket"])) == (6, 2)


def test_on_moto(tmp_path):
    with Server(tmp_path, "--store", "moto") as server:
        league, final = play_evening(server.url, bots=4, top=2, pause=0.02)
    assert (league.tournament["played"], len(final.tournament["bracket"])) == (3, 1)


def test_the_recomputation_breaks_ties_by_head_to_head_and_then_by_shots():
    def table(*results):
        games = [
            {"players": list(pair), "winner": pair[0], "shots": shots, "tiebreak_shots": shots}
            for pair, shots in results
        ]
        names = sorted({name for pair, _ in results for name in pair})
        rows = recompute.league_table(names, games)
        return [(row["name"], row["rank"], row["decided_by"]) for row in rows]

    assert table(("ab", 50), ("bc", 50), ("ca", 40)) == [
        ("c", 1, "shots"),
        ("a", 2, None),
        ("b", 2, None),
    ]
    assert table(("ba", 90), ("bc", 90), ("db", 20), ("ac", 20), ("ad", 20), ("cd", 90)) == [
        ("b", 1, "head_to_head"),
        ("a", 2, "wins"),
        ("c", 3, "head_to_head"),
        ("d", 4, None),
    ]
