"""Compile hot loops with numba, from their type annotations."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile `function` at import, so that no run ever waits for the compiler.

    Its parameters are annotated with scalar types or with the types of `v2x_nodes.arrays`.
    """
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(_numba_type(parameter.annotation) for parameter in parameters)
    return numba.njit(signature, cache=True, error_model="numpy")(function)


def helper(function: F) -> F:
    """Let kernels call `function`. It is compiled as a part of each."""
    return numba.njit(error_model="numpy", forceinline=True)(function)


def _numba_type(annotation: Any) -> Any:
    if hasattr(annotation, "__metadata__"):
        dtype, ndim = annotation.__metadata__[0]
        return numba.types.Array(numba.from_dtype(np.dtype(dtype)), ndim, "C")
    return numba.from_dtype(np.dtype(annotation))
