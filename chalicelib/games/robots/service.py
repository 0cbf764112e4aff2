"""Robots in the store. A room, its presence and its game are one record, so frames keep order."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from chalicelib import names
from chalicelib.arenas import keys
from chalicelib.arenas.arena import Arena
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, conflict, forbidden, not_found
from chalicelib.games.robots import room as rooms
from chalicelib.games.robots.puzzle import Puzzle
from chalicelib.games.robots.room import Room
from chalicelib.games.robots.rules import Game, Moves, Step
from chalicelib.http.replies import to_json
from chalicelib.live.notices import Channel, Notice
from chalicelib.store.slots import Shelf, Slot
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value

T = TypeVar("T")

TOPIC = "robots"
DEFAULT = "default"
CURRENT = "current"


class Listing(Value, frozen=True):
    """Its sort key is the room's id."""


def _listings(arena: Arena) -> Shelf[Listing]:
    return arena.shelf("robots/listings", Listing)


class RoomRepository:
    """One room as one transaction sees it, with its passed deadlines applied."""

    def __init__(self, tx: Transaction, arena: Arena, name: str) -> None:
        self.tx, self._arena, self.id = tx, arena, names.fold(name)
        self._slot = arena.shelf(f"robots/room/{self.id}", Room).slot()
        self._room = tx.get(self._slot) or (Room(DEFAULT) if self.id == DEFAULT else None)
        if self._room:
            self.save(rooms.settle(self._room, tx.now))
            tx.keep()

    @property
    def exists(self) -> bool:
        return self._room is not None

    @property
    def room(self) -> Room:
        if self._room is None:
            raise not_found("there is no such room")
        return self._room

    def game(self, game_id: str) -> Game:
        current = self.room.game
        if current and game_id in (CURRENT, current.id):
            return current
        if keys.is_id(game_id) and (past := self.tx.get(self._past(game_id))):
            return past
        raise Refusal("there is no such game in this room", "unknown_game", 404)

    def save(self, room: Room) -> Room:
        if room == self._room:
            return room
        arena, now = self._arena, self.tx.now
        if room.listed_until < arena.expiry(now) and self.id != DEFAULT:
            room = room.but(listed_until=arena.lease(now))
            self.tx.overwrite(_listings(arena).slot(self.id), Listing(), room.listed_until)
        notices = [
            Notice(
                Channel(arena.id, TOPIC, self.id),
                to_json({"args": event.args, "type": event.type, "seq": event.seq}).encode(),
                to=event.ejects,
                close=event.ejects is not None,
            )
            for event in room.events
        ]
        self._room = room.but(events=())
        self.tx.put(self._slot, self._room, arena.expiry(now), notices)
        return self._room

    def archive(self, game: Game) -> None:
        self.tx.overwrite(self._past(game.id), game, self._arena.expiry(self.tx.now))

    def _past(self, game_id: str) -> Slot[Game]:
        return self._arena.shelf(f"robots/games/{self.id}", Game).slot(game_id)


def transact(context: Context, name: str, operation: Callable[[RoomRepository], T]) -> T:
    return context.db.transact(lambda tx: operation(RoomRepository(tx, context.arena, name)))


def create(context: Context, room: Room) -> Room:
    def operation(stored: RoomRepository) -> Room:
        if stored.exists:
            raise conflict("a room already has that name; join it or choose another", "name_taken")
        return stored.save(room)

    return transact(context, room.name, operation)


def find(context: Context, name: str) -> Room:
    return transact(context, name, lambda stored: stored.room)


def find_game(context: Context, name: str, game_id: str) -> tuple[Room, Game]:
    return transact(context, name, lambda stored: (stored.room, stored.game(game_id)))


def all_rooms(context: Context, after: str | None, batch: int) -> Iterator[tuple[str, Room]]:
    """`default`, then the others by name."""
    if after is None:
        yield " ", find(context, DEFAULT)  # a position before every name
    for room_id, _ in context.db.each(_listings(context.arena), after, batch=batch):
        if room := transact(context, room_id, lambda stored: stored.exists and stored.room):
            yield room_id, room


def ask_for_board(context: Context, name: str, supplied: Puzzle | None) -> tuple[Room, Game, bool]:
    """The room, its game, and whether this call dealt it."""
    player, game_id = context.player, keys.new_id(10)

    def running(stored: RoomRepository) -> Game | None:
        room = stored.room
        is_owner = player.is_host or player.id == room.creator
        if supplied and not is_owner:
            raise forbidden("only the room's creator or the host can supply a puzzle")
        rooms.check_may_deal(room, player.id, is_owner)
        return room.game if room.game and room.game.is_playing else None

    room, game = transact(context, name, lambda stored: (stored.room, running(stored)))
    if game:
        return room, game, False
    # Solving takes a while, so it is done once, outside the commit loop and off the clock.
    puzzle, optimum = _prepare(context, room, supplied)

    def operation(stored: RoomRepository) -> tuple[Room, Game]:
        if running(stored) is None:
            now = stored.tx.now
            room = rooms.clear_board(stored.room, now)
            if room.game:
                stored.archive(room.game)
            stored.save(rooms.deal(room, game_id, puzzle, optimum, supplied is not None, now))
        return stored.room, stored.game(CURRENT)

    room, game = transact(context, name, operation)
    return room, game, game.id == game_id


def _prepare(context: Context, room: Room, supplied: Puzzle | None) -> tuple[Puzzle, Moves | None]:
    from chalicelib.games.robots import dealer, solver

    if supplied is None:
        puzzle, moves = dealer.deal(room.difficulty, context.runtime.random)
        return puzzle, tuple(moves)
    found = solver.solve(supplied)
    return supplied, None if found is None else tuple(found)


def submit(context: Context, name: str, game_id: str, steps: Sequence[Step]) -> int:
    """The player's best score so far."""
    player = context.player

    def operation(stored: RoomRepository) -> int:
        game = stored.game(game_id)
        stored.save(rooms.submit(stored.room, game, player.id, player.name, steps, stored.tx.now))
        earlier = game.solution_of(player.id)
        return min(len(steps), len(earlier.moves)) if earlier else len(steps)

    return transact(context, name, operation)


def show(context: Context, name: str, game_id: str, step: Step | None) -> Game:
    def operation(stored: RoomRepository) -> Game:
        game = stored.game(game_id)
        stored.save(rooms.show(stored.room, game, context.player.id, step, stored.tx.now))
        return stored.game(game_id)

    return transact(context, name, operation)


def eject(context: Context, name: str) -> int:
    def operation(stored: RoomRepository) -> int:
        room, count = rooms.eject(stored.room, context.player.id, stored.tx.now)
        stored.save(room)
        return count

    return transact(context, name, operation)
