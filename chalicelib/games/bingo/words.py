"""Word lists, as lists or as pasted text."""

import re
from collections.abc import Iterable

from chalicelib import names, pasted
from chalicelib.errors import Refusal, excerpt

MAX_WORDS = 500
MAX_LENGTH = 80

_BULLET = re.compile(r"\s*(?:[-*+\u2013\u2014]\s|[•◦▪‣·●○☐]|\(?\d{1,3}(?:\)|[.:](?!\d)))\s*")
_EMPTY_COLUMNS = ",; \t"
_PROSE = re.compile(r"[,;] ")  # A spreadsheet puts no space after its separators.


def from_text(text: str) -> list[str]:
    """An entry a line; or one line split by tabs, semicolons or commas."""
    lines = [line for line in pasted.plain(text).split("\n") if line.strip(_EMPTY_COLUMNS)]
    if len(lines) == 1:
        cells = _cells(lines[0].strip(), pasted.separator(lines[0]) or ",")
        return from_list(_without_bullets(cells))
    if all(line.rstrip().endswith((",", ";")) for line in lines[:-1]):
        lines = [line.rstrip(_EMPTY_COLUMNS) for line in lines]
    text = "\n".join(map(str.strip, _without_bullets(lines)))
    if _has_columns(text):
        raise Refusal(
            "words seems to have several columns; keep one, "
            "or put quotes around entries that hold a comma or a semicolon"
        )
    return from_list(_cells(text, "\t"))


def from_list(entries: Iterable[str]) -> list[str]:
    found: dict[str, str] = {}
    for entry in filter(None, map(pasted.tidy, dict.fromkeys(entries))):
        word = clean(entry)
        found.setdefault(names.fold(word), word)
        if len(found) > MAX_WORDS:
            raise Refusal(f"words may have {MAX_WORDS} entries at most")
    if not found:
        raise Refusal("words must have at least one entry")
    return list(found.values())


def clean(entry: str) -> str:
    if "\ufffd" in entry:
        raise Refusal(f"the entry {excerpt(entry)} has lost a letter; save the list as UTF-8")
    return names.clean(pasted.tidy(entry), f"the entry {excerpt(entry)}", MAX_LENGTH)


def _has_columns(text: str) -> bool:
    """A saved table has as many separators on every line."""
    outside, mark = pasted.unquoted(text), pasted.separator(text)
    if mark is None or mark == "\t":
        return False
    counts = {line.count(mark) for line in outside.split("\n")}
    return len(counts) == 1 and len(_PROSE.findall(outside)) < outside.count(mark) / 2


def _cells(text: str, delimiter: str) -> list[str]:
    return [cell for row in pasted.rows(text, delimiter) for cell in row if cell]


def _without_bullets(entries: list[str]) -> list[str]:
    if not all(_BULLET.match(entry) for entry in entries):
        return entries
    return [_BULLET.sub("", entry, count=1) for entry in entries]
