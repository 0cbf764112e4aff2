"""Tells when two names would look the same on a screen, from Unicode's table of confusables."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from chalicelib import names


def look_alike(one: str, other: str) -> bool:
    """ASCII is what people type, so "rn" is never taken for "m" there."""
    if one.isascii() and other.isascii():
        return one.lower().split() == other.lower().split()
    return not _shapes(one).isdisjoint(_shapes(other))


@lru_cache(maxsize=1024)
def _shapes(name: str) -> frozenset[str]:
    """A letter can resemble another in one case only, so the name is tried in both."""
    seen = "".join(c for c in unicodedata.normalize("NFKD", name) if not names.is_invisible(c))
    return frozenset(_shape(_shape(text).casefold()) for text in (seen, seen.casefold()))


def _shape(text: str) -> str:
    return " ".join(unicodedata.normalize("NFD", text.translate(_prototypes())).split())


@cache
def _prototypes() -> dict[int, str]:
    """The package lists each pair both ways, so a group's prototype has the most entries."""
    table = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    # It wraps right-to-left letters in left-to-right marks.
    pairs = msgspec.json.decode(table.replace(rb"\u200e", b"").replace("\u200e".encode(), b""))

    def prototype(letter: str) -> str:
        group = (letter, *(each["c"] for each in pairs[letter]))
        return min(group, key=lambda each: (-len(pairs.get(each, ())), each))

    return {ord(letter): prototype(letter) for letter in pairs if len(letter) == 1}
