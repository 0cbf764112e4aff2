"""Everyone plays everyone. The games of an entrant who has gone are annulled."""

import math

from chalicelib.contests.tournaments.tournament import Criterion, Format, Row

_CRITERIA: tuple[Criterion, ...] = ("wins", "head_to_head", "shots")


class RoundRobin(Format):
    def owes(self, player: str, rival: str) -> bool:
        if player == rival or player not in self.active or rival not in self.active:
            return False
        return self.card(player).begun(self.active[rival].number) < self.tournament.games_per_pair

    def has_games_left(self, player: str) -> bool:
        return any(self.owes(player, rival) for rival in self.active)

    def games_to_come(self) -> int:
        pairs = math.comb(len(self.active), 2)
        played = sum(self.score(player, self.active).won for player in self.active)
        return self.tournament.games_per_pair * pairs - played

    def table(self) -> list[Row]:
        scores = {player: self.score(player, self.active) for player in self.active}

        def merit(player: str) -> tuple[int, int, float]:
            """There is a figure for each of _CRITERIA, and the lower is the better."""
            score = scores[player]
            level = [other for other in scores if scores[other].won == score.won]
            return -score.won, -self.score(player, level).won, score.mean_tiebreak_shots or math.inf

        merits = {player: merit(player) for player in scores}
        order = sorted(scores, key=lambda player: (merits[player], self.active[player].name))
        due = self.tournament.games_per_pair * (len(order) - 1)
        rows = []
        for player, below in zip(order, order[1:] + order[-1:], strict=True):
            compared = zip(_CRITERIA, merits[player], merits[below], strict=True)
            rows.append(
                Row(
                    player,
                    scores[player],
                    rank=1 + sum(other < merits[player] for other in merits.values()),
                    owes=0 if self.tournament.closed else due - scores[player].played,
                    decided_by=next((name for name, own, next_ in compared if own != next_), None),
                )
            )
        return rows
