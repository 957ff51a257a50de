"""Array types that state their element type and rank, and tables made of them."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray


class Layout(NamedTuple):
    """What the kernel compiler and the codec need to know of an array."""

    dtype: DTypeLike
    ndim: int = 1


Ints = Annotated[NDArray[np.int64], Layout(np.int64)]
Ints2D = Annotated[NDArray[np.int64], Layout(np.int64, 2)]
SmallInts = Annotated[NDArray[np.int32], Layout(np.int32)]
TinyInts2D = Annotated[NDArray[np.int8], Layout(np.int8, 2)]
Bytes = Annotated[NDArray[np.uint8], Layout(np.uint8)]
Bools = Annotated[NDArray[np.bool_], Layout(np.bool_)]
Bools2D = Annotated[NDArray[np.bool_], Layout(np.bool_, 2)]
Bools3D = Annotated[NDArray[np.bool_], Layout(np.bool_, 3)]
Floats = Annotated[NDArray[np.float64], Layout(np.float64)]
Floats2D = Annotated[NDArray[np.float64], Layout(np.float64, 2)]
Floats3D = Annotated[NDArray[np.float64], Layout(np.float64, 3)]
Complexes = Annotated[NDArray[np.complex128], Layout(np.complex128)]
Singles = Annotated[NDArray[np.float32], Layout(np.float32)]
Singles2D = Annotated[NDArray[np.float32], Layout(np.float32, 2)]
Singles3D = Annotated[NDArray[np.float32], Layout(np.float32, 3)]
Tensors = dict[str, NDArray[np.float32]]  # A network's parameters, by name

T = TypeVar("T", bound="Table")


@dataclasses.dataclass
class Table:
    """A dataclass whose fields are all columns of one length."""

    @classmethod
    def empty(cls: type[T]) -> T:
        return cls(*cls._empty_columns())

    @classmethod
    @functools.cache
    def _empty_columns(cls) -> list[NDArray[Any]]:
        types: list[Any] = [field.type for field in dataclasses.fields(cls)]
        return [np.empty(0, one.__metadata__[0].dtype) for one in types]

    @classmethod
    def from_records(cls: type[T], records: NDArray[Any]) -> T:
        """Return views of the fields that have the names of this table's columns."""
        return cls(**{name: records[name] for name in cls.__dataclass_fields__})

    def take(self: T, rows: Ints | Bools) -> T:
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})

    @classmethod
    def joined(cls: type[T], parts: Sequence[T]) -> T:
        names = cls.__dataclass_fields__
        return cls(**{name: np.concatenate([vars(one)[name] for one in parts]) for name in names})


def records(dtype: np.dtype[Any], count: int, **columns: Any) -> NDArray[Any]:
    """Return `count` records with the given columns, and zero in the others."""
    made = np.zeros(count, dtype)
    for name, values in columns.items():
        made[name] = values
    return made


def joined_records(*parts: NDArray[Any]) -> NDArray[Any]:
    """Concatenate records as bytes. numpy would match and copy them field by field."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)


def rows_of(wanted: Ints, ascending: Ints) -> Ints:
    """Return the position of each wanted value in an ascending array, or -1 where it is absent."""
    if not len(ascending):
        return np.full(len(wanted), -1)
    rows = ascending.searchsorted(wanted)
    rows[ascending.take(rows, mode="clip") != wanted] = -1
    return rows


def carried_over(values: NDArray[Any], rows: Ints, fill: Any) -> NDArray[Any]:
    """Return `values[rows]`, with `fill` where the row is -1."""
    taken = values[rows] if len(values) else np.empty((len(rows), *values.shape[1:]), values.dtype)
    taken[rows < 0] = fill
    return taken
