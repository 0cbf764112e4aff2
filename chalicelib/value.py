"""The base class of all stored state."""

from typing import Self

import msgspec


class Value(msgspec.Struct, frozen=True, array_like=True):
    """Immutable, and stored by position: add new fields last, with a default."""

    def but(self, **changes: object) -> Self:
        """A copy with these fields changed. A wrong type is caught when it is stored."""
        return msgspec.structs.replace(self, **changes)
