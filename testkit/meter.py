"""Counts what DynamoDB would bill for the calls made to a store."""

import math
from collections.abc import Sequence

from chalicelib.store.port import Key, Record, Store, Write


def item_bytes(record: Record) -> int:
    """An item's size as DynamoDB bills it: names, values, and a byte per two digits."""
    numbers = {"v": record.version, "ttl": record.expires, "f": record.format}
    blobs = {
        "pk": record.key.partition.encode(),
        "sk": record.key.sort.encode(),
        "w": record.write_ids,
        "b": record.body,
        "n": record.notices,
    }
    return sum(len(name) + len(value) for name, value in blobs.items() if value) + sum(
        len(name) + (len(str(value)) + 1) // 2 + 1 for name, value in numbers.items()
    )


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

    def commit(self, writes: Sequence[Write]) -> None:
        """Each write is billed for the larger of its two items, and twice in a transaction."""
        for write in writes:
            units = max(_units([item], 1024) for item in (self._store.get(write.key), write.after))
            self.write_units += units * (2 if len(writes) > 1 else 1)
        self._store.commit(writes)
