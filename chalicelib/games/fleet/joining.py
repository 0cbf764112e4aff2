"""Carries out a join: it gathers what `pairing.decide` needs, and writes what that decides.

Every join that makes or fills a seat writes the lobby, so no two joins can take the same one.
docs/architecture.md follows a join from its route to its commit.
"""

from typing import NamedTuple

from chalicelib.arenas import record
from chalicelib.arenas.record import Opponent
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, conflict
from chalicelib.games.fleet import house, pairing, seating
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet.match import Match, Side
from chalicelib.games.fleet.pairing import MAX_WAITING_SEATS, Decision, JoinRequest, WaitingSeat
from chalicelib.games.fleet.records import TOURNAMENT
from chalicelib.games.fleet.repository import MatchRepository, Seated
from chalicelib.games.fleet.tournament import Tournament

_MOST_LAPSED_SEATS = 16  # One commit has room to end this many, beside the join itself.
_REFUSALS = {
    "no_games_left": "you have played all your tournament games; wait for the host to close it",
    "too_many_seats": f"a player may have {MAX_WAITING_SEATS} waiting seats at most",
}


class _RunningTournament(NamedTuple):
    tournament: Tournament
    context: Context

    def owes(self, player: str, rival: str) -> bool:
        return self.tournament.owes(player, rival)

    def has_games_left(self, player: str) -> bool:
        rivals = self.context.still_here(self.tournament.entrants)
        return any(self.owes(player, rival) for rival in rivals)


def join(matches: MatchRepository, side: Side, opponent: Opponent | None) -> Seated | Refusal:
    """A refusal is returned, not raised, so that the matches ended on the way are committed."""
    # Starting or closing a tournament writes the lobby. If that happens after this first read,
    # our own write of the lobby conflicts, and the join is run again.
    matches.lobby()
    is_private, pointer_name = matches.arena.is_private, side.label_digest.hex()
    tournament = _tournament_of(matches, side.player) if is_private else None
    previous = seating.follow_pointer(matches, pointer_name) if is_private else None
    request = JoinRequest(
        owner=side.player if is_private else side.label_digest.hex(),
        label_digest=side.label_digest,
        wants=pairing.TOURNAMENT_GAME if tournament else _wanted(matches, side.player, opponent),
        reuses_seat=matches.game == "battleship",
        previous=previous.match.id if previous else None,
    )
    decision = _decide(matches, request, tournament)
    if decision is None:
        message = "the lobby held many lapsed seats, and some are now cleared; join again"
        return Refusal(message, "unavailable", 503, headers={"Retry-After": "1"})
    # A bot that joins again has restarted, so its opponent need not wait for the clock.
    if previous and previous.match.id not in [seat.match_id for seat in decision.relies_on]:
        seating.give_up(matches, previous.match.id, previous.seat)
    if decision.action in _REFUSALS:
        return conflict(_REFUSALS[decision.action], decision.action)
    seated = _apply(matches, decision, request, side)
    if is_private and decision.action != "reuse_seat":
        matches.save_pointer(pointer_name, seated)
    return seated


def _tournament_of(matches: MatchRepository, player: str) -> _RunningTournament | None:
    tournament = TOURNAMENT.of(matches.arena).get(matches.tx)
    if tournament and tournament.applies_to(player, matches.game):
        return _RunningTournament(tournament, matches.context)
    return None


def _wanted(matches: MatchRepository, player: str, opponent: Opponent | None) -> Opponent:
    if not matches.arena.is_private:
        return opponent if opponent and opponent in house.LEVELS else "anyone"
    if opponent:
        return opponent
    # The cached arena will not do, as the player may have chosen an opponent a moment ago.
    stored = matches.tx.get(record.slot(matches.arena.id))
    member = stored.member(player) if stored else None
    return member.opponent if member else "anyone"


def _decide(
    matches: MatchRepository, request: JoinRequest, tournament: _RunningTournament | None
) -> Decision | None:
    """The lobby is not told when a seat lapses, so check the seats that a decision relies on.

    None means that more had lapsed than one commit can end.
    """
    dropped = 0
    while dropped < _MOST_LAPSED_SEATS:
        decision = pairing.decide(matches.lobby(), request, tournament)
        gone = [seat for seat in decision.relies_on if not _is_still_waiting(matches, seat)]
        if not gone:
            return decision
        for seat in gone:
            seating.give_up_waiting_seat(matches, seat.match_id)
        dropped += len(gone)
    return None


def _is_still_waiting(matches: MatchRepository, seat: WaitingSeat) -> bool:
    match, context = matches.apply_deadline(seat.match_id), matches.context
    if match is None or match.status != "waiting":
        return False
    if not context.still_here([seat.owner]):  # The host may have added them again just now.
        context.refresh()
    return bool(context.still_here([seat.owner]))


def _apply(
    matches: MatchRepository, decision: Decision, request: JoinRequest, side: Side
) -> Seated:
    now = matches.tx.now
    if decision.action == "play_house":
        bot = house.side(request.wants, matches.game, matches.context.runtime.random, now)
        return Seated(matches.save(rules.pair(_new_match(matches, side), bot, now)), 0)
    if decision.action == "wait":
        match, lobby = _new_match(matches, side), matches.lobby()
        seat = WaitingSeat(match.id, request.owner, request.label_digest, request.wants)
        matches.save_lobby(lobby.but(waiting=(*lobby.waiting, seat)))
        return Seated(matches.save(match), 0)
    waiting = matches.get(decision.relies_on[0].match_id)
    assert waiting is not None
    if decision.action == "reuse_seat":
        again = waiting.with_side(0, ships=side.ships, seen=now, player=side.player)
        return Seated(matches.save(again.but(created=now)), 0)
    matches.save_lobby(matches.lobby().without(waiting.id))
    first_to_fire = 0
    if request.wants == pairing.TOURNAMENT_GAME:
        waiting, first_to_fire = _enter_in_tournament(matches, waiting, side.player)
    return Seated(matches.save(rules.pair(waiting, side, now, first_to_fire)), 1)


def _new_match(matches: MatchRepository, side: Side) -> Match:
    arena, game, lobby = matches.arena, matches.game, matches.lobby()
    matches.save_lobby(lobby.but(last_id=lobby.last_id + 1))
    fewest_shots = arena.fair and game == "critters"
    now = matches.tx.now
    return Match(game, lobby.last_id + 1, arena.turn_clock, now, (side,), fewest_shots=fewest_shots)


def _enter_in_tournament(matches: MatchRepository, match: Match, player: str) -> tuple[Match, int]:
    """The match as a tournament game, and the seat that fires first."""
    stored, rival = TOURNAMENT.of(matches.arena), match.sides[0].player
    tournament = stored.get(matches.tx)
    assert tournament is not None
    stored.put(matches.tx, tournament.with_game_begun(player, rival))
    return match.but(tournament=tournament.number), int(tournament.fires_first(player, rival))
