"""Players of a private arena. Only a key's hash is kept, so each key is given out once."""

from typing import NamedTuple

from chalicelib.arenas import hosting, keys
from chalicelib.arenas.record import ArenaRecord, Member
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, excerpt, forbidden


class Keyed(NamedTuple):
    name: str
    key: str | None  # This is None for a player who already had a key.


def join(context: Context, name: str) -> str:
    """The new player's key."""
    key = keys.new_key()

    def admit(record: ArenaRecord) -> ArenaRecord:
        if record.locked:
            raise forbidden("this arena is locked; ask the host for a base URL", "arena_locked")
        if record.is_taken(name):
            free = record.free_name_like(name)
            message = (
                f"the name {excerpt(name)} is taken; try {free!r}, "
                "or if it is yours, use your base URL or ask the host for a new one"
            )
            raise Refusal(message, "name_taken", 409, extra={"suggestion": free})
        return record.with_newcomers([Member(name, keys.digest(key))])

    hosting.amend(context, admit)
    return key


def enrol(context: Context, roster: list[str], *, only_checks: bool = False) -> list[Keyed]:
    """Add those who are new, lock or no lock. The others keep their keys."""
    offered = {name: keys.new_key() for name in roster}
    members = [Member(name, keys.digest(key)) for name, key in offered.items()]

    def add(record: ArenaRecord) -> ArenaRecord:
        present = {member.id for member in record.members}
        return record.with_newcomers([member for member in members if member.id not in present])

    if only_checks:
        checked = add(hosting.current(context))
        return [Keyed(checked.member_named(name).name, None) for name in roster]
    stored = {member.id: member for member in hosting.amend(context, add).members}
    return [
        Keyed(stored[member.id].name, offered[member.name] if stored[member.id] == member else None)
        for member in members
    ]


def replace_key(context: Context, name: str) -> Keyed:
    key = keys.new_key()
    record = hosting.amend(context, lambda old: old.with_member(name, key_digest=keys.digest(key)))
    return Keyed(record.member_named(name).name, key)
