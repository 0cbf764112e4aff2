"""Players' names, from a list or from a column pasted or saved from a spreadsheet."""

import re
from collections.abc import Iterable

from chalicelib import names, pasted
from chalicelib.arenas.record import MAX_PLAYERS
from chalicelib.errors import Refusal, excerpt

_WHO = "player|student|pupil|participant|attendee|entrant|member|team|user|bot"
# In order of preference.
_HEADINGS = (
    re.compile(rf"(({_WHO}|full|display|your|nick) ?)?names?|nom|nombre|nome|naam|navn|namn"),
    re.compile(rf"({_WHO})s?"),
)
_GIVEN_NAME = re.compile(r"(first|given|fore) ?name|vorname|prénom|voornaam")
_FAMILY_NAME = re.compile(r"(last|family|sur) ?name|nachname|achternaam|nom|name")
_TOTAL = re.compile(r"(grand )?(total|sum|summe|average|count)s?:?", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[\d@]")

Rows = list[list[str]]


def from_text(text: str) -> list[str]:
    text = pasted.plain(text).strip("\n")
    separator = pasted.separator(text) or ","
    rows = pasted.rows(text, separator)
    if len(rows) == 1 and not _name_columns(rows[0]):
        return from_list(rows[0])
    if separator == "," and _commas_are_in_names(text, rows):
        rows = pasted.rows(text, "\t")
    return from_list(_names_in(rows) if rows else ())


def from_list(entries: Iterable[str]) -> list[str]:
    found: dict[str, str] = {}
    for entry in filter(None, map(pasted.tidy, entries)):
        if "\ufffd" in entry:
            raise Refusal(f"the name {excerpt(entry)} has lost a letter; save the list as UTF-8")
        name = names.clean(entry, f"the name {excerpt(entry)}")
        if names.fold(name) in found:
            raise Refusal(f"{excerpt(name)} is in the list twice; add an initial to one of them")
        found[names.fold(name)] = name
        if len(found) > MAX_PLAYERS:
            raise Refusal(f"names may have {MAX_PLAYERS} entries at most")
    if not found:
        raise Refusal("names must have at least one name")
    return list(found.values())


def _commas_are_in_names(text: str, rows: Rows) -> bool:
    """As in a pasted column of "Lovelace, Ada". A spreadsheet puts no space after its own."""
    has_headed_columns = any(len(row) > 1 and _name_columns(row) for row in rows[:1])
    is_table = '"' in text or "@" in text or re.search(",(?! )", text) is not None
    return not (has_headed_columns or is_table)


def _names_in(rows: Rows) -> list[str]:
    width = max(map(len, rows))
    if width > 1 and _TOTAL.fullmatch(next(filter(None, rows[-1]))):
        rows = rows[:-1] or rows
    # Titles and group headings may stand above the headings of several columns.
    tops = [at for at, row in enumerate(rows[:4]) if sum(map(bool, row)) > 1]
    for at in (*tops, 0):
        if columns := _name_columns(rows[at]):
            rows = rows[at + 1 :]
            break
    else:
        columns = [_only_column_of_names(rows) if width > 1 else 0]
    return [" ".join(row[column] for column in columns if column < len(row)) for row in rows]


def _name_columns(headings: list[str]) -> list[int]:
    # A long cell is no heading, and folding a long run of accents takes quadratic time.
    short = (heading if len(heading) <= names.MAX_LENGTH else "" for heading in headings)
    plain = [re.sub(r"[\s_:*-]+", " ", names.fold(heading)).strip() for heading in short]

    def find(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, heading in enumerate(plain) if pattern.fullmatch(heading)][:1]

    given, family = find(_GIVEN_NAME), find(_FAMILY_NAME)
    if given and family:
        return given + family
    return next(filter(None, map(find, _HEADINGS)), given or family)


def _only_column_of_names(rows: Rows) -> int:
    cells = [(column, cell) for row in rows for column, cell in enumerate(row) if cell]
    filled = {column for column, _ in cells}
    wordy = filled - {column for column, cell in cells if _NOT_A_NAME.search(cell)}
    candidates = filled if len(filled) == 1 else wordy
    if len(candidates) != 1:
        raise Refusal('the list has several columns; head the one to use with the word "name"')
    return candidates.pop()
