"""One JSON object a line. Callers pass route templates and codes, never paths or keys."""

import logging
import sys
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime

import msgspec

logger = logging.getLogger("parlour")


def to_stdout() -> None:
    """Bypass Lambda's root handler, whose prefix would stop a line from being JSON."""
    if not logger.handlers:
        logger.addHandler(logging.StreamHandler(sys.stdout))
        logger.setLevel(logging.INFO)
        logger.propagate = False


def line(level: str, event: str, fields: Mapping[str, object]) -> str:
    time = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return msgspec.json.encode({"time": time, "level": level, "event": event, **fields}).decode()


def info(event: str, /, **fields: object) -> None:
    if logger.isEnabledFor(logging.INFO):
        text = line("info", event, fields)
        # Not `logger.info`, which would walk the stack on every request to find its caller.
        logger.handle(logging.LogRecord(logger.name, logging.INFO, "", 0, text, None, None))


def warning(event: str, /, **fields: object) -> None:
    """A limit of the machine has been reached."""
    logger.warning(line("warning", event, fields))


def fault(event: str, error: BaseException, /, **fields: object) -> None:
    """Something that an operator should look at. The alarm counts these lines."""
    logger.error(line("fault", event, {**fields, "causes": _causes(error)}))


def _causes(error: BaseException | None) -> list[dict[str, object]]:
    """Types and places only: an exception's own text may quote a key or a fleet."""
    causes: list[dict[str, object]] = []
    while error is not None and len(causes) < 4:
        frames = traceback.extract_tb(error.__traceback__)[-6:]
        causes.append(
            {
                "type": type(error).__name__,
                "detail": getattr(error, "detail", None),
                "at": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
            }
        )
        error = error.__cause__
    return causes
