"""Reading and resetting standings; starting, reading and closing the tournament."""

from functools import partial

from chalicelib.arenas import hosting
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, conflict, not_found
from chalicelib.games.fleet import overdue, repository, seating
from chalicelib.games.fleet.records import OF_GAME, TOURNAMENT
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.ships import GameName
from chalicelib.games.fleet.standings import Standings, Tally, ranked
from chalicelib.games.fleet.tournament import MAX_ENTRANTS, Tournament, draw_up

_SEATS_A_COMMIT = 25


def standings(context: Context, game: GameName) -> list[Tally]:
    overdue.end_some(context, game)
    stored = context.db.get(OF_GAME[game].standings.of(context.arena).slot())
    tallies = stored.tallies if stored else {}
    return ranked([tallies[player] for player in context.still_here(tallies)])


def reset_standings(context: Context, game: GameName) -> None:
    stored = OF_GAME[game].standings.of(context.arena)
    context.db.transact(lambda tx: stored.put(tx, Standings({}, since=tx.now)))


def tournament(context: Context) -> Tournament | None:
    slot = TOURNAMENT.of(context.arena).slot()
    found = context.db.get(slot)
    if found and not found.closed and overdue.end_some(context, found.game):
        return context.db.get(slot)
    return found


def start(
    context: Context, game: GameName, games_per_pair: int, chosen: list[str] | None
) -> Tournament:
    record, slot = hosting.current(context), TOURNAMENT.of(context.arena).slot()
    members = [record.member_named(name) for name in chosen] if chosen else record.members
    if not 2 <= len(members) <= MAX_ENTRANTS:
        raise Refusal(
            f"a tournament takes 2 to {MAX_ENTRANTS} entrants, not {len(members)}; "
            "add players, or choose among them with entrants"
        )
    last = tournament(context)
    if last and not any(row.owes for row in last.table(context.arena.member_ids)):
        _close(context, last)

    def operation(matches: MatchRepository) -> tuple[Tournament, list[int]]:
        previous = matches.tx.get(slot)
        if previous and not previous.closed:
            message = "a tournament is running; close it first, with DELETE /tournament"
            raise conflict(message, "tournament_running")
        number = previous.number + 1 if previous else 1
        drawn = draw_up(number, game, games_per_pair, {m.id: m.name for m in members})
        TOURNAMENT.of(context.arena).put(matches.tx, drawn)
        return drawn, _clear_lobby(matches)

    started, unseated = repository.transact(context, game, operation)
    _give_up_seats(context, game, unseated)
    return started


def close(context: Context) -> Tournament:
    context.refresh()
    seen = tournament(context)
    if seen is None:
        raise no_tournament()
    if not seen.closed and overdue.end_some(context, seen.game) > overdue.MOST_CHECKED:
        return seen  # More results are still to be counted, so it stays open until the next call.
    return _close(context, seen)


def _close(context: Context, seen: Tournament) -> Tournament:
    slot = TOURNAMENT.of(context.arena).slot()

    def operation(matches: MatchRepository) -> tuple[Tournament, list[int]]:
        stored = matches.tx.get(slot) or seen
        if stored.closed or stored.number != seen.number:
            return stored, []
        final = stored.closing(context.arena.member_ids)
        TOURNAMENT.of(context.arena).put(matches.tx, final)
        return final, _clear_lobby(matches)

    closed, unseated = repository.transact(context, seen.game, operation)
    _give_up_seats(context, seen.game, unseated)
    return closed


def no_tournament() -> Refusal:
    return not_found("this arena has had no tournament; the host starts one")


def _clear_lobby(matches: MatchRepository) -> list[int]:
    """Empty the lobby, and give the matches that were waiting in it."""
    lobby = matches.lobby()
    matches.save_lobby(lobby.but(waiting=()))
    return [seat.match_id for seat in lobby.waiting]


def _give_up_seats(context: Context, game: GameName, match_ids: list[int]) -> None:
    """Tells their bots to join again. One commit could not hold a full lobby's worth."""

    def give_up(some: list[int], matches: MatchRepository) -> None:
        for match_id in some:
            seating.give_up_waiting_seat(matches, match_id)

    for at in range(0, len(match_ids), _SEATS_A_COMMIT):
        repository.transact(context, game, partial(give_up, match_ids[at : at + _SEATS_A_COMMIT]))
