"""Finds a seat its opponent: it gathers what `pairing.decide` needs, and writes what that decides.

Whatever makes or fills a seat writes the lobby, so no two requests can take the same one.
docs/architecture.md follows a join from its route to its commit.
"""

from typing import NamedTuple

from chalicelib.arenas import hosting
from chalicelib.arenas.record import ArenaRecord, Opponent
from chalicelib.contests.tournaments import results
from chalicelib.contests.tournaments.tournament import Format
from chalicelib.errors import Refusal, conflict
from chalicelib.games.fleet import house, pairing, seating
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet.match import Match, Side
from chalicelib.games.fleet.pairing import MAX_WAITING_SEATS, Decision, PairingRequest, WaitingSeat
from chalicelib.games.fleet.repository import MatchRepository, Seated
from chalicelib.http.replies import notice_header

_MOST_LAPSED_SEATS = 9  # One commit has room to end this many, beside a join and two results.
_REFUSALS = {
    "no_games_left": "you have played all your tournament games; wait for the host to close it",
    "too_many_seats": f"a player may have {MAX_WAITING_SEATS} waiting seats at most",
}
_NO_HOUSE = (
    "You are in the running tournament, so this is a tournament game, not one with the house"
)


class Joined(NamedTuple):
    match: Match
    seat: int
    headers: dict[str, str]  # The documented replies take no new keys, so a notice is a header.


def join(matches: MatchRepository, side: Side, opponent: Opponent | None) -> Joined | Refusal:
    """A refusal is returned, not raised, so that the matches ended on the way are committed."""
    is_private, pointer_name = matches.arena.is_private, side.label_digest.hex()
    if is_private:
        seat = WaitingSeat(0, side.player, side.label_digest, opponent or "")
        # The cached arena will not do, as the player may have chosen an opponent a moment ago.
        settings = matches.arena.record if opponent else hosting.load(matches.tx, matches.arena.id)
        previous = seating.follow_pointer(matches, pointer_name)
    else:
        asked = opponent if opponent and opponent in house.LEVELS else "anyone"
        seat, settings, previous = (
            WaitingSeat(0, pointer_name, side.label_digest, asked),
            None,
            None,
        )
    # A bot that joins again has restarted, so its opponent need not wait for the clock.
    if previous and previous.match.status == "playing":
        seating.give_up(matches, previous.match.id, previous.seat)
    previous_id = previous.match.id if previous else None
    request = PairingRequest(seat, matches.game == "battleship", previous_id)
    decision, tournament = _decide(matches, request, settings)
    if previous_id and previous_id not in [other.match_id for other in decision.relies_on]:
        seating.give_up_waiting_seat(matches, previous_id)
    if decision.action in _REFUSALS:
        return conflict(_REFUSALS[decision.action], decision.action)
    wants = _wanted(seat, settings)
    seated = _take_seat(matches, decision, seat, side, wants, tournament)
    if is_private and decision.action != "reuse_seat":
        matches.save_pointer(pointer_name, *seated)
    return Joined(*seated, notice_header(_NO_HOUSE) if tournament and wants in house.LEVELS else {})


def look_for_opponent(matches: MatchRepository, seated: Seated) -> Seated:
    """A waiting seat's poll. In a private arena, two seats can come to suit each other unasked."""
    match, settings, now = seated.match, matches.arena.record, matches.tx.now
    if match.status != "waiting" or not matches.arena.is_private:
        return seated
    side, lobby = match.sides[0], matches.lobby()
    seat = next((each for each in lobby.waiting if each.match_id == match.id), None)
    if seat is None:  # Format 1 could leave a seat waiting outside the lobby.
        seat = WaitingSeat(match.id, side.player, side.label_digest, "")
        matches.save_lobby(lobby.with_newest(seat))
    decision, tournament = _decide(matches, PairingRequest(seat), settings)
    if decision.action == "pair":
        return _pair(matches, decision.relies_on[0], side, tournament, moved=match)
    if decision.action == "play_house":
        matches.save_lobby(matches.lobby().without(match.id))
        return _play_house(matches, match, _wanted(seat, settings))
    if decision.action == "wait" and tournament:
        matches.save(rules.wait_longer(match, now))
    return Seated(matches.get(match.id) or match, 0)


def _decide(
    matches: MatchRepository, request: PairingRequest, settings: ArenaRecord | None
) -> tuple[Decision, Format | None]:
    """The decision, and the tournament if the seat's player is in one.

    The lobby is not told when a seat lapses, so the seats that a decision relies on are checked.
    """
    tournament = _tournament(matches, request.seat.owner) if matches.arena.is_private else None
    own = tournament if tournament and tournament.is_entrant(request.seat.owner) else None

    def filled_in(seat: WaitingSeat) -> WaitingSeat:
        return seat.but(wants=_wanted(seat, settings))

    request, dropped = request._replace(seat=filled_in(request.seat)), 0
    while dropped < _MOST_LAPSED_SEATS:
        lobby = pairing.Lobby(waiting=tuple(map(filled_in, matches.lobby().waiting)))
        decision = pairing.decide(lobby, request, tournament)
        gone = [seat for seat in decision.relies_on if not matches.is_waiting(seat.match_id)]
        for seat in gone or decision.releases:
            seating.give_up_waiting_seat(matches, seat.match_id)
        if not gone:
            return decision, own
        dropped += len(gone)
    return Decision("wait"), own  # The seat's next poll goes on from here.


def _tournament(matches: MatchRepository, player: str) -> Format | None:
    tx, context = matches.tx, matches.context
    tournament = results.running(tx, context, matches.game)
    if tournament is None or not tournament.is_entrant(player):
        return tournament
    # Their last game may have run out of time with nobody there, and they play one at a time.
    if match_id := tournament.card(player).match_id:
        matches.apply_deadline(match_id)
    # The cached arena may not know yet that the host has added a removed rival again.
    if context.arena.removed_ids and not tournament.has_games_left(player):
        context.refresh()
    return results.running(tx, context, matches.game)


def _wanted(seat: WaitingSeat, settings: ArenaRecord | None) -> str:
    if seat.wants not in ("", "tournament"):  # Format 1 stored the latter for an entrant.
        return seat.wants
    member = settings.member(seat.owner) if settings else None
    return member.opponent if member else "anyone"


def _take_seat(
    matches: MatchRepository,
    decision: Decision,
    seat: WaitingSeat,
    side: Side,
    wants: str,
    tournament: Format | None,
) -> Seated:
    if decision.action == "pair":
        return _pair(matches, decision.relies_on[0], side, tournament)
    if decision.action == "play_house":
        return _play_house(matches, _new_match(matches, side), wants)
    if decision.action == "reuse_seat":
        match = _match_of(matches, decision.relies_on[0])
        match = match.but(sides=(side.but(name=match.sides[0].name),), created=matches.tx.now)
    else:
        match = _new_match(matches, side)
    matches.save_lobby(matches.lobby().with_newest(seat.but(match_id=match.id)))
    return Seated(matches.save(match), 0)


def _pair(
    matches: MatchRepository,
    other: WaitingSeat,
    side: Side,
    tournament: Format | None,
    moved: Match | None = None,
) -> Seated:
    """`moved` is the match in which `side` was waiting. Its id will lead to the other's."""
    match, first_to_fire, lobby = _match_of(matches, other), 0, matches.lobby()
    if matches.arena.is_private:
        results.rely_on_latest(matches.tx, matches.context)
    if tournament:
        first_to_fire = int(tournament.fires_first(side.player, other.owner))
        setup = tournament.tournament
        match = match.but(tournament=setup.number, game_clock=setup.game_clock)
    if moved:
        matches.save(moved.but(moved_to=match.id))
        match, lobby = rules.merge(match, moved), lobby.without(moved.id)
    matches.save_lobby(lobby.without(match.id))
    return Seated(matches.save(rules.pair(match, side, matches.tx.now, first_to_fire)), 1)


def _play_house(matches: MatchRepository, match: Match, level: str) -> Seated:
    bot = house.side(level, matches.game, matches.context.runtime.random, matches.tx.now)
    return Seated(matches.save(rules.pair(match, bot, matches.tx.now)), 0)


def _match_of(matches: MatchRepository, seat: WaitingSeat) -> Match:
    match = matches.get(seat.match_id)
    assert match is not None
    return match


def _new_match(matches: MatchRepository, side: Side) -> Match:
    arena, game, lobby = matches.arena, matches.game, matches.lobby()
    matches.save_lobby(lobby.but(last_id=lobby.last_id + 1))
    fewest_shots = arena.fair and game == "critters"
    now = matches.tx.now
    return Match(game, lobby.last_id + 1, arena.turn_clock, now, (side,), fewest_shots=fewest_shots)
