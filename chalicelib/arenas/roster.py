"""Players' names, from a list or from a column pasted or saved from a spreadsheet."""

import re
from collections.abc import Iterable

from chalicelib import names
from chalicelib.arenas import addresses
from chalicelib.arenas.record import MAX_PLAYERS
from chalicelib.errors import Refusal, excerpt
from chalicelib.lists import markup, pasted
from chalicelib.lists.notes import Entries, Notes

_WHO = "player|student|pupil|participant|attendee|entrant|member|team|user|bot"
_NAME = "names?|nom|nombre|nome|naam|navn|namn|имя|фио|姓名|氏名|名前|이름|الاسم"
# In order of preference.
_HEADINGS = (
    re.compile(rf"(({_WHO}|full|display|your|nick) ?)?names?|{_NAME}"),
    re.compile(rf"({_WHO})s?"),
)
# What forms, Zoom and Moodle put around a heading.
_AROUND_A_HEADING = re.compile(
    r"^(what is|what['\u2019]s|(please )?enter) (your )?|\?$| ?\((s|original name|optional)\)$"
    r"|^first (?=name ?/ ?(last |sur)name$)|(?<=name) ?/ ?(last |sur)name$"
)
_WHOSE = rf"(({_WHO}|your) )?"
_GIVEN_NAME = re.compile(rf"{_WHOSE}(first|given|fore) ?names?|vorname|prénom|voornaam")
_FAMILY_NAME = re.compile(
    rf"{_WHOSE}(last|family|sur) ?names?"
    r"|nachname|achternaam|apellidos?|cognome|sobrenome|фамилия"
)
_EITHER_NAME = re.compile(_NAME)  # Beside one of the two above, this is the other.
_TOTAL = re.compile(r"(grand )?(total|sum|summe|average|count)s?:?", re.IGNORECASE)
# The rows that Canvas and Google Classroom add, under the one that gives each away.
_GRADEBOOK_ROWS = {
    "Points Possible": ("Points Possible", "Student, Test", "Test Student"),
    "Class average": ("Class average", "Date", "Points"),
}
_NEXT_TEAMS_TABLE = "3. In-Meeting Activities"
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|Ph\.?D\.?")
_LABEL = re.compile(rf"(?i)\A(to|cc|bcc|names|({_WHO})s): +")
_IN_PARENTHESES = re.compile(r"\([^()]*\)")
_NOT_A_NAME = re.compile(r"[\d@]")
_MOST_TITLES = 5
_MOST_ROWS_ABOVE_HEADINGS = 12  # A Teams report starts with a summary.

Rows = list[list[str]]


def from_text(text: str) -> Entries:
    notes = Notes()
    text = markup.without_markup(pasted.plain(text), notes).strip("\n")
    rows = _rows(text)
    if headed := _under_headings(rows, notes):
        entries = markup.without_markers(headed, notes)
    elif len(rows) == 1 and _name_columns(rows[0]):
        entries = []
    else:
        text = "\n".join(markup.without_markers(text.split("\n"), notes))
        entries = addresses.recipients(text) or _without_headings(text, notes)
    return Entries(from_list(addresses.names_only(entries, notes)), notes)


def from_list(entries: Iterable[str]) -> Entries:
    found: dict[str, str] = {}
    for entry in filter(None, map(pasted.tidy, entries)):
        what = f"the name {excerpt(entry)}"
        pasted.check_letters(entry, what)
        name = names.clean(entry, what)
        if names.fold(name) in found:
            raise Refusal(f"{excerpt(name)} is in the list twice; add an initial to one of them")
        found[names.fold(name)] = name
        if len(found) > MAX_PLAYERS:
            raise Refusal(f"names may have {MAX_PLAYERS} entries at most")
    if not found:
        raise Refusal("names must have at least one name")
    shown = [name for name in found.values() if addresses.ADDRESS.search(name)]
    notes = [f"kept the address {excerpt(name)}, though names are public" for name in shown[:1]]
    return Entries(found.values(), notes)


def _rows(text: str) -> Rows:
    separator = pasted.separator(text) or ","
    rows = pasted.rows(text, separator)
    if separator == "," and len(rows) > 1 and _commas_are_in_names(text, rows):
        return pasted.rows(text, "\t")
    return rows


def _commas_are_in_names(text: str, rows: Rows) -> bool:
    """As in a pasted column of "Lovelace, Ada". A spreadsheet puts no space after its own."""
    has_headed_columns = any(len(row) > 1 and _name_columns(row) for row in rows[:1])
    is_table = re.search(r'(?m)^"|, "|@|,(?! )', _IN_PARENTHESES.sub("", text)) is not None
    return not (has_headed_columns or is_table)


def _under_headings(rows: Rows, notes: Notes) -> list[str] | None:
    """Titles and group headings may stand above the headings."""
    tops = rows[:-1][:_MOST_ROWS_ABOVE_HEADINGS]
    # A row of several headings is surer than one word, which might be a title or a bot's name.
    for at in sorted(range(len(tops)), key=lambda at: sum(map(bool, tops[at])) == 1):
        row, below = rows[at], rows[at + 1 :]
        is_wide, is_near_top = sum(map(bool, row)) > 1, at < _MOST_TITLES
        is_sure = (at == 0 or is_wide) and is_near_top and not _is_a_person(row, below[0])
        columns = _name_columns(row, _HEADINGS if is_sure else _HEADINGS[:1])
        if columns and (is_wide or is_near_top):
            notes.left_out("a title", [_shown(title) for title in rows[:at]])
            others = list(row)
            heading = others.pop(columns[0])
            if len(columns) == 1 and heading.lower() != "name" and _name_columns(others):
                notes.append(f"took the names from the column {excerpt(heading)}")
            return _names_in(_first_table(below, notes), columns, notes) or [""]
    return None


def _is_a_person(row: list[str], below: list[str]) -> bool:
    """Beside an address, or above the same word, "Student" is someone's role and no heading."""
    repeats = [cell for cell, under in zip(row, below, strict=False) if cell == under]
    return bool(len(row) > 1 and _name_columns(repeats)) or any(
        map(addresses.ADDRESS.fullmatch, row)
    )


def _first_table(rows: Rows, notes: Notes) -> Rows:
    for at, row in enumerate(rows):
        if row[0] == _NEXT_TEAMS_TABLE:
            notes.left_out("another table", row[:1])
            return rows[:at]
    return rows


def _in_one_line(cells: list[str], notes: Notes) -> list[str]:
    """As in "Attendees: Ada, Martin King, Jr., and Bob"."""
    if label := _LABEL.match(cells[0]):
        notes.left_out("a title", [label[0].strip()])
        cells[0] = cells[0][label.end() :]
    if len(cells) > 1:
        cells[-1] = cells[-1].removeprefix("and ")
    found: list[str] = []
    for cell in cells:
        if found and _SUFFIX.fullmatch(cell):
            found[-1] += f", {cell}"
        else:
            found.append(cell)
    return markup.without_markers(found, notes)


def _without_headings(text: str, notes: Notes) -> list[str]:
    rows = _rows(text)
    is_one_person = "\t" in text and len(addresses.ADDRESS.findall(text)) == 1
    if len(rows) == 1 and not is_one_person:
        return _in_one_line(rows[0], notes)
    if max(map(len, rows), default=0) <= 1:
        lines = [row[0] for row in rows]
        notes.kept_whole(lines)
        return lines
    column = _only_column_of_names([row for row in rows if not _is_total(row)] or rows)
    if any(cell for row in rows for at, cell in enumerate(row) if at != column):
        notes.append(f"took the names from column {column + 1}, as there are no headings")
    return _names_in(rows, [column], notes)


def _names_in(rows: Rows, columns: list[int], notes: Notes) -> list[str]:
    found, nameless, others = [], [], []
    added = {name for row in rows for cell in row for name in _GRADEBOOK_ROWS.get(cell, ())}
    last_person = max((at for at, row in enumerate(rows) if not _is_total(row)), default=-1)
    for at, row in enumerate(rows):
        name = " ".join(row[column] for column in columns if column < len(row)).strip()
        if at > last_person or name in added:
            others.append(_shown(row))
        elif name:
            found.append(name)
        else:
            nameless.append(_shown(row))
    notes.left_out("a row with no name", nameless)
    notes.left_out("a row that is not a person", others)
    return found


def _is_total(row: list[str]) -> bool:
    return len(row) > 1 and bool(_TOTAL.fullmatch(next(filter(None, row))))


def _shown(row: list[str]) -> str:
    return ", ".join(filter(None, row))


def _name_columns(
    headings: list[str], patterns: Iterable[re.Pattern[str]] = _HEADINGS
) -> list[int]:
    # A long cell is no heading, and folding a long run of accents takes quadratic time.
    short = (heading if len(heading) <= names.MAX_LENGTH else "" for heading in headings)
    plain = [re.sub(r"[\s_:*-]+", " ", names.fold(heading)).strip() for heading in short]
    plain = [_AROUND_A_HEADING.sub("", heading) for heading in plain]
    # Beside "Name" or "Player", one of these is likelier to head scores or dates.
    is_named = any(pattern.fullmatch(heading) for pattern in _HEADINGS for heading in plain)
    if not is_named or ({"first", "last"} <= set(plain) and "name" not in plain):
        plain = [f"{text} name" if text in ("first", "last") else text for text in plain]

    def find(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, heading in enumerate(plain) if pattern.fullmatch(heading)][:1]

    given, family, either = find(_GIVEN_NAME), find(_FAMILY_NAME), find(_EITHER_NAME)
    if sum(map(bool, (given, family, either))) > 1:
        return (given or either) + (family or either)
    return next(filter(None, map(find, patterns)), given or family)


def _only_column_of_names(rows: Rows) -> int:
    cells = [(column, cell) for row in rows for column, cell in enumerate(row) if cell]
    filled = {column for column, _ in cells}
    wordy = filled - {column for column, cell in cells if _NOT_A_NAME.search(cell)}
    candidates = filled if len(filled) == 1 else wordy
    if len(candidates) != 1:
        raise Refusal('the list has several columns; head the one to use with the word "name"')
    return candidates.pop()
