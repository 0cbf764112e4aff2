"""What Battleship's and Critters' players were told, held against the matches at the end."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from chalicelib.games.fleet.match import Match
from chalicelib.store.slots import Shelf
from testkit.simulation.client import Client, Socket, Verdict
from testkit.simulation.report import Harm

Cell = tuple[int, int]


@dataclass
class Seat:
    """One player's side of one match."""

    targets: list[Cell]
    index: int | None = None  # if the join said which seat this is
    shots: list[tuple[Cell, Verdict]] = field(default_factory=list)
    told_won: bool | None = None


class FleetModel:
    def __init__(self, host: Client, games_per_pair: int | None) -> None:
        self.joins: dict[str, list[Verdict]] = defaultdict(list)
        self.seats: dict[int, dict[str, Seat]] = defaultdict(dict)  # by match and name
        self.sockets: list[tuple[int, Socket]] = []
        self._host, self._game, self._games_per_pair = host, host.game, games_per_pair

    def audit(self) -> None:
        host = self._host
        listed = [entry["id"] for entry in host.get(f"/matches?game={self._game}")]
        ids = sorted({*listed, *self.seats})
        matches = {number: host.get(f"/matches/{self._game}/{number}") for number in ids}
        host.expect(ids == sorted(listed), Harm.LOST, f"of matches {ids}, {listed} are listed")
        taken = Counter(name for match in matches.values() for name in match["players"])
        for name, verdicts in self.joins.items():
            most = len(verdicts) - verdicts.count("refused")  # a join may find its old seat
            host.expect(
                taken[name] <= most, Harm.EXTRA, f"{name}: {taken[name]} seats, {most} joins"
            )
        for match in matches.values():
            self._audit_match(match)
        if host.arena:
            self._audit_results([match for match in matches.values() if match["winner"]])
        host.cloud.drain_stream()
        for number, socket in self.sockets:
            newest = max(socket.frames, key=lambda frame: frame["version"], default={})
            host.expect_heard(_gist(newest), _gist(matches[number]))

    def _audit_match(self, match: Any) -> None:
        host, players, label = self._host, match["players"], f"match {match['id']}"
        fired = self._shots_counted(match["id"])
        if self._game == "battleship" and len(fired) == 2:
            host.expect(abs(fired[0] - fired[1]) <= 1, Harm.EXTRA, f"{label}: turns taken {fired}")
        for name, seat in self.seats[match["id"]].items():
            index = players.index(name) if name in players else None
            if index is None or seat.index not in (None, index):
                host.expect(False, Harm.SEAT, f"{label}: {name}'s seat is held by one of {players}")
                continue
            verdicts = [verdict for _, verdict in seat.shots]
            host.expect_count(fired[index], verdicts, f"{label}, {name}'s shots")
            shown = {(s["row"], s["column"]) for s in match["shots"] if s["seat"] == index}
            missing = {cell for cell, verdict in seat.shots if verdict == "done"} - shown
            host.expect(not missing, Harm.LOST, f"{label}: {name}'s shots at {missing}")
            stands = seat.told_won in (None, match["winner"] == name)
            host.expect(stands, Harm.RESULT, f"{label}: {name} was told another result")

    def _shots_counted(self, match_id: int) -> list[int]:
        """From the record, because no reply shows that a cell was fired at twice."""
        shelf = Shelf(f"{self._host.arena or 'public'}/{self._game}/match/{match_id}", Match)
        stored = self._host.cloud.new_runtime().db.get(shelf.slot())
        assert stored, "the match has just been read"
        return [side.fired for side in stored.sides]

    def _audit_results(self, decided: list[Any]) -> None:
        host = self._host
        host.cloud.report.results += len(decided)
        played = Counter(name for match in decided for name in match["players"])
        won = Counter(match["winner"] for match in decided)
        expected = {name: (count, won[name]) for name, count in played.items()}
        tables = {"standings": host.get(f"/standings?game={self._game}")}
        if self._games_per_pair:
            tables["tournament"] = host.get("/tournament")["table"]
            for pair, count in Counter(tuple(sorted(m["players"])) for m in decided).items():
                host.expect(count <= self._games_per_pair, Harm.RESULT, f"{pair} met {count} times")
        for title, rows in tables.items():
            found = {row["name"]: (row["played"], row["won"]) for row in rows if row["played"]}
            host.expect(found == expected, Harm.RESULT, f"{title}: {found}, not {expected}")


def _gist(match: Any) -> dict[str, Any]:
    return {key: match.get(key) for key in ("players", "turn", "winner", "reason", "shots")}
