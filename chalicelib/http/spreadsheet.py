"""Replies as CSV files, in which users' text stays text."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from typing import Literal

import msgspec

from chalicelib.http.replies import Reply, Text, View

CSV = "text/csv"
Format = Literal["json", "csv"]


def download(filename: str, kind: type[View], rows: Iterable[View]) -> Reply[Text]:
    headings = [field.encode_name for field in msgspec.structs.fields(kind)]
    return download_rows(filename, headings, map(msgspec.structs.astuple, rows))


def download_rows(
    filename: str, headings: Iterable[str], rows: Iterable[Iterable[object]]
) -> Reply[Text]:
    file = io.StringIO()
    file.write("\ufeff")  # Without this mark, Excel does not read the file as UTF-8.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows(map(_never_a_formula, row) for row in rows)
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Reply(Text(file.getvalue(), f"{CSV}; charset=utf-8"), headers=headers)


def _never_a_formula(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula, even a full-width one."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).startswith(tuple("=+-@")):
        return f"'{cell}"
    return cell
