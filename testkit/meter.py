"""Counts what DynamoDB would bill for the calls made to a store."""

import math
from collections.abc import Sequence

from chalicelib.store.limits import item_bytes
from chalicelib.store.port import Key, Record, Store, Write


def _units(records: Sequence[Record | None], unit_bytes: int) -> int:
    size = sum(item_bytes(record) for record in records if record)
    return max(math.ceil(size / unit_bytes), 1)


class Meter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.read_units = self.write_units = 0

    def get(self, key: Key) -> Record | None:
        record = self._store.get(key)
        self.read_units += _units([record], 4096)
        return record

    def page(self, partition: str, after: str | None, limit: int, descending: bool) -> list[Record]:
        records = self._store.page(partition, after, limit, descending)
        self.read_units += _units(records, 4096)
        return records

    def purge(self, now: float) -> bool:
        return self._store.purge(now)

    def commit(self, writes: Sequence[Write]) -> None:
        """Each write is billed for the larger of its two items, and twice in a transaction.

        A condition on a record that is only read is billed as a write of it.
        """
        for write in writes:
            units = max(_units([item], 1024) for item in (self._store.get(write.key), write.after))
            self.write_units += units * (2 if len(writes) > 1 else 1)
        self._store.commit(writes)
