"""Standings and the tournament, in a private arena."""

from typing import Annotated, Literal

from msgspec import Meta

from chalicelib.arenas.host_routes import Roster
from chalicelib.arenas.views import Removed
from chalicelib.arenas.visit import Visit
from chalicelib.games.fleet import contest
from chalicelib.games.fleet.ships import GameName
from chalicelib.games.fleet.tournament import Tournament
from chalicelib.http import spreadsheet
from chalicelib.http.paging import Paged, page_of
from chalicelib.http.params import Params
from chalicelib.http.replies import Reply, Text, View
from chalicelib.http.routes import Access, Mount, Routes

routes = Routes("Contests", mount=Mount.ARENA)


class OneGame(Params, frozen=True):
    game: GameName


class StandingsQuery(Paged, frozen=True):
    game: GameName
    format: spreadsheet.Format = "json"


class TournamentQuery(Params, frozen=True):
    optional: Annotated[bool, Meta(description="With none yet, answer 204, not 404.")] = False
    format: spreadsheet.Format = "json"


class TournamentToStart(OneGame, frozen=True):
    games_per_pair: Annotated[int, Meta(ge=1, le=9)] = 1
    entrants: Roster | None = None


class Standing(View, frozen=True):
    name: str
    played: int
    won: int
    mean_shots: float | None


class TableRow(Standing, frozen=True):
    rank: int
    owes: int


class TournamentTable(View, frozen=True):
    status: Literal["running", "finished"]
    played: int
    total: int
    table: list[TableRow]
    game: GameName
    games_per_pair: int
    closed: bool


def _view(visit: Visit, tournament: Tournament) -> TournamentTable:
    rows = [
        TableRow(tally.name, tally.played, tally.won, tally.mean_shots, rank, owes)
        for rank, tally, owes in tournament.table(visit.still_here(tournament.entrants))
    ]
    return TournamentTable(
        status="running" if any(row.owes for row in rows) else "finished",
        played=sum(row.won for row in rows),
        total=tournament.games_per_pair * len(rows) * (len(rows) - 1) // 2,
        table=rows,
        game=tournament.game,
        games_per_pair=tournament.games_per_pair,
        closed=tournament.closed,
    )


@routes.add("GET /standings", Access.WATCH, media_types=(spreadsheet.CSV,))
def get_standings(visit: Visit, params: StandingsQuery) -> Reply[list[Standing] | Text]:
    """List those who have finished a match against another player, most wins first."""
    tallies = contest.standings(visit, params.game)
    rows = [Standing(tally.name, tally.played, tally.won, tally.mean_shots) for tally in tallies]
    if params.format == "csv":
        return spreadsheet.download(f"{params.game}-standings.csv", Standing, rows)
    return page_of(visit.request, params, rows)


@routes.add("DELETE /standings", Access.HOST)
def reset_standings(visit: Visit, params: OneGame) -> Removed:
    """Set one game's standings back to nothing."""
    contest.reset_standings(visit, params.game)
    return Removed()


@routes.add("POST /tournament", Access.HOST, statuses=(201,))
def start_tournament(visit: Visit, params: TournamentToStart) -> TournamentTable:
    """Start a round robin among `entrants`, or among all the players."""
    return _view(visit, contest.start(visit, params.game, params.games_per_pair, params.entrants))


@routes.add("GET /tournament", Access.WATCH, statuses=(200, 204), media_types=(spreadsheet.CSV,))
def get_tournament(visit: Visit, params: TournamentQuery) -> Reply[TournamentTable | Text]:
    """Get the latest tournament's table: by wins, then head to head, then mean shots."""
    tournament = contest.tournament(visit)
    if tournament is None:
        if params.optional:
            return Reply(Text(""), 204)
        raise contest.no_tournament()
    view = _view(visit, tournament)
    if params.format == "csv":
        return spreadsheet.download("tournament.csv", TableRow, view.table)
    return Reply(view)


@routes.add("DELETE /tournament", Access.HOST, statuses=(200, 202))
def close_tournament(visit: Visit) -> Reply[TournamentTable]:
    """Close the tournament. Its table stays, without the games that had not ended.

    202 means that matches which ran out of time are still being counted: call again.
    """
    tournament = contest.close(visit)
    return Reply(_view(visit, tournament), 200 if tournament.closed else 202)
