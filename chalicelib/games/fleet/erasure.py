"""An erased player's matches stay under their alias, but those that nobody shared are deleted."""

from chalicelib import names
from chalicelib.arenas.erasure import Erasers, Erasure
from chalicelib.contests.tournaments.erasure import standings_erasers
from chalicelib.games.fleet import seating
from chalicelib.games.fleet.match import Match, Side
from chalicelib.games.fleet.pairing import Lobby
from chalicelib.games.fleet.records import OF_GAME, SeatPointer, newest_seat_name, pointer_names
from chalicelib.games.fleet.repository import MatchRepository
from chalicelib.games.fleet.ships import GameName


def _from_match(erasure: Erasure[Match], match: Match) -> None:
    def is_theirs(side: Side) -> bool:
        return not side.house and erasure.player in (side.player, names.fold(side.name))

    seats = [seat for seat, side in enumerate(match.sides) if is_theirs(side)]
    if not seats:
        return
    # It ends first, so that its result is counted under the id that the standings still have.
    matches = MatchRepository(erasure.tx, erasure.context, match.game)
    if not (match.reason or match.moved_to):
        seating.give_up(matches, match.id, seats[0])
        match = matches.get(match.id) or match
    if all(side.house or is_theirs(side) for side in match.sides):
        stored = OF_GAME[match.game]
        for name in pointer_names(match):
            if (pointer := matches.pointer(name)) and pointer.match_id == match.id:
                stored.pointers.of(erasure.context.arena, name).delete(erasure.tx)
        erasure.delete()
        return
    # A bot's label is often made from its author's name.
    sides = (
        side.but(name=erasure.alias, player=erasure.id(side.player), label=None)
        if is_theirs(side)
        else side
        for side in match.sides
    )
    erasure.replace(
        match.but(sides=tuple(sides), version=match.version + 1), matches.notices(match)
    )


def _from_pointer(erasure: Erasure[SeatPointer], pointer: SeatPointer) -> None:
    if erasure.records.owner == newest_seat_name(pointer.seat, erasure.player):
        erasure.delete()


def _from_lobby(erasure: Erasure[Lobby], lobby: Lobby) -> None:
    others = (seat for seat in lobby.waiting if seat.owner != erasure.player)
    erasure.replace(lobby.but(waiting=tuple(others)))


def _of_game(game: GameName) -> Erasers:
    stored = OF_GAME[game]
    own: Erasers = {
        stored.matches: _from_match,
        stored.pointers: _from_pointer,
        stored.lobby: _from_lobby,
    }
    return {**own, **standings_erasers(game)}


erasers: Erasers = {key: erase for game in OF_GAME for key, erase in _of_game(game).items()}
