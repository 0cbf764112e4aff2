"""What can be done in a room."""

from collections.abc import Iterator, Sequence

from chalicelib.arenas import keys
from chalicelib.arenas.visit import Context
from chalicelib.errors import conflict, forbidden
from chalicelib.games.robots import room as rooms
from chalicelib.games.robots.puzzle import Puzzle
from chalicelib.games.robots.records import DEFAULT, LISTINGS
from chalicelib.games.robots.repository import CURRENT, RoomRepository, transact
from chalicelib.games.robots.room import Room
from chalicelib.games.robots.rules import Game, Moves, Step


def create(context: Context, room: Room) -> Room:
    def operation(stored: RoomRepository) -> Room:
        if stored.get():
            raise conflict("a room already has that name; join it or choose another", "name_taken")
        return stored.save(room)

    return transact(context, room.name, operation)


def find(context: Context, name: str) -> Room:
    return transact(context, name, lambda stored: stored.room)


def find_game(context: Context, name: str, game_id: str) -> tuple[Room, Game]:
    return transact(context, name, lambda stored: (stored.room, stored.game(game_id)))


def all_rooms(context: Context, after: str | None, batch: int) -> Iterator[tuple[str, Room | None]]:
    """`default`, then the others by name."""
    if after is None:
        yield " ", find(context, DEFAULT)  # This position comes before every name.
    for room_id, listing in LISTINGS.of(context.arena).scan(context.db, after, batch):
        yield room_id, transact(context, room_id, RoomRepository.get) if listing else None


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
