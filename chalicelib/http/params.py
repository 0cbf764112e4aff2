"""A route's parameters, declared as a struct and read from a request's values."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta

from chalicelib import names
from chalicelib.errors import Refusal, excerpt
from chalicelib.http import values
from chalicelib.http.constraints import Constraints, limits_in
from chalicelib.http.request import Request

# A reader takes a value as it was sent, and the name to call it by in a refusal.
Reader = Callable[[Any, str], Any]


class Params(msgspec.Struct, frozen=True, kw_only=True):
    """A route's parameters, which are read in the order of the fields.

    `Annotated` adds `Meta` constraints and the markers below. Unknown keys are ignored, unless
    the class is declared with `forbid_unknown_fields=True`.
    """


P = TypeVar("P", bound=Params)
Handler = TypeVar("Handler", bound=Callable[..., Any])


class ReadWith(msgspec.Struct, frozen=True):
    """Reads the field with this function, which must itself check what is inside a list or object.

    `wire` is the type that clients send, where that is not the field's type.
    """

    reader: Reader
    wire: Any = None


class Alias(msgspec.Struct, frozen=True):
    """Another key under which the field may be sent."""

    name: str


class RuleRefuses:
    """Leaves refusing to the game's rule, whose message is fixed by its API document.

    A missing or unreadable value arrives as None, and the rule must check the constraints.
    """


_NAME_LENGTH: dict[str, Any] = {"min_length": 1, "max_length": names.MAX_LENGTH}
Name = Annotated[str, Meta(**_NAME_LENGTH), ReadWith(values.name)]
Preview = Annotated[bool, Meta(description="Give what would be read, and change nothing.")]

_READERS: dict[object, Reader] = {
    int: values.whole,
    float: values.number,
    bool: values.boolean,
    str: values.text,
    datetime: values.moment,
}
_CONTAINER_READERS: dict[object, Reader] = {list: values.sequence, dict: values.mapping}


class Field(msgspec.Struct, frozen=True):
    """How one field is read and described. `name` is what clients call it."""

    attribute: str
    name: str
    keys: tuple[str, ...]
    required: bool
    default: Any
    rule_refuses: bool
    reader: Reader
    wire_type: Any


def with_fields(added: Sequence[tuple[Any, ...]]) -> Callable[[Handler], Handler]:
    """Adds or replaces fields of a handler's parameters, for those that depend on the games."""

    def extend(handler: Handler) -> Handler:
        base = handler.__annotations__["params"]
        handler.__annotations__["params"] = msgspec.defstruct(
            base.__name__, added, bases=(base,), frozen=True, kw_only=True
        )
        return handler

    return extend


def from_request(kind: type[P], request: Request) -> P:
    if kind.__struct_config__.forbid_unknown_fields and (unknown := unknown_keys(kind, request)):
        known = [field.name for field in fields(kind) if field.name not in request.path_values]
        takes = ", ".join(known) or "none"
        raise Refusal(f"there is no parameter {excerpt(unknown[0])}; this route takes {takes}")
    return read(kind, request.values)


def unknown_keys(kind: type[Params], request: Request) -> list[str]:
    """The keys that the client sent and `kind` ignores, in the client's own spelling."""
    known = {key for field in fields(kind) for key in field.keys}
    known.update(map(values.fold_key, ("playerID", *request.path_values)))
    return [key for key in request.given_keys if values.fold_key(key) not in known]


def read(kind: type[P], given: Mapping[str, Any]) -> P:
    arguments: dict[str, Any] = {}
    for field in fields(kind):
        value = None
        for key in field.keys:
            if (value := given.get(key)) is not None:
                break
        try:
            if value is not None:
                arguments[field.attribute] = field.reader(value, field.name)
            elif field.required:
                raise Refusal(f"{field.name} is required")
        except Refusal:
            if not field.rule_refuses:
                raise
            arguments[field.attribute] = None
    return kind(**arguments)


@cache
def fields(kind: type[Params]) -> tuple[Field, ...]:
    """Raises TypeError, naming the field, if one cannot be read."""
    described = []
    for field in msgspec.structs.fields(kind):
        try:
            described.append(_describe(field))
        except TypeError as error:
            raise TypeError(f"{kind.__name__}.{field.name} cannot be read: {error}") from None
    return tuple(described)


def _describe(field: msgspec.structs.FieldInfo) -> Field:
    base, markers = _unwrap(field.type)
    custom = next((marker for marker in markers if isinstance(marker, ReadWith)), None)
    metas = [marker for marker in markers if isinstance(marker, Meta)]
    aliases = [marker.name for marker in markers if isinstance(marker, Alias)]
    rule_refuses = RuleRefuses in markers
    reader = custom.reader if custom else _usual_reader(base)
    wire = custom.wire if custom and custom.wire else base
    limits = limits_in(metas)
    if reader is values.moment:
        if limits.get("tz") is False:
            raise TypeError("a datetime must have a zone")
        metas += [] if "tz" in limits else [Meta(tz=True)]
    # Nearly every request has a name, and its reader has already checked the length.
    is_plain_name = reader is values.name and limits == _NAME_LENGTH
    if limits and not rule_refuses and not is_plain_name:
        reader = _constrained(reader, base, wire, metas)
    return Field(
        attribute=field.name,
        name=field.encode_name,
        keys=tuple(values.fold_key(name) for name in (field.encode_name, *aliases)),
        required=field.required,
        default=None if field.default is msgspec.NODEFAULT else field.default,
        rule_refuses=rule_refuses,
        reader=reader,
        wire_type=Annotated[wire, *metas] if metas else wire,
    )


def _usual_reader(base: Any) -> Reader:
    if base in _READERS:
        return _READERS[base]
    if get_origin(base) is Literal and all(isinstance(option, str) for option in get_args(base)):
        return partial(values.choice, options=get_args(base))
    raise TypeError(f"there is no reader for {base}; give it one with ReadWith")


def _constrained(reader: Reader, base: Any, wire: Any, metas: list[Meta]) -> Reader:
    """OpenAPI puts constraints on what is sent, so a reader that changes the type runs last."""
    sent_type = get_origin(wire) or wire
    read_as_sent = (_READERS | _CONTAINER_READERS).get(sent_type)
    keeps_type = sent_type is (get_origin(base) or base)
    if not (keeps_type or read_as_sent):
        raise TypeError(f"constraints cannot be checked on {wire}")
    constraints = Constraints(sent_type, metas)

    def read_then_check(value: Any, what: str) -> Any:
        result = reader(value, what)
        if result is not None:
            constraints.check(result, what)
        return result

    def check_then_read(value: Any, what: str) -> Any:
        assert read_as_sent
        constraints.check(read_as_sent(value, what), what)
        return reader(value, what)

    return read_then_check if keeps_type else check_then_read


def _unwrap(annotation: Any) -> tuple[Any, list[Any]]:
    """The type without `Annotated` and `| None`, and the markers met on the way."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, markers = _unwrap(arguments[0])
        return base, [*markers, *arguments[1:]]
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return _unwrap(arguments[0])
    return annotation, []
