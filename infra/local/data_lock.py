"""One server to a data folder: a server's sockets hear only the moves that it commits itself."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from chalicelib.store.sqlite import UnusableFile

FILE_NAME = "serve.lock"


@contextmanager
def only_server_of(folder: Path) -> Iterator[None]:
    """The lock is SQLite's, on an empty file. It works on every system, and a crash releases it."""
    path = folder / FILE_NAME
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=0.2)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "") != "SQLITE_BUSY":
                raise UnusableFile(f"cannot open {path}: {error}") from error
            raise UnusableFile(
                f"another `parlour serve` is using {folder}, and its sockets would not hear "
                "moves made here: stop it, or choose another folder with --data"
            ) from None
        yield
