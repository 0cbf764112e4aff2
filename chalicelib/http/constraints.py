"""Holds a parameter to its `msgspec.Meta` constraints, and words the refusal."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from chalicelib.errors import Refusal

_WORDING = {
    "ge": "from {} upwards",
    "gt": "greater than {}",
    "le": "at most {}",
    "lt": "less than {}",
    "multiple_of": "a multiple of {}",
    "min_length": "at least {} {unit} long",
    "max_length": "at most {} {unit} long",
    "pattern": "text that matches {}",
    "tz": "a time with a zone",
}


def limits_in(metas: Sequence[Meta]) -> dict[str, Any]:
    """The constraints by name, without what merely describes, such as `description`."""
    return {
        name: limit
        for meta in metas
        for name in _WORDING
        if (limit := getattr(meta, name)) is not None
    }


class Constraints:
    def __init__(self, kind: type, metas: Sequence[Meta]) -> None:
        """Raises TypeError if the constraints do not suit `kind`, as a pattern on a number."""
        self._kind = kind
        self._limits = limits_in(metas)
        self._constrained: Any = Annotated[kind, *metas]
        msgspec.json.Decoder(self._constrained)

    def check(self, value: object, what: str) -> None:
        try:
            msgspec.convert(value, self._constrained)
        except msgspec.ValidationError:
            raise Refusal(f"{what} must be {' and '.join(self._phrases())}") from None

    def _phrases(self) -> Iterator[str]:
        limits = dict(self._limits)
        if "ge" in limits and "le" in limits:
            yield f"from {limits.pop('ge')} to {limits.pop('le')}"
        for name, limit in limits.items():
            one, many = ("character", "characters") if self._kind is str else ("entry", "entries")
            yield _WORDING[name].format(limit, unit=one if limit == 1 else many)
