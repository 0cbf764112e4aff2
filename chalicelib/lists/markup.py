"""Takes a list's titles, numbers, bullets and markup off its entries."""

import html
import re
from itertools import pairwise

from chalicelib.lists.notes import Notes

# Word saves its bullets as characters for private use, and its second level's as the letter o.
_MARKER = re.compile(
    r"\s*(?:[-*+\u2013\u2014]\s+(?:\[[ xX]\]\s)?|[•◦▪▫■□➢✓‣·●○☐☑・\uf020-\uf0ff]"
    r"|\(?(?P<number>\d{1,3})(?:[)\uff09、\uff0e]|[.:](?!\d)| [-\u2013] (?!\d)|\t(?![\d\s]|.*\t))"
    r"|(?:[o§]|(?:[a-zA-Z]|[ivx]{2,4})\.|\d+(?:\.\d+)+\.?)\t|\(?[a-z]\)\s)\s*"
)
_MARKDOWN_HEADING = re.compile(r"#{1,6}\s+(?!of )\S")  # In "# of users" it means "number".
_RULE = re.compile(r"[-=_*\s]{3,}|[|:\s]*-[-|:\s]*\|")
_EMPHASIS = re.compile(r"(\*\*|`)(?!\s)([^*`]{1,200}+)(?<!\s)\1")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?|mailto):[^()\s]*\)")
_HTML_ITEM = re.compile(r"<li\b[^<>]*>", re.IGNORECASE)
_HTML_LIST_END = re.compile(r"</(li|ul|ol)>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SOUNDS_LIKE_A_TITLE = re.compile(r"(?i)\b(roster|list|class|bingo|words|players|students)\b")
_MOST_TITLES = 3


def without_markup(text: str, notes: Notes) -> str:
    """HTML lists and Markdown become plain lines, and a Markdown table's bars become tabs."""
    if _HTML_ITEM.search(text) and _HTML_LIST_END.search(text):
        text = html.unescape(_HTML_TAG.sub("", _HTML_ITEM.sub("\n- ", " ".join(text.split()))))
    lines = text.split("\n")
    is_list = sum(bool(line.strip()) for line in lines) > 1
    headings = [line for line in lines if is_list and _MARKDOWN_HEADING.match(line)]
    notes.left_out("a heading", headings)
    dropped = {*headings, *(line for line in lines if is_list and _RULE.fullmatch(line))}
    return "\n".join(_plain(line) for line in lines if line not in dropped)


def without_markers(lines: list[str], notes: Notes) -> list[str]:
    """The lines that hold something, but for titles. A few marked lines are taken as they are."""
    lines = _without_title(lines, notes)
    markers = [_MARKER.match(line) for line in lines]
    marked = list(filter(None, markers))
    if len(marked) < len(lines) and (len(marked) < 2 or 2 * len(marked) < len(lines)):
        return lines
    if _numbers_are_text(marked, len(lines)):
        return lines
    first = markers.index(marked[0]) if marked else 0
    # A list that starts at 2 was selected from just after its first number.
    missed = int(marked[0]["number"] or 1) - 1 if marked else 0
    titles = max(first - missed, 0) if first <= _MOST_TITLES else 0
    notes.left_out("a title", lines[:titles])
    pairs = zip(lines[titles:], markers[titles:], strict=True)
    return [line[marker.end() :] if marker else line for line, marker in pairs]


def _numbers_are_text(marked: list[re.Match[str]], line_count: int) -> bool:
    """As in "404: not found". Where they may be either, markers are the numbers that count up."""
    numbers = [int(marker["number"]) for marker in marked if marker["number"]]
    is_plain_list = len(marked) == line_count and not any(
        marker[0].strip(" \t-\u2013").isdigit() for marker in marked
    )
    counts_up = any(after - before in (0, 1) for before, after in pairwise(numbers))
    return len(numbers) > 1 and not (is_plain_list or counts_up)


def _without_title(lines: list[str], notes: Notes) -> list[str]:
    """In a list with no markers, only a colon, or its words and a gap, tell a title."""
    filled = [line for line in lines if line.strip(",; \t")]
    if len(filled) < 3:
        return filled
    if _ends_as_a_title(filled[0]):
        notes.left_out("a title", list(filter(_ends_as_a_title, filled)))
        return [line for line in filled if not _ends_as_a_title(line)]
    # Where every line has a gap below it, the first does not stand apart.
    places = [at for at, line in enumerate(lines) if line.strip(",; \t")]
    first_gap, *gaps = (below - above for above, below in pairwise(places))
    if first_gap > min(gaps) and _SOUNDS_LIKE_A_TITLE.search(filled[0]):
        notes.left_out("a title", filled[:1])
        return filled[1:]
    return filled


def _ends_as_a_title(line: str) -> bool:
    return line.rstrip().endswith((":", "\uff1a")) and not _MARKER.match(line)


def _plain(line: str) -> str:
    line = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", line))
    bare = line.strip()
    is_table_row = len(bare) > 2 and bare[0] == bare[-1] == "|"
    return "\t".join(cell.strip() for cell in bare[1:-1].split("|")) if is_table_row else line
