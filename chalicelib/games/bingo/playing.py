"""Joining, marking and verifying. A mark writes only its own card."""

import hmac
import re
from collections.abc import Callable, Sequence

from chalicelib.arenas import keys
from chalicelib.arenas.visit import Context
from chalicelib.errors import conflict, not_found
from chalicelib.games.bingo import card as cards
from chalicelib.games.bingo import rules, service, updates
from chalicelib.games.bingo.card import Bingo, Card
from chalicelib.games.bingo.rules import Game
from chalicelib.games.bingo.service import Roster, card_shelf
from chalicelib.store.transaction import Transaction

MAX_PLAYERS = 250

_CARD_ID = re.compile(r"([a-z0-9]{1,32})-([0-9]{1,3})-([a-z0-9]{1,32})")
_BINGO_ID = re.compile(r"([0-9]{1,3})-([0-9]{1,9})")

Held = tuple[Game, Card]


def join(context: Context, game_id: str) -> Held:
    arena, player = context.arena, context.player
    key_digest = keys.digest(player.key) if arena.is_private and not player.is_host else ""

    def operation(tx: Transaction) -> Held:
        game = service.load(tx, arena, game_id)
        seat = _seat(tx, context, game)
        card = tx.get(card_shelf(arena, game_id).slot(seat)) or Card(seat, player.id, player.name)
        if card.deal != game.deal:
            card = cards.dealt(card, game, context.runtime.random, tx.now)
        elif card.key_digest == key_digest:
            return game, card
        card = card.but(secret=keys.new_id(20), key_digest=key_digest)
        return _save(tx, context, game, card, [updates.joined(card)])

    return _commit(context, operation)


def find(context: Context, card_id: str) -> Held:
    return context.db.transact(lambda tx: _load(tx, context, card_id))


def mark(context: Context, card_id: str, index: int, marked: bool) -> Held:
    def operation(tx: Transaction) -> Held:
        game, before = _load(tx, context, card_id)
        card = cards.mark(before, game, index, marked, tx.now)
        if card == before:
            return game, card
        return _save(tx, context, game, card, list(updates.marked(game, before, card, index)))

    return _commit(context, operation)


def verify(context: Context, game_id: str, bingo_id: str, verified: bool) -> tuple[Held, Bingo]:
    named = _BINGO_ID.fullmatch(bingo_id)
    seat, serial = map(int, named.groups()) if named else (0, 0)

    def named_bingo(card: Card) -> Bingo | None:
        return next((bingo for bingo in card.bingos if bingo.serial == serial), None)

    def operation(tx: Transaction) -> Held:
        game = service.load(tx, context.arena, game_id)
        service.check_may_edit(context, game)
        before = tx.get(card_shelf(context.arena, game_id).slot(seat))
        card = before and cards.verify(before, serial, verified)
        if not (card and card.deal == game.deal and (bingo := named_bingo(card))):
            raise not_found("there is no such bingo; its player may have unmarked a cell")
        if card == before:
            return game, card
        return _save(tx, context, game, card, [updates.verified(game, card, bingo)])

    game, card = _commit(context, operation)
    bingo = named_bingo(card)
    assert bingo is not None
    return (game, card), bingo


def _seat(tx: Transaction, context: Context, game: Game) -> int:
    slot, player = service.roster_slot(context.arena, game.id), context.player.id
    players = (tx.get(slot) or Roster()).players
    if player in players:
        return players.index(player)
    rules.check_not_ended(game)
    if len(players) >= MAX_PLAYERS:
        raise conflict(f"a game takes {MAX_PLAYERS} players at most", "game_full")
    tx.put(slot, Roster((*players, player)), context.arena.lease(tx.now))
    return len(players)


def _load(tx: Transaction, context: Context, card_id: str) -> Held:
    if named := _CARD_ID.fullmatch(card_id):
        game_id, seat, secret = named.groups()
        card = tx.get(card_shelf(context.arena, game_id).slot(int(seat)))
        if card and hmac.compare_digest(card.secret, secret):
            game = service.load(tx, context.arena, game_id)
            if card.deal == game.deal and context.honours(card.player, card.key_digest):
                return game, card
    raise not_found("there is no such card; after a new deal, join again to get the new one")


def _save(
    tx: Transaction, context: Context, game: Game, card: Card, changes: Sequence[updates.Update]
) -> Held:
    arena = context.arena
    notice = updates.of_card(arena, game, card, changes)
    tx.put(card_shelf(arena, game.id).slot(card.seat), card, arena.lease(tx.now), [notice])
    return game, card


def _commit(context: Context, operation: Callable[[Transaction], Held]) -> Held:
    game, card = context.db.transact(operation)
    return service.kept(context, game), card
