"""Starting, reading, refereeing and closing tournaments. Each change is one commit."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from chalicelib import names
from chalicelib.arenas import hosting
from chalicelib.arenas.record import Member
from chalicelib.arenas.visit import Context
from chalicelib.contests.tournaments import standings_service
from chalicelib.contests.tournaments.records import CARDS, EARLIER, LATEST
from chalicelib.contests.tournaments.results import MatchGame, format_of
from chalicelib.contests.tournaments.tournament import MAX_ENTRANTS, Entrant, Format, Tournament
from chalicelib.errors import Refusal, conflict, excerpt, not_found
from chalicelib.store.slots import sort_key
from chalicelib.store.transaction import Transaction

MatchGames = Mapping[str, MatchGame]

_MOST_SEARCHED = 200


def latest(context: Context, games: MatchGames) -> Format | None:
    found = context.db.get(LATEST.of(context.arena).slot())
    return _up_to_date(context, games, found) if found else None


def numbered(context: Context, games: MatchGames, number: int) -> Format:
    found = context.db.get(LATEST.of(context.arena).slot())
    if found and number != found.number:
        is_earlier = 0 < number < found.number
        found = context.db.get(EARLIER.of(context.arena).slot(number)) if is_earlier else None
    if found is None:
        raise not_found("there is no tournament with that number")
    return _up_to_date(context, games, found)


def newest_first(
    context: Context, after: str | None, batch: int
) -> Iterator[tuple[str, Tournament | None]]:
    if found := context.db.get(LATEST.of(context.arena).slot()):
        position = sort_key(found.number)
        if after is None:
            yield position, found
        earlier = EARLIER.of(context.arena)
        yield from earlier.scan(
            context.db, min(after or position, position), batch, descending=True
        )


def read(context: Context, tournament: Tournament) -> Format:
    return context.db.transact(lambda tx: format_of(tx, context, tournament, whole=True))


def top_players(context: Context, game: str, top: int) -> tuple[list[str], bool]:
    """The leaders of the latest round robin, and whether the last is level with one left out."""
    for _, found in islice(newest_first(context, None, 10), _MOST_SEARCHED):
        if found and found.kind == "round_robin" and found.game == game:
            rows = [
                row
                for row in read(context, found).table()
                if row.player in context.arena.member_ids
            ]
            if len(rows) < top:
                raise Refusal(f"top is {top}, but the round robin has only {len(rows)} entrants")
            is_level = len(rows) > top and rows[top - 1].rank == rows[top].rank
            return [found.entrants[row.player].name for row in rows[:top]], is_level
    raise Refusal(f"top needs an earlier round robin of {game}; give entrants instead")


def start(context: Context, new: Tournament, members: Sequence[Member]) -> Format:
    """Waiting seats need no change: each one's next poll finds that its player is an entrant."""
    if not 2 <= len(members) <= MAX_ENTRANTS:
        raise Refusal(
            f"a tournament takes 2 to {MAX_ENTRANTS} entrants, not {len(members)}; "
            "add players, or choose among them with entrants"
        )
    entrants = {member.id: Entrant(number, member.name) for number, member in enumerate(members)}

    def operation(tx: Transaction) -> Tournament:
        previous = LATEST.of(context.arena).get(tx)
        if previous and not previous.closed:
            if format_of(tx, context, previous, whole=True).games_to_come():
                message = "a tournament is running; close it first, with DELETE /tournament"
                raise conflict(message, "tournament_running")
            previous = previous.closing(context.arena.member_ids)
        if previous:
            EARLIER.of(context.arena).put(tx, previous, previous.number)
        number = previous.number + 1 if previous else 1
        return _save(tx, context, new.but(number=number, entrants=entrants, started=tx.now))

    return read(context, context.db.transact(operation))


def close(context: Context, games: MatchGames) -> Format:
    """It stays open while matches that ran out of time are still to be counted."""
    seen = context.db.get(LATEST.of(context.arena).slot())
    if seen is None:
        raise no_tournament()
    if seen.closed or not games[seen.game].end_overdue(context):
        return read(context, seen)

    def operation(tx: Transaction) -> Tournament:
        stored = LATEST.of(context.arena).get(tx) or seen
        if stored.closed or stored.number != seen.number:
            return stored
        present = {member.id for member in hosting.load(tx, context.arena.id).members}
        return _save(tx, context, stored.closing(present))

    return read(context, context.db.transact(operation))


def enter(context: Context, name: str) -> Format:
    member = hosting.current(context).member_named(name)

    def operation(tx: Transaction) -> Tournament:
        tournament = _open_tournament(tx, context)
        if tournament.kind == "knockout":
            raise conflict("a knockout's bracket is fixed, so nobody can join it", "too_late")
        return _save(tx, context, tournament.with_entrant(member.id, member.name))

    return read(context, context.db.transact(operation))


def withdraw(context: Context, games: MatchGames, name: str) -> Format:
    player = names.fold(name)

    def operation(tx: Transaction) -> Tournament:
        tournament = _open_tournament(tx, context)
        if player not in tournament.entrants:
            raise not_found(f"there is no entrant called {excerpt(name)}")
        _resign_game_in_play(tx, context, games, tournament, player)
        return _save(tx, context, tournament.without(player))

    return read(context, context.db.transact(operation))


def on_removal(games: MatchGames, tx: Transaction, context: Context, player: str) -> None:
    """A round robin goes by who is present, so adding the player again restores their games."""
    tournament = LATEST.of(context.arena).get(tx)
    if tournament and not tournament.closed and player in tournament.entrants:
        _resign_game_in_play(tx, context, games, tournament, player)
        if tournament.kind == "knockout":
            _save(tx, context, tournament.without(player))
    for game in games:
        standings_service.follow_membership(tx, context.arena, game)


def no_tournament() -> Refusal:
    return not_found("this arena has had no tournament; the host starts one")


def _up_to_date(context: Context, games: MatchGames, tournament: Tournament) -> Format:
    if not tournament.closed:
        games[tournament.game].end_overdue(context)
    return read(context, tournament)


def _open_tournament(tx: Transaction, context: Context) -> Tournament:
    tournament = LATEST.of(context.arena).get(tx)
    if tournament is None:
        raise no_tournament()
    if tournament.closed:
        raise conflict("the tournament has been closed", "too_late")
    return tournament


def _resign_game_in_play(
    tx: Transaction, context: Context, games: MatchGames, tournament: Tournament, player: str
) -> None:
    cards = CARDS.of(context.arena, tournament.number)
    card = tx.require_unchanged(cards.slot(player))  # No game of theirs may begin meanwhile.
    if card and card.match_id:
        games[tournament.game].resign(tx, context, player, card.match_id)


def _save(tx: Transaction, context: Context, tournament: Tournament) -> Tournament:
    LATEST.of(context.arena).put(tx, tournament)
    return tournament
