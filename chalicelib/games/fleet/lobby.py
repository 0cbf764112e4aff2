"""Pairs joins. Each commits the arena's one lobby record, so no two can take the same seat."""

from chalicelib.arenas import record
from chalicelib.arenas.record import Opponent
from chalicelib.errors import conflict
from chalicelib.games.fleet import house
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet.match import Match, Seat
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.results import tournament_slot
from chalicelib.games.fleet.seating import Seated, SeatIsGone, recall, remember
from chalicelib.games.fleet.tournament import Tournament
from chalicelib.store.slots import Slot
from chalicelib.value import Value

MAX_WAITING_SEATS = 8  # of one player, so that nobody can fill the lobby record

_TOURNAMENT = "tournament"


class Waiting(Value, frozen=True):
    match_id: int
    owner: str
    ticket: bytes
    pool: str  # only seats of one pool are paired


class Lobby(Value, frozen=True):
    last_id: int = 0
    waiting: tuple[Waiting, ...] = ()


def _slot(matches: MatchRepository) -> Slot[Lobby]:
    return matches.slot("lobby", Lobby)


def _save(matches: MatchRepository, lobby: Lobby) -> None:
    # It holds the id counter, so it lasts as long as the arena does.
    matches.tx.put(_slot(matches), lobby, matches.arena.ends)


def clear(matches: MatchRepository) -> list[int]:
    """Empty the lobby, and give the matches that were waiting in it."""
    lobby = matches.tx.get(_slot(matches)) or Lobby()
    _save(matches, lobby.but(waiting=()))
    return [entry.match_id for entry in lobby.waiting]


class Joining:
    """One join."""

    def __init__(self, matches: MatchRepository, seat: Seat, opponent: Opponent | None) -> None:
        self._matches, self._tx, self._seat = matches, matches.tx, seat
        self._private = matches.arena.is_private
        # Read first: a tournament that starts or closes after this makes the join start over.
        self._lobby = self._tx.get(_slot(matches)) or Lobby()
        self._owner = seat.player if self._private else seat.ticket.hex()
        self._tournament = self._own_tournament() if self._private else None
        self._pool = _TOURNAMENT if self._tournament else self._wanted(opponent)

    def already_waiting(self) -> Match | None:
        """The match in which this very seat waits for the same kind of opponent."""
        for entry in self._lobby.waiting:
            if (entry.ticket, entry.pool) == (self._seat.ticket, self._pool):
                self._check_games_left()
                return self._still_waiting(entry)
        return None

    def join(self) -> Seated:
        partner = next(filter(self._may_meet, self._lobby.waiting), None)
        match = self._still_waiting(partner) if partner else None
        if self._private:
            self._resign_previous(unless=match)
        if match:
            seated = self._pair(match)
        elif self._pool in house.LEVELS:
            seated = self._face_house()
        else:
            seated = self._wait()
        if self._private:
            remember(self._matches, self._seat.ticket.hex(), seated)
        _save(self._matches, self._lobby)
        return seated

    def _own_tournament(self) -> Tournament | None:
        tournament = self._tx.get(tournament_slot(self._matches.arena))
        is_bound = tournament and tournament.binds(self._owner, self._matches.game)
        return tournament if is_bound else None

    def _wanted(self, opponent: Opponent | None) -> Opponent:
        if not self._private:
            return opponent if opponent and opponent in house.LEVELS else "anyone"
        if opponent:
            return opponent
        # Not the cached arena: a player may have chosen an opponent a moment ago.
        stored = self._tx.get(record.slot(self._matches.arena.id))
        member = stored.member(self._owner) if stored else None
        return member.opponent if member else "anyone"

    def _may_meet(self, entry: Waiting) -> bool:
        if entry.pool != self._pool:
            return False
        if self._tournament:
            return self._tournament.owes(self._owner, entry.owner)
        same_owner = bool(self._owner) and entry.owner == self._owner
        return same_owner == (self._pool == "self")

    def _still_waiting(self, entry: Waiting) -> Match:
        match = self._matches.load(entry.match_id)
        if match and match.status == "waiting":
            if self._matches.context.still_here([entry.owner]):
                return match
            self._matches.save(rules.lose(match, 0, "resigned", self._tx.now))
        self._leave(entry.match_id)
        self._keep()
        raise SeatIsGone("the waiting seat has lapsed")

    def _resign_previous(self, unless: Match | None) -> None:
        """A bot that joins again has restarted: free its opponent at once."""
        previous = recall(self._matches, self._seat.ticket.hex())
        if previous and not previous.match.reason and previous.match != unless:
            self._matches.save(rules.lose(*previous, "resigned", self._tx.now))
            self._leave(previous.match.id)

    def _pair(self, match: Match) -> Seated:
        self._leave(match.id)
        first, rival = 0, match.seats[0].player
        # Read again: resigning a previous match has counted a result in it.
        if tournament := self._own_tournament() if self._tournament else None:
            first = int(tournament.fires_first(self._owner, rival))
            match = match.but(tournament=tournament.number)
            arena = self._matches.arena
            self._tx.put(
                tournament_slot(arena), tournament.beginning(self._owner, rival), arena.ends
            )
        return Seated(self._matches.save(rules.pair(match, self._seat, self._tx.now, first)), 1)

    def _face_house(self) -> Seated:
        random, now = self._matches.context.runtime.random, self._tx.now
        bot = house.seat(self._pool, self._matches.game, random, now)
        return Seated(self._matches.save(rules.pair(self._new_match(), bot, now)), 0)

    def _wait(self) -> Seated:
        self._check_games_left()
        own = [entry for entry in self._lobby.waiting if entry.owner == self._owner]
        if len(own) >= MAX_WAITING_SEATS:
            for entry in own:
                self._still_waiting(entry)
            message = f"a player may have {MAX_WAITING_SEATS} waiting seats at most"
            raise conflict(message, "too_many_seats")
        match = self._new_match()
        entry = Waiting(match.id, self._owner, self._seat.ticket, self._pool)
        self._lobby = self._lobby.but(waiting=(*self._lobby.waiting, entry))
        return Seated(self._matches.save(match), 0)

    def _check_games_left(self) -> None:
        if tournament := self._tournament:
            rivals = self._matches.context.still_here(tournament.entrants)
            if not any(tournament.owes(self._owner, rival) for rival in rivals):
                if self._tx.writes:  # a resignation, which must free the opponent all the same
                    self._keep()
                message = "you have played all your tournament games; wait for the host to close it"
                raise conflict(message, "no_games_left")

    def _new_match(self) -> Match:
        self._lobby = self._lobby.but(last_id=self._lobby.last_id + 1)
        arena, game = self._matches.arena, self._matches.game
        return Match(
            game,
            self._lobby.last_id,
            arena.turn_clock,
            self._tx.now,
            (self._seat,),
            fewest_shots=arena.fair and game == "critters",
        )

    def _leave(self, match_id: int) -> None:
        waiting = tuple(entry for entry in self._lobby.waiting if entry.match_id != match_id)
        self._lobby = self._lobby.but(waiting=waiting)

    def _keep(self) -> None:
        _save(self._matches, self._lobby)
        self._tx.keep()
