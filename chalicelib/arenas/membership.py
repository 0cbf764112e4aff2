"""Players of a private arena. Only a key's hash is kept, so each key is given out once."""

from typing import NamedTuple

from chalicelib import names
from chalicelib.arenas import hosting, keys
from chalicelib.arenas.record import ArenaRecord, Member, no_such_player
from chalicelib.arenas.visit import Context
from chalicelib.errors import Refusal, excerpt, forbidden


class Keyed(NamedTuple):
    name: str
    key: str | None  # This is None for a player who already had a key.


def join(context: Context, name: str, seed: str | None = None) -> str:
    """The new player's key. With the same seed and name, it is given again."""
    key = keys.derived_key(seed, context.arena.id, names.fold(name)) if seed else keys.new_key()

    def admit(record: ArenaRecord) -> ArenaRecord:
        if keys.digest(key) in record.key_digests:
            return record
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


def enrol(
    context: Context, roster: list[str], seed: str | None = None, *, only_checks: bool = False
) -> list[Keyed]:
    """Add those who are new, lock or no lock. The others keep their keys."""
    offered = {name: _key_for(context, name, seed) for name in roster}
    members = [Member(name, keys.digest(key)) for name, key in offered.items()]

    def add(record: ArenaRecord) -> ArenaRecord:
        present = {member.id for member in record.members}
        return record.with_newcomers([member for member in members if member.id not in present])

    if only_checks:
        checked = add(hosting.current(context))
        return [Keyed(checked.member_named(name).name, None) for name in roster]
    stored = {member.id: member for member in hosting.amend(context, add).members}
    pairs = ((stored[member.id], offered[member.name]) for member in members)
    return [Keyed(m.name, key if keys.matches(key, m.key_digest) else None) for m, key in pairs]


def replace_keys(context: Context, players: list[str], seed: str | None = None) -> list[Keyed]:
    """All are replaced, or none if a name is unknown."""
    offered = {names.fold(name): _key_for(context, name, seed) for name in players}

    def replace(record: ArenaRecord) -> ArenaRecord:
        present = {member.id for member in record.members}
        for name in players:
            if names.fold(name) not in present:
                raise no_such_player(name)
        members = (
            member.but(key_digest=keys.digest(offered[member.id]))
            if member.id in offered
            else member
            for member in record.members
        )
        return record.but(members=tuple(members))

    stored = {member.id: member.name for member in hosting.amend(context, replace).members}
    return [Keyed(stored[player_id], key) for player_id, key in offered.items()]


def _key_for(context: Context, name: str, seed: str | None) -> str:
    """The caller's own key goes into a seeded one, so a seed that is easy to guess does no harm."""
    if not seed:
        return keys.new_key()
    return keys.derived_key(context.player.key, context.arena.id, seed, names.fold(name))
