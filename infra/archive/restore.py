"""Puts an exported arena into a store."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from chalicelib.arenas import hosting, record
from chalicelib.arenas.arena import Arena, private_arena
from chalicelib.arenas.record import DAY, ArenaRecord
from chalicelib.http.replies import timestamp
from chalicelib.store import limits
from chalicelib.store.database import Database
from chalicelib.store.transaction import Transaction
from chalicelib.store.walk import walk
from chalicelib.upkeep.jobs import Collections
from infra.archive.reader import BadExport, Entry, ExportFile


class Import:
    def __init__(self, path: Path, collections: Collections, now: float, days: int | None) -> None:
        """This checks the whole file, and needs no store for that."""
        self._file, self._collections = ExportFile(path, collections), collections
        own = [each.value for each in self._file.entries() if each.collection is record.COLLECTION]
        if len(own) != 1:
            raise BadExport("the file is damaged: it must hold the arena's own record, once")
        self.record = _with_life(own[0], now, days)
        self.arena: Arena = private_arena(self._file.header.arena, self.record)
        self.size = sum(self._try_out(entry, now) for entry in self._file.entries())

    def into(self, db: Database) -> Iterator[None]:
        """Each step stores a record. The arena's own is last, so nobody sees half an arena."""
        self._refuse_if_there(db.get(record.slot(self.arena.id)), db.clock())
        # A deleted arena, or an import that was interrupted, may have left records behind.
        for _, found in walk(db, self.arena, self._collections):
            if found:
                db.transact(partial(found.records.delete, sort=found.sort))
        for entry in self._file.entries():
            if entry.collection is not record.COLLECTION:
                db.transact(partial(self._put, entry))
            yield

        def finish(tx: Transaction) -> None:
            self._refuse_if_there(tx.get(record.slot(self.arena.id)), tx.now)
            hosting.save(tx, self.arena.id, self.record, [])
            hosting.list_until_end(db, tx, self.arena.id, self.record)

        db.transact(finish)

    def _put(self, entry: Entry, tx: Transaction) -> None:
        value, resumed = entry.value, entry.collection.resumed
        if resumed:
            value = resumed(value, self._file.header.exported, tx.now)
        entry.collection.of(self.arena, entry.owner).put(tx, value, entry.sort)

    def _try_out(self, entry: Entry, now: float) -> int:
        """A value can have the right types and still be one that cannot be stored."""
        tx = Transaction(lambda _key: None, lambda _partition: [], now)
        try:
            self._put(entry, tx)
            for writes in tx.commits():
                limits.check(writes)
        except Exception as error:
            raise BadExport(f"line {entry.line} cannot be stored: {error}") from None
        return 1

    def _refuse_if_there(self, stored: ArenaRecord | None, now: float) -> None:
        if stored and stored.is_live(now):
            raise BadExport(f"the arena {self.arena.id} is already there; delete it to replace it")


def _with_life(stored: ArenaRecord, now: float, days: int | None) -> ArenaRecord:
    if stored.deleted or not 0 < stored.created < stored.ends < now + 2 * record.MAX_DAYS * DAY:
        raise BadExport("the file is damaged: the arena's own record makes no sense")
    if days is None and stored.ends <= now:
        day = timestamp(stored.ends).partition("T")[0]
        raise BadExport(f"this arena expired on {day}; give --days to revive it")
    # `days` is stored in whole days from the arena's creation. Rounding down could end it at once.
    age = max((now - stored.created) / DAY, 0)
    most = math.floor(age) + record.MAX_DAYS
    total = stored.days if days is None else min(math.ceil(age) + days, most)
    return stored.but(days=total, ends=stored.created + total * DAY, extending_to=0)
