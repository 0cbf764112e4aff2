"""Unguessable ids and keys, and the hashes that are stored in their place."""

import hashlib
import hmac
import re
import secrets

_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"  # No two of these look alike.
_KEY_LENGTH = 26
KEY_PATTERN = f"^[{_ALPHABET}]{{{_KEY_LENGTH}}}$"


def new_id(length: int = 14) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def is_id(text: str) -> bool:
    """Whether this could be one of our ids, and so is fit to be part of a record's key."""
    return re.fullmatch(f"[{_ALPHABET}]{{1,32}}", text) is not None


def new_key() -> str:
    return new_id(_KEY_LENGTH)


def derived_key(secret: str, *labels: str) -> str:
    """The same key for the same arguments, which nobody can work out without `secret`."""
    hashed = hmac.digest(secret.encode(), "\0".join(labels).encode(errors="replace"), "sha256")
    number, base = int.from_bytes(hashed), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(_KEY_LENGTH))


def digest(key: str) -> str:
    """Keys are random, so a fast hash is enough."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]


def matches(key: str, stored_digest: str | None) -> bool:
    return stored_digest is not None and hmac.compare_digest(digest(key), stored_digest)
