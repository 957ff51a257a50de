"""Spare a kernel the counting of references.

numba counts a reference, atomically, to each array of a named tuple whenever it passes the tuple
to a helper or reads a field of it. With dozens of arrays, that costs more than a slot's arithmetic.
"""

from typing import Any, TypeVar

import numba
from numba.extending import lower_builtin, type_callable

T = TypeVar("T")


def borrowed(value: T) -> T:
    """In a kernel, return an array or a named tuple of them that owns no memory.

    The original must outlive the result, as a kernel's arguments do. Never return it to Python.
    """
    return value


@type_callable(borrowed)
def _keeps_its_type(_context: Any) -> Any:
    return lambda value: value


@lower_builtin(borrowed, numba.types.Any)
def _compile(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    def without_owners(kind: Any, value: Any) -> Any:
        if isinstance(kind, numba.types.Array):
            array = context.make_array(kind)(context, builder, value)
            array.meminfo = array.meminfo.type(None)
            return array._getvalue()
        for i, field in enumerate(kind if isinstance(kind, numba.types.BaseTuple) else ()):
            stripped = without_owners(field, builder.extract_value(value, i))
            value = builder.insert_value(value, stripped, i)
        return value

    return without_owners(signature.return_type, arguments[0])
