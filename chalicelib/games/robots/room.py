"""A room: its players, its current game and its match. Each change notes what to announce."""

import math
from collections.abc import Sequence

from chalicelib.errors import conflict
from chalicelib.games.robots import rules
from chalicelib.games.robots.presence import Presence, Socket
from chalicelib.games.robots.puzzle import COLOURS, DIRECTIONS, Difficulty, Puzzle
from chalicelib.games.robots.rules import Game, Moves, Reason, Step
from chalicelib.value import Value

MAX_PLAYERS = 50


class Event(Value, frozen=True):
    type: str
    args: tuple[str, ...]
    seq: int
    ejects: tuple[str, ...] | None  # Only these sockets are told, and are then closed.


class Room(Value, frozen=True):
    name: str
    creator: str = ""
    duration: int = 180
    countdown: int = 30
    rounds: int = 5
    difficulty: Difficulty = "medium"
    presence: Presence = Presence()
    game: Game | None = None
    wins: dict[str, int] = {}  # noqa: RUF012 (msgspec copies an empty default)
    last_winners: tuple[str, ...] = ()
    seq: int = 0
    events: tuple[Event, ...] = ()  # Saving the room announces these, and empties the list.
    deleted: bool = False  # Its past games are being deleted, and the record will follow them.

    def announce(self, kind: str, *args: object, ejects: tuple[str, ...] | None = None) -> "Room":
        event = Event(kind, tuple(map(str, args)), self.seq + 1, ejects)
        return self.but(seq=event.seq, events=(*self.events, event))


def connect(room: Room, socket: Socket) -> Room:
    if socket.player not in room.presence.names:
        _check_space(len(room.presence.names))
        room = room.announce("room.player.connected", socket.name)
    return room.but(presence=room.presence.opened(socket))


def disconnect(room: Room, socket_id: str, when: float) -> Room:
    for socket in room.presence.sockets:
        if socket.id == socket_id:
            room = room.but(presence=room.presence.closed(socket, when, MAX_PLAYERS))
            if socket.player not in room.presence.names:
                room = room.announce("room.player.disconnected", socket.name)
    return room


def eject(room: Room, player: str, now: float) -> tuple[Room, int]:
    ids = tuple(socket.id for socket in room.presence.sockets if socket.player == player)
    if ids:
        room = room.announce("player.kickout", "You are now playing somewhere else.", ejects=ids)
    for socket_id in ids:
        room = disconnect(room, socket_id, now)
    return room, len(ids)


def emptied(room: Room, socket_ids: tuple[str, ...]) -> Room:
    """What stays of a deleted room until its past games have gone."""
    rest = Room(room.name, room.creator, seq=room.seq, deleted=True)
    return rest.announce("room.deleted", "This room has been deleted.", ejects=socket_ids)


def check_may_deal(room: Room, player: str, is_owner: bool) -> None:
    game = room.game
    if game and game.phase == "showing" and not is_owner and game.solutions[0].player != player:
        raise conflict("the winner is showing a solution; ask again afterwards", "showing")


def clear_board(room: Room, now: float) -> Room:
    """Cut short the showing of the previous game."""
    return _with_game(room, room.game.but(phase="over"), now) if room.game else room


def deal(
    room: Room, game_id: str, puzzle: Puzzle, optimum: Moves | None, supplied: bool, now: float
) -> Room:
    wins = {} if sum(room.wins.values()) >= room.rounds else room.wins
    number = sum(wins.values()) + 1
    game = Game(game_id, number, puzzle, optimum, supplied, room.duration, now + room.duration)
    room = room.but(game=game, wins=wins, presence=Presence(room.presence.sockets))
    return room.announce("room.game.started", game_id)


def submit(
    room: Room, game: Game, player: str, name: str, steps: Sequence[Step], now: float
) -> Room:
    scored = rules.submit(game, player, name, steps)
    if not game.solution_of(player):
        _check_space(len(game.solutions))
    if game.phase == "thinking" and room.countdown:
        scored = scored.but(phase="countdown", due=min(game.due, now + room.countdown))
    room = room.announce("room.player.submittedSolution", name, len(steps))
    return _with_game(room, scored, now)


def show(room: Room, game: Game, player: str, step: Step | None, now: float) -> Room:
    game = rules.show(game, player, step)
    name = game.solutions[0].name
    if step is None:
        room = room.announce("room.replay.restart", name)
    else:
        colour, way = COLOURS[step.move.robot], DIRECTIONS[step.move.direction]
        room = room.announce("room.replay.move", name, colour, step.row, step.column, way)
    return _with_game(room, game, now)


def apply_deadlines(room: Room, now: float) -> Room:
    """Apply the deadlines that have passed, in order, each as of its own time."""
    while True:
        game, oldest = room.game, next(iter(room.presence.sockets), None)
        phase_ends = game.due if game and game.phase != "over" else math.inf
        abandoned = room.presence.abandoned_at if game and game.is_playing else math.inf
        due = min(phase_ends, abandoned, oldest.expires if oldest else math.inf)
        if due > now:
            return room
        if oldest and due == oldest.expires:
            room = disconnect(room, oldest.id, due)
        elif game and game.is_playing:
            room = _finish(room, game, "time" if due == phase_ends else "abandoned", due)
        else:
            room = clear_board(room, due)


def resumed(room: Room, stopped: float, now: float) -> Room:
    """Nobody is connected, and the game has the time that it had at `stopped`."""
    room = apply_deadlines(room, stopped).but(presence=Presence(), events=())
    if room.game and room.game.phase != "over":
        return room.but(game=room.game.but(due=room.game.due + now - stopped))
    return room


def _finish(room: Room, game: Game, reason: Reason, when: float) -> Room:
    if reason == "abandoned":
        room = room.announce("room.game.abandoned", game.id)
    game = rules.finish(game, reason, when)
    room = _with_game(room, game, when)
    if game.winner is None:
        return room
    wins = {**room.wins, game.winner.name: room.wins.get(game.winner.name, 0) + 1}
    if sum(wins.values()) < room.rounds:
        return room.but(wins=wins)
    winners = tuple(name for name, count in wins.items() if count == max(wins.values()))
    return room.but(wins=wins, last_winners=winners).announce("room.match.ended", *winners)


def _with_game(room: Room, game: Game, now: float) -> Room:
    if room.game and room.game.phase != game.phase:
        left = 0 if game.phase == "over" else math.ceil(round(game.due - now, 3))
        room = room.announce("room.game.phase", game.id, game.phase, left)
    return room.but(game=game)


def _check_space(players: int) -> None:
    if players >= MAX_PLAYERS:
        raise conflict(f"a room holds {MAX_PLAYERS} players", "room_full")
