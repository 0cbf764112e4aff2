"""No guess is right every time, so a reader says what it left out or assumed."""

from collections.abc import Iterable, Sequence

from chalicelib.errors import excerpt

_MOST_QUOTED = 3


class Notes(list[str]):
    def left_out(self, what: str, texts: Sequence[str]) -> None:
        """`what` says what the texts were taken for, such as "a title"."""
        if texts:
            more = len(texts) - _MOST_QUOTED
            quoted = ", ".join(map(excerpt, texts[:_MOST_QUOTED]))
            self.append(f"left out {quoted}{f' and {more} more' if more > 0 else ''} as {what}")

    def kept_whole(self, lines: Sequence[str]) -> None:
        """Lines that are all full of commas may be one list that was wrapped."""
        if len(lines) > 1 and all(line.count(",") > 1 for line in lines[:-1]):
            self.append(f"took each line as one entry, even {excerpt(lines[0])}")


class Entries(list[str]):
    """What was read, with the notes of reading it."""

    def __init__(self, entries: Iterable[str], notes: Iterable[str] = ()) -> None:
        super().__init__(entries)
        self.notes = list(notes)
