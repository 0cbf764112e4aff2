"""Whose a seat is, how a request finds it again, and giving it up."""

import hashlib

from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, conflict, forbidden
from chalicelib.games.fleet import match as rules
from chalicelib.games.fleet import repository
from chalicelib.games.fleet.match import Match, Side
from chalicelib.games.fleet.repository import MatchRepository, Seated
from chalicelib.games.fleet.ships import GameName


def label_digest(context: Context, label: str) -> bytes:
    """A label is what a client calls itself: its `uuid`, or else Battleship's `user`.

    A seat belongs to a label; in a private arena, to a player and a label together.
    """
    player = context.player.id if context.arena.is_private else ""
    if not player and not label:
        return b""
    return hashlib.blake2b(f"{player}\0{label}".encode(), digest_size=12).digest()


def new_side(context: Context, name: str, label: str, now: float) -> Side:
    caller = context.caller
    shown = caller.name if caller and context.arena.is_private else name
    return Side(shown, caller.id if caller else "", label_digest(context, label), now)


def seat_of(match: Match, context: Context, uuid: str = "") -> int | None:
    """The first seat that this identified caller took. A `uuid` tells it from their bots' seats."""
    if context.caller is None:
        return None
    for seat, side in enumerate(match.sides):
        has_uuid = not uuid or side.label_digest == label_digest(context, uuid)
        if side.player == context.caller.id and has_uuid:
            return seat
    return None


def follow_pointer(matches: MatchRepository, name: str) -> Seated | None:
    """The seat that a pointer leads to, with its match's deadline applied."""
    pointer = matches.pointer(name)
    match = matches.apply_deadline(pointer.match_id) if pointer else None
    if pointer is None or match is None:
        return None
    return Seated(match, pointer.seat if match.id == pointer.match_id else 1)


def seat_of_uuid(matches: MatchRepository, uuid: str) -> Seated | None:
    """The latest seat that was taken with this `uuid`."""
    return follow_pointer(matches, label_digest(matches.context, uuid).hex()) if uuid else None


def unfinished_seat(matches: MatchRepository, uuid: str) -> Seated | None:
    held = seat_of_uuid(matches, uuid)
    return held if held and not held.match.reason else None


def give_up(matches: MatchRepository, match_id: int, seat: int) -> None:
    """Resign a match, unless it is over, and take it out of the lobby if it is there."""
    match = matches.apply_deadline(match_id)
    if match and not match.reason:
        matches.save(rules.lose(match, seat, "resigned", matches.tx.now))
    _leave_lobby(matches, match_id)


def give_up_waiting_seat(matches: MatchRepository, match_id: int) -> None:
    match = matches.get(match_id)
    if match and match.status == "waiting":
        give_up(matches, match_id, 0)
    else:
        _leave_lobby(matches, match_id)


def _leave_lobby(matches: MatchRepository, match_id: int) -> None:
    lobby = matches.lobby()
    if (smaller := lobby.without(match_id)) != lobby:
        matches.save_lobby(smaller)


def resign(context: Context, game: GameName, match_id: int, uuid: str = "") -> Match:
    def operation(matches: MatchRepository) -> Match | Refusal:
        match = matches.apply_deadline(match_id)
        if match is None:
            raise repository.no_such_match()
        seat = seat_of(match, context, uuid)
        if seat is None:
            raise forbidden("only a player who took a seat with this key can resign it")
        if not match.reason:
            return matches.save(rules.lose(match, seat, "resigned", matches.tx.now))
        if match.reason == "resigned" and match.winner != seat:
            return match
        return conflict("the match is already over", "game_over")

    return repository.transact(context, game, operation)
