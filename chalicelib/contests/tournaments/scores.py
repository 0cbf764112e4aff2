"""A game between two players, and the running totals that are stored beside such games."""

from collections.abc import Iterable

from msgspec.structs import astuple

from chalicelib.value import Value


class Game(Value, frozen=True):
    """What a match means to a contest. It has no winner while it is being played."""

    id: int
    players: tuple[str, str]
    names: tuple[str, str]
    started: float | None
    ended: float | None = None
    winner: int | None = None
    reason: str | None = None
    shots: int | None = None  # These are the winner's, if it sank everything.
    tiebreak_shots: int = 0  # These are the winner's, had every remaining shot been a hit.
    voided: str | None = None

    @property
    def is_running(self) -> bool:
        return self.ended is None


class Score(Value, frozen=True):
    won: int = 0
    lost: int = 0
    sinkings: int = 0  # This counts the wins by sinking everything.
    shots: int = 0  # This is the total of shots in those wins.
    tiebreak_wins: int = 0  # In format 1, only a sinking had a figure for the tie-break.
    tiebreak_shots: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def mean_shots(self) -> float | None:
        return round(self.shots / self.sinkings, 2) if self.sinkings else None

    @property
    def mean_tiebreak_shots(self) -> float | None:
        return self.tiebreak_shots / self.tiebreak_wins if self.tiebreak_wins else None

    def plus(self, other: "Score", sign: int = 1) -> "Score":
        return Score(*(a + sign * b for a, b in zip(astuple(self), astuple(other), strict=True)))


class Scorecard(Value, frozen=True):
    """One player's score against each rival, by the rival's number.

    Each player has their own, so that a result rewrites two small records and not every pair's.
    """

    against: dict[int, Score] = {}  # noqa: RUF012 (msgspec copies an empty default)
    # Each is a rival's number and a match's id. The id is 0 for a game begun in format 1.
    playing: tuple[tuple[int, int], ...] = ()

    def score(self, rival: int) -> Score:
        return self.against.get(rival) or Score()

    def begun(self, rival: int) -> int:
        return self.score(rival).played + sum(number == rival for number, _ in self.playing)

    @property
    def match_id(self) -> int | None:
        return next((match_id for _, match_id in self.playing if match_id), None)

    def plus(self, rival: int, score: Score) -> "Scorecard":
        return self.but(against=self.against | {rival: self.score(rival).plus(score)})


def score_of(game: Game, seat: int) -> Score:
    if game.winner is None or game.voided:
        return Score()
    if game.winner != seat:
        return Score(lost=1)
    return Score(1, 0, int(game.shots is not None), game.shots or 0, 1, game.tiebreak_shots)


def change_in_score(before: Game | None, after: Game, seat: int) -> Score:
    """Ending a game adds its result, and voiding it takes that away again."""
    return score_of(after, seat).plus(score_of(before, seat) if before else Score(), -1)


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*map(astuple, scores), strict=True)))
