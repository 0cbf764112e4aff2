"""Typed addresses, so that a key and the kind of value under it are named together."""

from typing import Generic, NamedTuple, TypeVar

from chalicelib.store.port import Key

T = TypeVar("T")


class Slot(NamedTuple, Generic[T]):
    """Where one value lives."""

    key: Key
    kind: type[T]


class Shelf(NamedTuple, Generic[T]):
    """A partition whose records all hold one kind of value."""

    partition: str
    kind: type[T]

    def slot(self, sort: str | int = "-") -> Slot[T]:
        return Slot(Key(self.partition, sort_key(sort)), self.kind)


def sort_key(position: str | int) -> str:
    """Numbers are padded so that they sort as numbers."""
    return f"{position:016d}" if isinstance(position, int) else position


def sort_key_by_time(created: float, id: str) -> str:
    """The id keeps apart two things that were created in the same microsecond."""
    return f"{sort_key(int(created * 1e6))}/{id}"
