"""Turn the parts' dataclasses into the v2x_msgs types of the same names, and back, losslessly."""

import array
import dataclasses
import functools
import typing
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
import v2x_msgs.msg

T = TypeVar("T")
_TYPECODES = {np.int64: "q", np.float64: "d", np.float32: "f", np.uint8: "B"}


class _Field(NamedTuple):
    name: str
    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]
    is_matrix: bool = False


def encode(value: Any) -> Any:
    kind: type = type(value)
    fields = {field.name: field.encode(getattr(value, field.name)) for field in _fields(kind)}
    return getattr(v2x_msgs.msg, kind.__name__)(**fields)


def decode(kind: type[T], message: Any) -> T:
    values = []
    for field in _fields(kind):  # type: ignore[arg-type]
        value = field.decode(getattr(message, field.name))
        values.append(value.reshape(-1, message.subchannels) if field.is_matrix else value)
    return kind(*values)


@functools.cache
def _fields(kind: type) -> list[_Field]:
    return [_field(field.name, field.type) for field in dataclasses.fields(kind)]


def _field(name: str, annotation: Any) -> _Field:
    if hasattr(annotation, "__metadata__"):
        dtype, ndim = annotation.__metadata__[0]
        return _Field(
            name,
            functools.partial(_to_sequence, dtype),
            lambda items: np.array(items, dtype),
            ndim == 2,
        )
    if typing.get_origin(annotation) is list:
        item = _field(name, *typing.get_args(annotation))
        return _Field(
            name,
            lambda items: list(map(item.encode, items)),
            lambda items: list(map(item.decode, items)),
        )
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return _Field(name, encode, functools.partial(decode, annotation))
    return _Field(name, annotation, annotation)


def _to_sequence(dtype: Any, values: np.ndarray) -> Any:
    if dtype is np.bool_:
        return values.tolist()
    return array.array(_TYPECODES[dtype], np.asarray(values, dtype).tobytes())
