"""An erased player's games are deleted."""

from chalicelib.arenas.erasure import Erasers, Erasure
from chalicelib.games.minesweeper.records import GAMES, USED_IDS, USERS, Saved, User


def _from_game(erasure: Erasure[Saved], saved: Saved) -> None:
    if erasure.records.owner == erasure.player:
        USED_IDS.of(erasure.context.arena, saved.id).delete(erasure.tx)
        erasure.delete()


def _from_user(erasure: Erasure[User], _: User) -> None:
    if erasure.sort == erasure.player:
        erasure.delete()


erasers: Erasers = {GAMES: _from_game, USERS: _from_user}
