"""DynamoDB's limits. Both stores enforce them, so that what works locally works on AWS."""

from collections.abc import Sequence

from chalicelib.store.port import Record, TooLarge, Write
from chalicelib.store.stream import SIGNAL

MAX_ITEM_BYTES = 400 * 1024
MAX_COMMIT_ITEMS = 100
MAX_COMMIT_BYTES = 4 * 1024 * 1024
MAX_PARTITION_BYTES = 2048
MAX_SORT_BYTES = 1024


def item_bytes(record: Record) -> int:
    """An item's size as DynamoDB counts it: its attributes' names and their values."""
    size = len("pkskwbvttlf") + len(record.write_ids) + len(record.body)
    size += len(record.key.partition.encode()) + len(record.key.sort.encode())
    for number in (record.version, record.expires, record.format):
        size += (len(str(number)) + 1) // 2 + 1
    return size + len("ns" + SIGNAL) + len(record.notices) if record.notices else size


def check(writes: Sequence[Write]) -> None:
    if len(writes) > MAX_COMMIT_ITEMS:
        raise TooLarge(f"a commit has {len(writes)} records; {MAX_COMMIT_ITEMS} is the most")
    if len(writes) == 1 and _is_plainly_small(writes[0]):
        return
    total = 0
    for write in writes:
        partition, sort = write.key
        if len(partition.encode()) > MAX_PARTITION_BYTES or len(sort.encode()) > MAX_SORT_BYTES:
            raise TooLarge("a record's key is too long")
        size = item_bytes(write.after) if write.after else 0
        if size > MAX_ITEM_BYTES:
            raise TooLarge(f"a record has {size} bytes; {MAX_ITEM_BYTES} is the most")
        total += size
    if total > MAX_COMMIT_BYTES:
        raise TooLarge(f"a commit has {total} bytes; {MAX_COMMIT_BYTES} is the most")


def _is_plainly_small(write: Write) -> bool:
    """Most commits are one move, which need not be measured. A character is 4 bytes at most."""
    (partition, sort), _, after, _ = write
    size = len(after.body) + len(after.notices or b"") if after else 0
    return len(partition) + len(sort) <= MAX_SORT_BYTES // 4 and size <= MAX_ITEM_BYTES // 2
