"""Each player's totals over all their matches of one game, in or out of a tournament."""

import math
from collections.abc import Collection

from chalicelib.contests.tournaments.scores import Game, Score, Scorecard
from chalicelib.value import Value


class Standing(Value, frozen=True):
    name: str
    number: int  # Scorecards know the player by this. It is never given out twice.
    score: Score = Score()
    is_left_out: bool = False  # Their games are in nobody's totals, as the host has removed them.


class Standings(Value, frozen=True):
    players: dict[str, Standing] = {}  # noqa: RUF012 (msgspec copies an empty default)
    next_number: int = 0
    since: float = 0  # The host last reset the standings at this time.

    def counts(self, game: Game) -> bool:
        """A match that ran out of time before a reset may be noticed only after it."""
        if game.ended is None or game.ended < self.since:
            return False
        return game.ended > self.since or game.reason != "timeout"

    def with_player(self, player: str, name: str) -> "Standings":
        if player in self.players:
            return self
        added = {player: Standing(name, self.next_number)}
        return self.but(players=self.players | added, next_number=self.next_number + 1)

    def plus(self, player: str, score: Score, sign: int = 1) -> "Standings":
        standing = self.players[player]
        changed = standing.but(score=standing.score.plus(score, sign))
        return self.but(players=self.players | {player: changed})

    def out_of_date(self, present: Collection[str]) -> list[str]:
        """Those who have been removed, or added again, since their games were last looked at."""
        return [
            id for id, standing in self.players.items() if standing.is_left_out == (id in present)
        ]

    def ranked(self, present: Collection[str]) -> list[Standing]:
        shown = [each for id, each in self.players.items() if id in present and each.score.played]
        return sorted(shown, key=_merit)


class Meetings(Value, frozen=True):
    """What one player's games add to their own totals, and to each rival's."""

    number: int
    own: Scorecard = Scorecard()
    theirs: Scorecard = Scorecard()

    def plus(self, rival: int, own: Score, theirs: Score) -> "Meetings":
        return self.but(own=self.own.plus(rival, own), theirs=self.theirs.plus(rival, theirs))

    def among(self, numbers: Collection[int]) -> "Meetings":
        own, theirs = (
            Scorecard(
                {number: score for number, score in card.against.items() if number in numbers}
            )
            for card in (self.own, self.theirs)
        )
        return self.but(own=own, theirs=theirs)


def toggled(standings: Standings, player: str, meetings: Meetings) -> Standings:
    """Take a player's games out of everyone's totals, or put them back if they are out."""
    standing, players = standings.players[player], dict(standings.players)
    sign, score = 1 if standing.is_left_out else -1, standing.score
    for id, rival in standings.players.items():
        if not rival.is_left_out and rival.number in meetings.own.against:
            score = score.plus(meetings.own.score(rival.number), sign)
            players[id] = rival.but(
                score=rival.score.plus(meetings.theirs.score(rival.number), sign)
            )
    players[player] = standing.but(score=score, is_left_out=not standing.is_left_out)
    return standings.but(players=players)


def _merit(standing: Standing) -> tuple[int, int, float, str]:
    score = standing.score
    mean_shots = score.shots / score.sinkings if score.sinkings else math.inf
    return -score.won, score.played, mean_shots, standing.name
