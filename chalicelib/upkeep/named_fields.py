"""Values as JSON with their fields' names. The store keeps fields by position alone."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

T = TypeVar("T")

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def with_names(value: Any) -> Any:
    fields = getattr(value, "__struct_fields__", getattr(value, "_fields", None))
    if fields is not None:
        return {field: with_names(getattr(value, field)) for field in fields}
    if isinstance(value, dict):
        return {key: with_names(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [with_names(each) for each in value]
    return value


def from_names(data: object, kind: type[T]) -> T:
    """Raises `ValueError`, or its subclass `msgspec.ValidationError`, if `data` is no `kind`."""
    return msgspec.convert(_by_position(data, _type_info(kind)), kind, str_keys=True)


def _by_position(data: object, kind: inspect.Type) -> object:
    """Whatever does not fit is passed on as it is, for msgspec to refuse."""
    match kind, data:
        case inspect.StructType() | inspect.NamedTupleType(), dict():
            if unknown := data.keys() - {field.name for field in kind.fields}:
                raise ValueError(f"{kind.cls.__name__} has no field {min(unknown)!r}")
            return [_field(data, field) for field in kind.fields]
        case inspect.UnionType(), dict() | list():
            return _by_position(data, kind.types[0])  # Such a field is a value or None.
        case inspect.DictType(), dict():
            return {key: _by_position(each, kind.value_type) for key, each in data.items()}
        case inspect.VarTupleType(), list():
            return [_by_position(each, kind.item_type) for each in data]
    return data


def _field(data: dict[str, object], field: inspect.Field) -> object:
    """A field that is newer than the export has its default."""
    if field.name in data:
        return _by_position(data[field.name], field.type)
    if field.required:
        raise ValueError(f"the field {field.name!r} is missing")
    is_made = field.default is msgspec.NODEFAULT
    return msgspec.to_builtins(field.default_factory() if is_made else field.default)
