"""The store as one SQLite file, for `parlour serve` and `chalice local`."""

import os
import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from chalicelib.store import limits
from chalicelib.store.port import FORMAT, Busy, Conflict, Key, Record, StoreError, Write

FILE_NAME = "parlour.sqlite3"
_APPLICATION_ID = int.from_bytes(b"Prlr")
_COLUMNS = "partition, sort, version, write_ids, expires, body, notices, format"
_AT_KEY = "partition = ? AND sort = ?"
_AS_READ = f"{_AT_KEY} AND version = ? AND write_ids = ?"
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    partition TEXT NOT NULL,
    sort TEXT NOT NULL,
    version INTEGER NOT NULL,
    write_ids BLOB NOT NULL,
    expires INTEGER NOT NULL,
    body BLOB NOT NULL,
    notices BLOB,
    format INTEGER NOT NULL,
    PRIMARY KEY (partition, sort)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class UnusableFile(StoreError):
    """The data file cannot be opened. It has not been changed."""


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self.path = folder.expanduser().absolute() / FILE_NAME
        self._lock = threading.Lock()
        self._next_purge = 0.0
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            found_format = _inspect(self.path) if self.path.exists() else 0
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False, timeout=1
            )
            self._connection.execute("PRAGMA journal_mode = WAL")
            # A commit reaches the operating system before the reply, so it survives a crash
            # of this process. Only a power cut can lose the newest ones.
            self._connection.execute("PRAGMA synchronous = NORMAL")
            # The new number stops an earlier release from opening what this one will write.
            if found_format < FORMAT:
                self._connection.executescript(_SCHEMA)
            self._connection.execute("PRAGMA user_version").fetchall()  # A read opens the log.
            self._files = {path: path.stat() for path in (self.path, _log_of(self.path))}
        except (OSError, sqlite3.OperationalError) as error:
            raise UnusableFile(f"cannot open {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise UnusableFile(f"{self.path} is damaged: {error}") from error

    def get(self, key: Key) -> Record | None:
        rows = self._select(f"SELECT {_COLUMNS} FROM records WHERE {_AT_KEY}", key)
        return Record(key, *rows[0][2:]) if rows else None

    def page(self, partition: str, after: str | None, limit: int, descending: bool) -> list[Record]:
        beyond, order = ("<", "DESC") if descending else (">", "ASC")
        start = "" if after is None else f"AND sort {beyond} :after"
        rows = self._select(
            f"SELECT {_COLUMNS} FROM records WHERE partition = :partition {start} "
            f"ORDER BY sort {order} LIMIT :limit",
            {"partition": partition, "after": after, "limit": limit},
        )
        return [Record(Key(*row[:2]), *row[2:]) for row in rows]

    def commit(self, writes: Sequence[Write]) -> None:
        limits.check(writes)
        self._check_files_remain()
        try:
            with self._lock, self._connection as connection:
                if len(writes) > 1:
                    connection.execute("BEGIN IMMEDIATE")
                for write in writes:
                    if not _apply(connection, write):
                        raise Conflict("a record has changed")
        except sqlite3.DatabaseError as error:
            raise _translate(error) from error

    def sweep(self, now: float, after: Key | None = None, batch: int = 2000) -> Key | None:
        """Delete what has expired among the next `batch` records, and say where to go on.

        Walking the file in short steps spares every move the upkeep of an expiry index.
        """
        rows = self._select(
            "SELECT partition, sort, expires FROM records WHERE (partition, sort) > (?, ?) "
            "ORDER BY partition, sort LIMIT ?",
            (*(after or ("", "")), batch),
        )
        expired = [(partition, sort, now) for partition, sort, expires in rows if expires <= now]
        if expired:
            try:
                with self._lock, self._connection as connection:
                    connection.execute("BEGIN IMMEDIATE")
                    query = f"DELETE FROM records WHERE {_AT_KEY} AND expires <= ?"
                    connection.executemany(query, expired)
            except sqlite3.DatabaseError as error:
                raise _translate(error) from error
        return Key(*rows[-1][:2]) if len(rows) == batch else None

    def purge(self, now: float) -> bool:
        """Deleted text lingers in the file's free space and in its log, so both are rewritten."""
        try:
            with self._lock:
                if now < self._next_purge:
                    return False
                started = time.monotonic()
                self._connection.execute("DELETE FROM records WHERE expires <= ?", (now,))
                self._connection.execute("VACUUM")
                log = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                is_in_use = log.fetchone()[0]
                # Nobody can move meanwhile, so purges get a tenth of the time at most.
                self._next_purge = now + 10 * (time.monotonic() - started)
                return not is_in_use
        except sqlite3.DatabaseError as error:
            raise _translate(error) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _check_files_remain(self) -> None:
        """SQLite would go on writing to a deleted file, and all of that would be lost."""
        for path, opened in self._files.items():
            with suppress(OSError):
                if os.path.samestat(opened, path.stat()):
                    continue
            raise StoreError(f"{path} has been deleted, moved or replaced; restart the server")

    def _select(self, query: str, arguments: Any) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(query, arguments).fetchall()
        except sqlite3.DatabaseError as error:
            raise _translate(error) from error


def _translate(error: sqlite3.DatabaseError) -> StoreError:
    is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return (Busy if is_locked else StoreError)(f"SQLite: {error}")


def _apply(connection: sqlite3.Connection, write: Write) -> bool:
    """Whether the write's condition held."""
    key, before, after, only_checks = write
    if only_checks and isinstance(before, Record):
        query = f"SELECT 1 FROM records WHERE {_AS_READ}"
        return bool(connection.execute(query, (*key, *before[1:3])).fetchall())
    if after is None:
        if before is None:
            return not connection.execute(f"SELECT 1 FROM records WHERE {_AT_KEY}", key).fetchall()
        if before == "any":
            connection.execute(f"DELETE FROM records WHERE {_AT_KEY}", key)
            return True
        query = f"DELETE FROM records WHERE {_AS_READ}"
        return connection.execute(query, (*key, *before[1:3])).rowcount == 1
    if isinstance(before, Record):
        query = (
            "UPDATE records SET version = ?, write_ids = ?, expires = ?, body = ?, "
            f"notices = ?, format = ? WHERE {_AS_READ}"
        )
        return connection.execute(query, (*after[1:], *key, *before[1:3])).rowcount == 1
    clash = "REPLACE" if before == "any" else "IGNORE"
    query = f"INSERT OR {clash} INTO records ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    return connection.execute(query, (*key, *after[1:])).rowcount == 1


def _log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the newest commits. It lies beside a link's target."""
    target = path.resolve()
    return target.with_name(target.name + "-wal")


def _inspect(path: Path) -> int:
    """Check an existing file without writing to it, and give its format: 0 if it is empty."""
    was_closed_cleanly = not _log_of(path).exists()
    # Read-only mode still creates side files, unless the file is declared immutable.
    mode = "immutable=1" if was_closed_cleanly else "mode=ro"
    with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as connection:

        def ask(query: str) -> Any:
            return connection.execute(query).fetchone()[0]

        if not ask("SELECT count(*) FROM sqlite_master"):
            return 0
        if ask("PRAGMA application_id") != _APPLICATION_ID:
            raise UnusableFile(f"{path} is not a Parlour data file")
        if (found := ask("PRAGMA user_version")) > FORMAT:
            raise UnusableFile(
                f"{path} has format {found}, from a newer Parlour; this one reads format {FORMAT}"
            )
        if (verdict := ask("PRAGMA quick_check(1)")) != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    return int(found)
