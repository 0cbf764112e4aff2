"""Deletes a game with its cards. A game has so few that one request deletes them all."""

from chalicelib.arenas import keys, moderation
from chalicelib.arenas.visit import Context
from chalicelib.games.bingo import rules, service, updates
from chalicelib.games.bingo.records import CARDS, GAMES, PLAYERS
from chalicelib.store.transaction import Transaction


def delete(context: Context, game_id: str) -> None:
    """The game is emptied first, and goes last, so that a repeat can find whatever is left."""
    if not keys.is_id(game_id):
        raise service.no_such_game()
    arena, stored = context.arena, GAMES.of(context.arena, game_id)

    def empty(tx: Transaction) -> None:
        if (game := stored.get(tx)) is None:
            raise service.no_such_game()
        moderation.check_may_delete(context, game.creator)
        if not game.deleted:
            game = rules.emptied(game)
            stored.put(tx, game, notices=[updates.of_deletion(arena, game)])

    def delete_more(tx: Transaction) -> bool:
        if CARDS.of(arena, game_id).delete_some(context.db, tx).has_more:
            return True
        PLAYERS.of(arena, game_id).delete(tx)
        stored.delete(tx)
        return False

    context.db.transact(empty)
    while context.db.transact(delete_more):
        pass
