from typing import Annotated

from msgspec import Meta

from chalicelib.arenas.visit import Visit
from chalicelib.games.nim import rules
from chalicelib.http.params import Name, Params
from chalicelib.http.replies import View
from chalicelib.http.routes import Access, Routes
from chalicelib.store.transaction import Transaction

routes = Routes("Nim")


class Take(Params, frozen=True):
    pile: Name
    count: Annotated[int, Meta(ge=1, le=3)]


class NimPile(View, frozen=True):
    matches: int
    winner: str | None


@routes.add("POST /nim/{pile}/take", Access.PLAYER)
def take(visit: Visit, params: Take) -> NimPile:
    """Take one to three matches."""
    slot = visit.arena.shelf(f"nim/{params.pile}", rules.Pile).slot()

    def operation(tx: Transaction) -> rules.Pile:
        pile = rules.take(tx.get(slot) or rules.Pile(), visit.player.name, params.count)
        tx.put(slot, pile, visit.arena.expiry(tx.now))
        return pile

    pile = visit.db.transact(operation)
    return NimPile(pile.matches, None if pile.matches else pile.last_player)
