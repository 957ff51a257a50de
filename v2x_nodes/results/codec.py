"""The parts' dataclasses as the little-endian CDR of the v2x_msgs types of the same names.

Two messages cross the wire in each slot. rclpy's own conversion would take most of that time.
"""

import dataclasses
import functools
import struct
import typing
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

T = TypeVar("T")
_HEADER = b"\0\1\0\0"
_LEAD = 4  # Alignment counts from the header's end, so a buffer begins with this many spare bytes.
_PADS = [bytes(count) for count in range(8)]
_COUNT = struct.Struct("<I")
_LATER_AXES = {2: ("subchannels",), 3: ("window_slots", "subchannels")}


class _Format(NamedTuple):
    write: Callable[[bytearray, Any], None]
    read: Callable[[bytearray, int], tuple[Any, int]]  # Returns the value, and where it ends


def encode(value: Any) -> bytes:
    out = bytearray(_PADS[_LEAD] + _HEADER)
    _format_of(type(value)).write(out, value)
    return bytes(out[_LEAD:])


def decode(kind: type[T], raw: bytes) -> T:
    return _format_of(kind).read(bytearray(_LEAD) + raw, _LEAD + len(_HEADER))[0]


def _number(layout: struct.Struct) -> _Format:
    def write(out: bytearray, value: Any) -> None:
        out += _PADS[-len(out) % layout.size] + layout.pack(value)

    def read(data: bytearray, at: int) -> tuple[Any, int]:
        at += -at % layout.size
        return layout.unpack_from(data, at)[0], at + layout.size

    return _Format(write, read)


def _array(dtype: np.dtype[Any]) -> _Format:
    size = dtype.itemsize

    def write(out: bytearray, values: np.ndarray) -> None:
        out += _PADS[-len(out) % 4] + _COUNT.pack(count := values.size)
        if count:
            out += _PADS[-len(out) % size] + np.asarray(values, dtype).tobytes()

    def read(data: bytearray, at: int) -> tuple[Any, int]:
        at += -at % 4 + 4
        if not (count := _COUNT.unpack_from(data, at - 4)[0]):
            return np.empty(0, dtype), at
        at += -at % size
        return np.frombuffer(data, dtype, count, at), at + count * size

    return _Format(write, read)


def _write_text(out: bytearray, text: str) -> None:
    data = text.encode()
    out += _PADS[-len(out) % 4] + _COUNT.pack(len(data) + 1) + data + b"\0"


def _read_text(data: bytearray, at: int) -> tuple[str, int]:
    at += -at % 4 + 4
    end = at + _COUNT.unpack_from(data, at - 4)[0]
    return data[at : end - 1].decode(), end


def _list(item: _Format) -> _Format:
    counter = _number(_COUNT)

    def write(out: bytearray, values: list[Any]) -> None:
        counter.write(out, len(values))
        for value in values:
            item.write(out, value)

    def read(data: bytearray, at: int) -> tuple[Any, int]:
        count, at = counter.read(data, at)
        values = []
        for _ in range(count):
            value, at = item.read(data, at)
            values.append(value)
        return values, at

    return _Format(write, read)


def _record(kind: Any) -> _Format:
    """A matrix or a grid travels flat, and its record has the lengths of its later axes."""
    types = {field.name: field.type for field in dataclasses.fields(kind)}
    fields = [(name, *_format_of(annotation)) for name, annotation in types.items()]
    ranks = {name: layout.ndim for name, one in types.items() if (layout := _layout(one))}
    later_axes = {name: _LATER_AXES[rank] for name, rank in ranks.items() if rank > 1}

    def write(out: bytearray, record: Any) -> None:
        for name, write_field, _ in fields:
            write_field(out, getattr(record, name))

    def read(data: bytearray, at: int) -> tuple[Any, int]:
        values = {}
        for name, _, read_field in fields:
            values[name], at = read_field(data, at)
        for name, axes in later_axes.items():
            values[name] = values[name].reshape(-1, *map(values.get, axes))
        return kind(**values), at

    return _Format(write, read)


def _layout(annotation: Any) -> Any:
    return getattr(annotation, "__metadata__", [None])[0]


def _new_format(annotation: Any) -> _Format:
    if layout := _layout(annotation):
        return _array(np.dtype(layout.dtype))
    if typing.get_origin(annotation) is list:
        return _list(_format_of(*typing.get_args(annotation)))
    if annotation is str:
        return _Format(_write_text, _read_text)
    if annotation in (int, float):
        return _number(struct.Struct("<q" if annotation is int else "<d"))
    return _record(annotation)


_format_of: Callable[[Any], _Format] = functools.cache(_new_format)
