"""A saved list's bytes as text."""

import codecs
import re

from chalicelib.errors import Refusal

SAVE_AS = 'save it as "CSV UTF-8" or as plain text in UTF-8'

_DOCUMENTS = {
    b"PK\x03\x04": "an .xlsx, .docx or similar file",
    b"\xd0\xcf\x11\xe0": "an .xls or .doc file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_MARKED = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Text in another code page comes out of Windows-1252 as runs of accents, or as signs within words.
_GARBLED = re.compile(
    r"[^\x00-\x7f\xa0]{3}|[a-z][À-ÞŠŽŒŸ]"
    r"|[A-Za-z][^\x00-\x7f\xa0À-ÖØ-öø-ÿŠšŽžŒœ\u2018\u2019\u2013\u2014…·\xb4][A-Za-z]"
)


def decode(saved: bytes, charset: str | None = None) -> tuple[str, str | None]:
    """The text, and a note if its encoding was a guess. UTF-8 is tried before any `charset`."""
    for start, kind in _DOCUMENTS.items():
        if saved.startswith(start):
            raise Refusal(f"this is {kind}, not a list as text; {SAVE_AS}")
    try:
        if saved.startswith(_MARKED):
            return saved.decode("utf-16"), None
        if b"\0" not in saved:
            return saved.decode("utf-8-sig"), None
    except UnicodeDecodeError:
        pass
    try:
        text = saved.decode(charset or "cp1252")
    except (UnicodeError, LookupError, ValueError):
        text = "\0"
    if "\0" in text or (not charset and _GARBLED.search(text)):
        raise Refusal(f"the list's encoding cannot be told; {SAVE_AS}, or give its charset")
    return text, None if charset else "took the text to be Windows-1252, so check its accents"
