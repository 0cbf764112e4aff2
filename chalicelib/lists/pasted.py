"""Text as people paste it, or save it from a spreadsheet."""

import csv
import io
import re
import sys

from chalicelib.errors import Refusal

# Well above what any list may hold, as repeats and other columns are dropped later.
MAX_ENTRIES = 2000

_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # BOM, zero-width space, DOS end of file
_FENCED = re.compile(r"```\w*[ \t]*[\r\n](.*)```", re.DOTALL)
_WRAPPING = re.compile(r"^(sep=.|```\w*)$", re.MULTILINE)  # Excel's hint; a code fence
_EMPTY_LINES = re.compile(r"\n(?:[\t ,;]*+\n){2,}")  # Any number of them is as good as one.
_HOLDS_SOMETHING = re.compile(r"[^\s,;].*")
_OTHER_SCRIPTS_SEPARATORS = "\uff0c、\uff1b،؛､"
_QUOTED = re.compile(r'"[^"]*"')

csv.field_size_limit(sys.maxsize)  # The body's own limit applies, and has a clear message.


def unfenced(text: str) -> str:
    """Without the code fence that comes along from a chat or a README."""
    fenced = _FENCED.fullmatch(text.strip())
    return fenced[1] if fenced else text


def plain(text: str) -> str:
    """Without invisible marks or wrapping, and with one kind of line end."""
    text = "\n".join(_INVISIBLE.sub("", text).splitlines())
    check_count(len(_HOLDS_SOMETHING.findall(text)), "lines")
    return _EMPTY_LINES.sub("\n\n", _WRAPPING.sub("", text))


def check_count(count: int, what: str) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(f"a list may have {MAX_ENTRIES:,} {what} at most")


def tidy(cell: str) -> str:
    return " ".join(_INVISIBLE.sub("", cell).split())


def unquoted(text: str) -> str:
    return _QUOTED.sub("", text)


def separator(text: str) -> str | None:
    """The mark that most lines hold. A comma loses a tie: it is likeliest to be in an entry."""
    outside = unquoted(text)
    marks = [mark for mark in "\t;," if mark in outside]
    # Spreadsheets never use these, so they separate entries only in a list of one line.
    if not marks and "\n" not in outside.strip():
        marks = [mark for mark in _OTHER_SCRIPTS_SEPARATORS if mark in outside]
    return max(marks, key=lambda mark: len(re.findall(f"{mark}.*", outside)), default=None)


def rows(text: str, delimiter: str) -> list[list[str]]:
    """The rows of `plain` text that hold something. Quotes that are not CSV's are kept as text."""
    read = _as_csv(text, delimiter)
    # In a single column, quotes that span several lines are two stray ones rather than one cell.
    if read is None or (all(len(row) <= 1 for row in read) and _spans_lines(read)):
        lines = text.split("\n")
        read = [(_as_csv(line, delimiter) or [line.split(delimiter)])[0] for line in lines]
    filled = list(filter(any, read))
    check_count(max(map(len, filled), default=0), "columns")
    tidied = ([" ".join(cell.split()) for cell in row] for row in filled)
    return list(filter(any, tidied))


def _as_csv(text: str, delimiter: str) -> list[list[str]] | None:
    try:
        file = io.StringIO(text)
        return list(csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def _spans_lines(read: list[list[str]]) -> bool:
    return any(cell.count("\n") > 1 for row in read for cell in row)


def check_letters(entry: str, what: str) -> None:
    """A program that saved the list in the wrong encoding has left U+FFFD in a letter's place."""
    if "\ufffd" in entry:
        raise Refusal(f"{what} has lost a letter; save the list as UTF-8")
