"""A round robin's rules: who still owes whom a game, who fires first, and the table."""

from collections.abc import Collection
from typing import NamedTuple

from chalicelib.games.fleet.ships import GameName
from chalicelib.games.fleet.standings import Result, Tally, by_mean_shots
from chalicelib.value import Value

MAX_ENTRANTS = 32


class Entrant(Value, frozen=True):
    """Each tuple holds a count for each rival, by number, so that a rival can be annulled."""

    number: int
    name: str
    begun: tuple[int, ...]
    beaten: tuple[int, ...]
    sunk: tuple[int, ...]  # This counts the wins by sinking everything.
    shots: tuple[int, ...]  # This is the total of shots in those wins.


class Row(NamedTuple):
    rank: int
    tally: Tally
    owes: int


class Tournament(Value, frozen=True):
    number: int
    game: GameName
    games_per_pair: int
    entrants: dict[str, Entrant]  # The keys are players' ids.
    closed: bool = False

    def applies_to(self, player: str, game: GameName) -> bool:
        return not self.closed and game == self.game and player in self.entrants

    def owes(self, player: str, rival: str) -> bool:
        """Whether these two have a game left to begin."""
        if rival not in self.entrants:
            return False
        begun = self.entrants[player].begun[self.entrants[rival].number]
        return player != rival and begun < self.games_per_pair

    def fires_first(self, player: str, rival: str) -> bool:
        """It alternates within a pair, and each entrant opens about half of their pairs."""
        mine, theirs = self.entrants[player], self.entrants[rival]
        is_even = (mine.number + theirs.number + mine.begun[theirs.number]) % 2 == 0
        return is_even == (mine.number < theirs.number)

    def with_game_begun(self, player: str, rival: str) -> "Tournament":
        one, other = self.entrants[player], self.entrants[rival]
        changed = {
            player: one.but(begun=_plus(one.begun, other.number)),
            rival: other.but(begun=_plus(other.begun, one.number)),
        }
        return self.but(entrants=self.entrants | changed)

    def counting(self, result: Result) -> "Tournament":
        winner, loser = (self.entrants[seat.player] for seat in (result.winner, result.loser))
        winner = winner.but(
            beaten=_plus(winner.beaten, loser.number),
            sunk=_plus(winner.sunk, loser.number, int(result.shots is not None)),
            shots=_plus(winner.shots, loser.number, result.shots or 0),
        )
        return self.but(entrants=self.entrants | {result.winner.player: winner})

    def closing(self, present: Collection[str]) -> "Tournament":
        """Whoever comes or goes afterwards, the table stays as it is."""
        return self.but(closed=True, entrants=self._among(present))

    def _among(self, present: Collection[str]) -> dict[str, Entrant]:
        return {player: entrant for player, entrant in self.entrants.items() if player in present}

    def table(self, present: Collection[str]) -> list[Row]:
        """Games against entrants who are no longer `present` are annulled."""
        field = list((self.entrants if self.closed else self._among(present)).values())
        tallies = {entrant.number: _against(entrant, field) for entrant in field}

        def merit(entrant: Entrant) -> tuple[int, int, float]:
            tally = tallies[entrant.number]
            level = [other for other in field if tallies[other.number].won == tally.won]
            return -tally.won, -_against(entrant, level).won, by_mean_shots(tally)

        merits = {entrant.number: merit(entrant) for entrant in field}
        due = self.games_per_pair * (len(field) - 1)
        rows = [
            Row(
                1 + sum(other < merits[number] for other in merits.values()),
                tally,
                0 if self.closed else due - tally.played,
            )
            for number, tally in tallies.items()
        ]
        return sorted(rows, key=lambda row: (row.rank, row.tally.name))


def draw_up(number: int, game: GameName, games_per_pair: int, names: dict[str, str]) -> Tournament:
    none_yet = (0,) * len(names)
    entrants = {
        player: Entrant(index, name, none_yet, none_yet, none_yet, none_yet)
        for index, (player, name) in enumerate(names.items())
    }
    return Tournament(number, game, games_per_pair, entrants)


def _against(entrant: Entrant, rivals: list[Entrant]) -> Tally:
    won, sunk, shots = (
        sum(counts[rival.number] for rival in rivals)
        for counts in (entrant.beaten, entrant.sunk, entrant.shots)
    )
    lost = sum(rival.beaten[entrant.number] for rival in rivals)
    return Tally(entrant.name, won + lost, won, sunk, shots)


def _plus(counts: tuple[int, ...], index: int, amount: int = 1) -> tuple[int, ...]:
    return (*counts[:index], counts[index] + amount, *counts[index + 1 :])
