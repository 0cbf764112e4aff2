"""Writes exports and backups. They hold secrets, and half of one must never pass for a whole."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from chalicelib.store.sqlite import FILE_NAME


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives an empty file that only its owner can read, which gets its name once it is whole."""
    if path.exists():
        raise click.ClickException(f"{path} already exists; choose another name")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".parlour-") as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            yield draft
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"{path} was not written: {error}") from None


def back_up(data: Path, folder: Path) -> None:
    source = data.expanduser().absolute() / FILE_NAME
    if not source.exists():
        raise click.ClickException(f"there is no data in {source.parent}; give --data")
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise click.ClickException(f"{folder} cannot be made: {error}") from None
    with (
        new_file(folder / FILE_NAME) as draft,
        closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as live,
    ):
        # This copies one moment's records, holds up no move, and leaves out deleted text.
        live.execute("VACUUM INTO ?", (str(draft),))
