"""Who is near whom, at a cost that grows with the vehicles times their neighbours."""

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, Ints2D, SmallInts
from v2x_nodes.core.kernel import kernel

_COLUMN = 2**32


def neighbours(x_m: Floats, y_m: Floats, range_m: float) -> tuple[Ints, SmallInts]:
    """Return `start` and `near`: the rows within range of r are `near[start[r] : start[r + 1]]`.

    They ascend, and include r itself.
    """
    cell = (x_m // range_m).astype(np.int64) * _COLUMN + (y_m // range_m).astype(np.int64)
    order = np.argsort(cell, kind="stable")
    beside = cell[:, None] + [-_COLUMN, 0, _COLUMN]
    first, end = np.searchsorted(cell[order], [beside - 1, beside + 2])
    return _list(x_m, y_m, range_m, order, x_m[order], y_m[order], first, end)


@kernel
def _list(
    x_m: Floats, y_m: Floats, range_m: float,
    order: Ints, sorted_x_m: Floats, sorted_y_m: Floats, first: Ints2D, end: Ints2D,
) -> tuple[Ints, SmallInts]:  # fmt: skip
    start = np.zeros(len(x_m) + 1, np.int64)
    for row in range(len(x_m)):
        x, y, count = x_m[row], y_m[row], 0
        for column in range(3):
            for k in range(np.uint64(first[row, column]), np.uint64(end[row, column])):
                count += (sorted_x_m[k] - x) ** 2 + (sorted_y_m[k] - y) ** 2 <= range_m**2
        start[row + 1] = start[row] + count
    # Each row in turn joins the lists of its neighbours, which therefore need no sorting.
    near, filled = np.empty(start[-1], np.int32), start[order].astype(np.uint64)
    for row in range(len(x_m)):
        x, y = x_m[row], y_m[row]
        for column in range(3):
            for k in range(np.uint64(first[row, column]), np.uint64(end[row, column])):
                if (sorted_x_m[k] - x) ** 2 + (sorted_y_m[k] - y) ** 2 <= range_m**2:
                    near[filled[k]] = row
                    filled[k] += np.uint64(1)
    return start, near
