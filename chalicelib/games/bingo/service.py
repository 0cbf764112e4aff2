"""Bingo games in the store: the game, its index entry, its roster and its shelf of cards."""

from collections.abc import Callable, Iterator
from functools import partial

from chalicelib.arenas import keys
from chalicelib.arenas.arena import Arena
from chalicelib.arenas.visit import Context
from chalicelib.errors import forbidden, not_found
from chalicelib.games.bingo import updates
from chalicelib.games.bingo.card import Card
from chalicelib.games.bingo.rules import Game, Status
from chalicelib.store.slots import Shelf, Slot, sort_key
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value


class Listing(Value, frozen=True):
    id: str
    name: str
    status: Status


class Roster(Value, frozen=True):
    """A player's place in this list is their seat, and the sort key of their card."""

    players: tuple[str, ...] = ()


def game_slot(arena: Arena, game_id: str) -> Slot[Game]:
    return arena.shelf(f"bingo/game/{game_id}", Game).slot()


def roster_slot(arena: Arena, game_id: str) -> Slot[Roster]:
    return arena.shelf(f"bingo/roster/{game_id}", Roster).slot()


def card_shelf(arena: Arena, game_id: str) -> Shelf[Card]:
    return arena.shelf(f"bingo/cards/{game_id}", Card)


def _listings(arena: Arena) -> Shelf[Listing]:
    return arena.shelf("bingo/listings", Listing)


def load(tx: Transaction, arena: Arena, game_id: str) -> Game:
    game = tx.get(game_slot(arena, game_id)) if keys.is_id(game_id) else None
    if game is None:
        raise not_found("there is no such game")
    return game


def find(context: Context, game_id: str) -> Game:
    return context.db.transact(lambda tx: load(tx, context.arena, game_id))


def newest_first(context: Context, after: str | None, batch: int) -> Iterator[tuple[str, Listing]]:
    return context.db.each(_listings(context.arena), after, descending=True, batch=batch)


def cards_in(context: Context, game: Game) -> list[Card]:
    """Without those of players whom the host has removed."""
    cards = context.db.all(card_shelf(context.arena, game.id))
    present = context.still_here(card.player for card in cards)
    return [card for card in cards if card.player in present]


def create(context: Context, game: Game) -> Game:
    return context.db.transact(
        lambda tx: _save(tx, context.arena, game.but(expires=context.arena.lease(tx.now)))
    )


def edit(context: Context, game_id: str, change: Callable[[Game], Game]) -> Game:
    def operation(tx: Transaction) -> Game:
        game = load(tx, context.arena, game_id)
        check_may_edit(context, game)
        changed = change(game)
        return game if changed == game else _save(tx, context.arena, changed)

    return kept(context, context.db.transact(operation))


def may_edit(context: Context, game: Game) -> bool:
    caller = context.caller
    return not game.creator or bool(caller and (caller.is_host or caller.id == game.creator))


def check_may_edit(context: Context, game: Game) -> None:
    if not may_edit(context, game) and context.player:
        raise forbidden("only the game's creator or the host can do that")


def kept(context: Context, game: Game) -> Game:
    """After any change: renew every part of the game once half of its time has gone."""
    arena, now = context.arena, context.db.clock()
    if game.expires >= arena.expiry(now):
        return game
    expires, cards = arena.lease(now), card_shelf(arena, game.id)
    for seat, _ in context.db.each(cards):
        context.db.transact(partial(Transaction.renew, slot=cards.slot(seat), expires=expires))

    def renew_the_rest(tx: Transaction) -> None:
        tx.renew(roster_slot(arena, game.id), expires)
        _save(tx, arena, load(tx, arena, game.id).but(expires=expires))

    context.db.transact(renew_the_rest)
    return game


def _save(tx: Transaction, arena: Arena, game: Game) -> Game:
    game = game.but(version=game.version + 1)
    notices = [updates.of_game(arena, game)] if game.version > 1 else []
    tx.put(game_slot(arena, game.id), game, game.expires, notices)
    entry = _listings(arena).slot(f"{sort_key(int(game.created * 1e6))}/{game.id}")
    tx.overwrite(entry, Listing(game.id, game.name, game.status), game.expires)
    return game
