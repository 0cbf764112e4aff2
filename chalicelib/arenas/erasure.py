"""What a game is given to take a player's name out of one of its records."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from chalicelib import names
from chalicelib.arenas.visit import Context
from chalicelib.store.collection import Collection, Records
from chalicelib.store.transaction import Transaction

T = TypeVar("T")


@dataclass(frozen=True)
class Erasure(Generic[T]):
    """One record, in one commit. `player` is the erased player's id, and `alias` their new name."""

    tx: Transaction
    context: Context
    player: str
    alias: str
    records: Records[T]
    sort: str

    def id(self, player: str) -> str:
        return names.fold(self.alias) if player == self.player else player

    def name(self, name: str) -> str:
        return self.alias if names.fold(name) == self.player else name

    def replace(self, value: T, notices: Sequence[object] = ()) -> None:
        if value != self.records.get(self.tx, self.sort):
            # Deleting first rewrites every index entry, even those that seldom change.
            self.delete()
            self.records.put(self.tx, value, self.sort, notices)

    def delete(self) -> None:
        self.records.delete(self.tx, self.sort)

    def move_to_alias(self, records: Records[Any]) -> None:
        """For another collection, which keeps a record under each player's id."""
        if (value := records.get(self.tx, self.player)) is not None:
            records.delete(self.tx, self.player)
            records.put(self.tx, value, self.id(self.player))


# Each function gets every record of its collection, and leaves those of other players as they are.
Erasers = Mapping[Collection[Any], Callable[[Erasure[Any], Any], None]]
