"""Array types that state their element type and rank, and tables made of them."""

import dataclasses
from collections.abc import Iterable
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
Bytes = Annotated[NDArray[np.uint8], Layout(np.uint8)]
Bools = Annotated[NDArray[np.bool_], Layout(np.bool_)]
Floats = Annotated[NDArray[np.float64], Layout(np.float64)]
Floats2D = Annotated[NDArray[np.float64], Layout(np.float64, 2)]
Complexes = Annotated[NDArray[np.complex128], Layout(np.complex128)]
Singles = Annotated[NDArray[np.float32], Layout(np.float32)]
Singles2D = Annotated[NDArray[np.float32], Layout(np.float32, 2)]
Tensors = dict[str, NDArray[np.float32]]  # A network's parameters, by name

T = TypeVar("T", bound="Table")


@dataclasses.dataclass
class Table:
    """A dataclass whose fields are all columns of one length."""

    @classmethod
    def empty(cls: type[T]) -> T:
        columns: list[Any] = [field.type for field in dataclasses.fields(cls)]
        return cls(*(np.empty(0, column.__metadata__[0].dtype) for column in columns))

    def take(self: T, rows: Ints | Bools) -> T:
        return type(self)(*(column[rows] for column in vars(self).values()))

    @classmethod
    def joined(cls: type[T], parts: Iterable[T]) -> T:
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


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
