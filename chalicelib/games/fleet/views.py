"""A match as a spectator or one of its players may see it."""

import math

from msgspec import UNSET, UnsetType, structs

from chalicelib.games.fleet.match import Animal, Match, Reason, Status, deadline
from chalicelib.games.fleet.records import Listing, listing_of
from chalicelib.games.fleet.ships import BOARDS, GameName
from chalicelib.http.replies import View, optional_timestamp

Cells = list[tuple[int, int]]  # [row, column] pairs, ship by ship, longest first


class MatchSummary(View, frozen=True):
    game: GameName
    id: int
    players: list[str]
    status: Status
    winner: str | None
    started: str | None
    ended: str | None
    labels: list[str | None] | None
    tournament: int | None
    voided: str | None


class MatchShot(View, frozen=True):
    seat: int
    row: int
    column: int
    hit: bool
    sunk: int | UnsetType | None = UNSET


class MatchDetail(MatchSummary, frozen=True):
    version: int
    turn: int | None
    seconds_left: int | None
    reason: Reason | None
    shots: list[MatchShot]
    ships: list[Cells] | None
    fewest_shots: bool
    socket: str | UnsetType = UNSET
    you: int | UnsetType = UNSET
    my_ships: Cells | UnsetType = UNSET
    my_animal: Animal | UnsetType = UNSET


def summary(game: GameName, listing: Listing) -> MatchSummary:
    return MatchSummary(
        game=game,
        id=listing.id,
        players=list(listing.players),
        status=listing.status,
        winner=listing.winner,
        started=optional_timestamp(listing.started),
        ended=optional_timestamp(listing.ended),
        labels=None if listing.labels is None else list(listing.labels),
        tournament=listing.tournament,
        voided=listing.voided,
    )


def detail(
    match: Match, now: float, you: int | None = None, socket: str | None = None
) -> MatchDetail:
    spec = BOARDS[match.game]

    def cells(seat: int) -> Cells:
        return [divmod(cell, spec.size) for ship in match.sides[seat].ships for cell in ship]

    return MatchDetail(
        **structs.asdict(summary(match.game, listing_of(match))),
        version=match.version,
        turn=match.turn,
        seconds_left=None if match.reason else max(math.ceil(deadline(match) - now), 0),
        reason=match.reason,
        shots=[
            MatchShot(seat, *divmod(cell, spec.size), hit, sunk if spec.reports_sunk else UNSET)
            for seat, cell, hit, sunk in match.history()
        ],
        # A seat that was given up keeps its secret: its player may use the same fleet next.
        ships=None if match.winner is None else [cells(0), cells(1)],
        fewest_shots=match.fewest_shots,
        socket=socket or UNSET,
        you=UNSET if you is None else you,
        my_ships=UNSET if you is None else cells(you),
        my_animal=UNSET if you is None or match.game != "critters" else match.animal_of(you),
    )
