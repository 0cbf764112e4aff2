"""Word lists, as lists or as pasted text."""

import re
from collections.abc import Iterable

from chalicelib import names
from chalicelib.errors import Refusal, excerpt
from chalicelib.lists import markup, pasted
from chalicelib.lists.notes import Entries, Notes

MAX_WORDS = 500
MAX_LENGTH = 80

_HEADING = re.compile(r"(?i)(buzz|bingo )?(words?|phrases?|terms?|entries)")
_EMPTY_COLUMNS = ",; \t"
# A spreadsheet puts no space after its separators, and quotes a number such as 10,000.
_PROSE = re.compile(r"[,;] |\d,\d{3}\b")
_KEPT_OR_COMMA = re.compile(r"(“[^“”]*”|(?<=\d),\d{3}\b)|,")


def from_text(text: str) -> Entries:
    """An entry a line; or one line split by tabs, semicolons or commas."""
    notes = Notes()
    text = markup.without_markup(pasted.plain(text), notes)
    lines = [line for line in text.split("\n") if line.strip(_EMPTY_COLUMNS)]
    if len(lines) == 1:
        return from_list(markup.without_markers(_split(lines[0].strip()), notes), notes)
    lines = markup.without_markers(text.split("\n"), notes)
    if all(line.rstrip().endswith((",", ";")) for line in lines[:-1]):
        lines = [line.rstrip(_EMPTY_COLUMNS) for line in lines]
    text = "\n".join(map(str.strip, lines))
    if _has_columns(text):
        raise Refusal(
            "words seems to have several columns; keep one, "
            "or put quotes around entries that hold a comma or a semicolon"
        )
    cells = _cells(text, "\t")
    if len(cells) > 1 and _HEADING.fullmatch(cells[0]):
        notes.left_out("a heading", [cells.pop(0)])
    notes.kept_whole(cells)
    return from_list(cells, notes)


def from_list(entries: Iterable[str], earlier_notes: Iterable[str] = ()) -> Entries:
    found: dict[str, str] = {}
    repeats = []
    for entry in filter(None, map(pasted.tidy, entries)):
        word = clean(entry)
        if names.fold(word) in found:
            repeats.append(word)
        found.setdefault(names.fold(word), word)
        if len(found) > MAX_WORDS:
            raise Refusal(f"words may have {MAX_WORDS} entries at most")
    if not found:
        raise Refusal("words must have at least one entry")
    notes = Notes(earlier_notes)
    notes.left_out("a repeat", repeats)
    return Entries(found.values(), notes)


def clean(entry: str) -> str:
    what = f"the entry {excerpt(entry)}"
    pasted.check_letters(entry, what)
    return names.clean(pasted.tidy(entry), what, MAX_LENGTH)


def _split(line: str) -> list[str]:
    """In a typed line, a comma within a number or curly quotes belongs to its entry."""
    mark = pasted.separator(line) or ","
    if mark == "," and ", " in line and '"' not in line:
        return _cells(_KEPT_OR_COMMA.sub(lambda found: found[1] or "\t", line), "\t")
    return _cells(line, mark)


def _has_columns(text: str) -> bool:
    """A saved table has as many separators on every line."""
    outside, mark = pasted.unquoted(text), pasted.separator(text)
    if mark is None or mark == "\t":
        return False
    counts = {line.count(mark) for line in outside.split("\n")}
    return len(counts) == 1 and len(_PROSE.findall(outside)) < outside.count(mark) / 2


def _cells(text: str, delimiter: str) -> list[str]:
    return [cell for row in pasted.rows(text, delimiter) for cell in row if cell]
