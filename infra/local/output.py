"""Keeps a log that nobody reads from stopping the server."""

import logging
import os
import queue
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from chalicelib import log

MOST_WAITING_LINES = 10_000
_LAST_LINES_SECONDS = 1


class DroppingHandler(logging.Handler):
    """Writes from a thread of its own. Lines that find its queue full are dropped and counted."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write_lines, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() < MOST_WAITING_LINES:
            self._lines.put(self.format(record))
        else:
            self._dropped += 1

    def finish(self) -> None:
        self._lines.put(None)
        self._writer.join(_LAST_LINES_SECONDS)

    def _write_lines(self) -> None:
        reported = 0
        while (line := self._lines.get()) is not None:
            self._write(line)
            if unreported := self._dropped - reported:
                self._write(log.line("warning", "log_lines_dropped", {"count": unreported}))
                reported += unreported

    def _write(self, line: str) -> None:
        """Not through `sys.stdout`, as Python would wait for that file's lock when it exits."""
        left = f"{line}\n".encode(errors="replace")
        with suppress(OSError):  # The reader has gone, so there is nobody to tell.
            while left:
                left = left[os.write(self._descriptor, left) :]


@contextmanager
def logs_that_never_wait() -> Iterator[None]:
    # Libraries report to the root logger, as aiohttp does of a malformed request.
    with _dropping(log.logger, sys.stdout), _dropping(logging.getLogger(), sys.stderr):
        yield


@contextmanager
def _dropping(logger: logging.Logger, stream: TextIO) -> Iterator[None]:
    if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
        yield  # A file waits for no reader, and writing to it directly is faster.
        return
    handler = DroppingHandler(stream.fileno())
    usual, logger.handlers = logger.handlers, [handler]
    try:
        yield
    finally:
        handler.finish()
        logger.handlers = usual
