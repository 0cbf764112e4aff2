"""Creating, playing, listing and deleting Minesweeper games."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from chalicelib import names
from chalicelib.arenas.arena import Arena
from chalicelib.arenas.visit import Context
from chalicelib.errors import not_found
from chalicelib.games.minesweeper.records import GAMES, USED_IDS, USERS, Saved, UsedId, User
from chalicelib.games.minesweeper.rules import Game
from chalicelib.http.paging import bad_cursor
from chalicelib.store.transaction import Transaction

MAX_ID = 2**53
_DELETE_SECONDS = 5
_DELETE_COMMITS = 120
_AFTER_ALL_GAMES = "~"  # This sorts after every game's id.


def create(context: Context, username: str, game: Game) -> Saved:
    arena, user_id = context.arena, names.fold(username)

    def operation(tx: Transaction) -> Saved:
        user = USERS.of(arena).get(tx, user_id) or User(username)
        saved = Saved(_new_id(tx, arena, user.last_game_id), game)
        USERS.of(arena).put(tx, user.but(last_game_id=saved.id), user_id)
        GAMES.of(arena, user_id).put(tx, saved, saved.id)
        return saved

    return context.db.transact(operation)


def _new_id(tx: Transaction, arena: Arena, previous: int) -> int:
    """Ids are microsecond times, as documented. A counter would make every create wait its turn."""
    game_id = max(int(tx.now * 1e6), previous + 1)
    while USED_IDS.of(arena, game_id).get(tx) is not None:
        game_id += 1
    USED_IDS.of(arena, game_id).put(tx, UsedId())
    return game_id


def find(context: Context, username: str, game_id: int) -> Saved:
    return play(context, username, game_id, lambda game, _: game)


def play(
    context: Context, username: str, game_id: int, move: Callable[[Game, float], Game]
) -> Saved:
    games = GAMES.of(context.arena, names.fold(username))

    def operation(tx: Transaction) -> Saved:
        saved = games.get(tx, game_id) if 0 < game_id < MAX_ID else None
        if saved is None:
            raise not_found("game not found")
        played = saved.but(game=move(saved.game, tx.now))
        if played != saved:
            games.put(tx, played, game_id)
        return played

    return context.db.transact(operation)


def find_user(context: Context, username: str) -> User | None:
    return context.db.get(USERS.of(context.arena).slot(names.fold(username)))


def games_of(
    context: Context, user: User, after: str | None, batch: int
) -> Iterator[tuple[str, Saved | None]]:
    return GAMES.of(context.arena, names.fold(user.name)).scan(context.db, after, batch)


def all_games(
    context: Context, after: str | None, batch: int
) -> Iterator[tuple[str, tuple[User, Saved] | None]]:
    """Games by user, then by age. A position is the game's sort key, a slash and the user."""

    def of(
        user_id: str, user: User | None, after_game: str | None
    ) -> Iterator[tuple[str, tuple[User, Saved] | None]]:
        if user:
            for sort, saved in games_of(context, user, after_game, batch):
                yield f"{sort}/{user_id}", (user, saved) if saved else None
        yield f"{_AFTER_ALL_GAMES}/{user_id}", None

    users, after_user = USERS.of(context.arena), None
    if after is not None:
        after_game, _, after_user = after.partition("/")
        if not (after_game and after_user):
            raise bad_cursor()
        yield from of(after_user, context.db.get(users.slot(after_user)), after_game)
    for user_id, user in users.scan(context.db, after_user, batch):
        yield from of(user_id, user, None)


def delete_all(context: Context, timer: Callable[[], float] = time.monotonic) -> tuple[int, bool]:
    """How many games went, and whether that was all of them."""
    deleted, stop_at = 0, timer() + _DELETE_SECONDS
    users = USERS.of(context.arena).scan(context.db, None, _DELETE_COMMITS)
    user_id, _ = next(users, (None, None))
    for _commit in range(_DELETE_COMMITS):
        if user_id is None or timer() > stop_at:
            break
        count, has_more = context.db.transact(partial(_delete_some, context, user_id))
        deleted += count
        if not has_more:
            user_id, _ = next(users, (None, None))
    return deleted, user_id is None


def _delete_some(context: Context, user_id: str, tx: Transaction) -> tuple[int, bool]:
    users, games = USERS.of(context.arena), GAMES.of(context.arena, user_id)
    # The user is read first, so a game created after the listing below restarts this commit.
    users.get(tx, user_id)
    deleted = games.delete_some(context.db, tx)
    if not deleted.has_more:
        users.delete(tx, user_id)
    return deleted
