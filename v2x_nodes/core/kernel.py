"""Compile hot loops with numba, from their type annotations."""

import contextlib
import functools
import hashlib
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar, cast

import numba
import numpy as np

from v2x_nodes.core.caches import writable_cache_folders

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile `function` at import, so that no run ever waits for the compiler.

    Its parameters are annotated with scalar types, those of `arrays.py`, or named tuples of them.
    """
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(_numba_type(parameter.annotation) for parameter in parameters)
    # numba watches only the kernel's own file, but files its cache under this name.
    types = b"".join(_described(parameter.annotation) for parameter in parameters)
    digest = hashlib.sha256(types + _inlined(function.__code__, function.__globals__)).hexdigest()
    function.__qualname__ += f"_{digest[:12]}"
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    if numba.config.DISABLE_JIT:
        return function
    # numba raises the error if it finds no folder that it can write to.
    with writable_cache_folders(), contextlib.suppress(RuntimeError):
        compiled.enable_caching()
    compiled.compile(signature)
    compiled.disable_compile()
    return compiled


def helper(function: F) -> F:
    """Let kernels call `function`. It is compiled as a part of each."""
    return numba.njit(error_model="numpy", forceinline=True)(function)


def subroutine(function: F) -> F:
    """The same for a large function with several callers, which would be slow to compile inline."""
    return numba.njit(error_model="numpy")(function)


def checked_once(compiled: F) -> F:
    """Return a kernel that checks the types of only its first call's arguments.

    For a large named tuple, the check takes longer than a slot. Later calls must keep to the types.
    """
    call: Any = compiled

    def first_checked(*arguments: Any) -> Any:
        nonlocal call
        result = call(*arguments)
        if call is compiled and not numba.config.DISABLE_JIT:
            call = _entry_point(compiled)
        return result

    return cast(F, first_checked)


@functools.cache
def _entry_point(compiled: Any) -> Any:
    [overload] = compiled.overloads.values()
    return overload.entry_point


def _numba_type(annotation: Any) -> Any:
    if hasattr(annotation, "__metadata__"):
        dtype, ndim = annotation.__metadata__[0]
        return numba.types.Array(numba.from_dtype(np.dtype(dtype)), ndim, "C")
    if _is_named_tuple(annotation):
        fields = [_numba_type(field) for field in inspect.get_annotations(annotation).values()]
        return numba.types.BaseTuple.from_types(fields, annotation)
    return numba.from_dtype(np.dtype(annotation))


def _described(annotation: Any) -> bytes:
    """The cache names a tuple's class by its module, so it cannot be read once that has moved."""
    fields = inspect.get_annotations(annotation) if _is_named_tuple(annotation) else {}
    return repr((annotation, *fields)).encode() + b"".join(map(_described, fields.values()))


def _is_named_tuple(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, tuple)


def _inlined(code: CodeType, names: dict[str, Any]) -> bytes:
    """Return the code and the constants that compiling a function takes in."""
    parts = [code.co_code, repr(code.co_names).encode()]
    for value in (*code.co_consts, *map(names.get, code.co_names)):
        if isinstance(value, CodeType):
            parts.append(_inlined(value, names))
        elif called := getattr(value, "py_func", None):
            parts.append(_inlined(called.__code__, called.__globals__))
        elif _is_named_tuple(value):
            parts.append(_described(value))
        elif isinstance(value, int | float | tuple | np.dtype | np.ndarray):
            parts.append(repr(value).encode())
    return b"".join(parts)
