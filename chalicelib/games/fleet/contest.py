"""Reading and resetting standings; starting, reading and closing the tournament."""

from functools import partial

from chalicelib.arenas import hosting
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, conflict, not_found
from chalicelib.games.fleet import lobby, repository, seating
from chalicelib.games.fleet.match import lose
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.results import pending_shelf, standings_slot, tournament_slot
from chalicelib.games.fleet.ships import GameName
from chalicelib.games.fleet.standings import Standings, Tally, ranked
from chalicelib.games.fleet.tournament import MAX_ENTRANTS, Tournament, draw_up


def standings(context: Context, game: GameName) -> list[Tally]:
    _settle_overdue(context, game)
    tallies = (context.db.get(standings_slot(context.arena, game)) or Standings({})).tallies
    return ranked([tallies[player] for player in context.still_here(tallies)])


def reset_standings(context: Context, game: GameName) -> None:
    _settle_overdue(context, game)
    slot = standings_slot(context.arena, game)
    context.db.transact(lambda tx: tx.put(slot, Standings({}), context.arena.ends))


def tournament(context: Context) -> Tournament | None:
    slot = tournament_slot(context.arena)
    found = context.db.get(slot)
    if found and not found.closed and _settle_overdue(context, found.game):
        return context.db.get(slot)
    return found


def start(
    context: Context, game: GameName, games_per_pair: int, chosen: list[str] | None
) -> Tournament:
    record, slot = hosting.current(context), tournament_slot(context.arena)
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
        matches.tx.put(slot, drawn, context.arena.ends)
        return drawn, lobby.clear(matches)

    started, unseated = seating.transact(context, game, operation)
    _give_up_seats(context, game, unseated)
    return started


def close(context: Context) -> Tournament:
    context.refresh()
    seen = tournament(context)
    if seen is None:
        raise no_tournament()
    return _close(context, seen)


def _close(context: Context, seen: Tournament) -> Tournament:
    slot = tournament_slot(context.arena)

    def operation(matches: MatchRepository) -> tuple[Tournament, list[int]]:
        stored = matches.tx.get(slot) or seen
        if stored.closed or stored.number != seen.number:
            return stored, []
        final = stored.closing(context.arena.member_ids)
        matches.tx.put(slot, final, context.arena.ends)
        return final, lobby.clear(matches)

    closed, unseated = seating.transact(context, seen.game, operation)
    _give_up_seats(context, seen.game, unseated)
    return closed


def no_tournament() -> Refusal:
    return not_found("this arena has had no tournament; the host starts one")


def _give_up_seats(context: Context, game: GameName, match_ids: list[int]) -> None:
    """Tells their bots to join again. One commit could not hold a full lobby's worth."""

    def give_up(match_id: int, matches: MatchRepository) -> None:
        if (match := matches.load(match_id)) and match.status == "waiting":
            matches.save(lose(match, 0, "resigned", matches.tx.now))

    for match_id in match_ids:
        seating.transact(context, game, partial(give_up, match_id))


def _settle_overdue(context: Context, game: GameName) -> bool:
    """Whether any match turned out to have ended."""
    now = context.db.clock()
    pending = context.db.all(pending_shelf(context.arena, game))
    checked = [repository.find(context, game, p.match_id) for p in pending if p.check_from <= now]
    return any(match and match.reason for match in checked)
