"""Who is near whom, at a cost that grows with the vehicles times their neighbours."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, Ints2D, SmallInts
from v2x_nodes.core.kernel import kernel

_COLUMN = 2**32  # A grid cell's number is its column times this, plus its row.


class _Grid(NamedTuple):
    """The points, sorted by their cell of a grid whose pitch is the range."""

    order: Ints  # The row of each sorted point
    x_m: Floats
    y_m: Floats
    # Shape (rows, 3): for each of the three columns of cells around a row, its run of sorted points
    first: Ints2D
    end: Ints2D


def neighbours(x_m: Floats, y_m: Floats, range_m: float) -> tuple[Ints, SmallInts]:
    """Return `start` and `near`: the rows within range of r are `near[start[r] : start[r + 1]]`.

    They ascend, and include r itself.
    """
    count = len(x_m)
    if count and np.hypot(np.ptp(x_m), np.ptp(y_m)) < range_m:  # Everyone is in range.
        return np.arange(count + 1) * count, np.tile(np.arange(count, dtype=np.int32), count)
    cell = (x_m // range_m).astype(np.int64) * _COLUMN + (y_m // range_m).astype(np.int64)
    order = np.argsort(cell, kind="stable")
    adjacent = cell[:, None] + [-_COLUMN, 0, _COLUMN]
    first, end = np.searchsorted(cell[order], [adjacent - 1, adjacent + 2])
    return _search(x_m, y_m, range_m, _Grid(order, x_m[order], y_m[order], first, end))


@kernel
def _search(x_m: Floats, y_m: Floats, range_m: float, grid: _Grid) -> tuple[Ints, SmallInts]:
    """Count, and then fill. Unsigned indices spare numba its test for negative ones."""
    start = np.zeros(len(x_m) + 1, np.int64)
    for row in range(len(x_m)):
        x, y = x_m[row], y_m[row]
        count = 0
        for column in range(3):
            for k in range(np.uint64(grid.first[row, column]), np.uint64(grid.end[row, column])):
                count += (grid.x_m[k] - x) ** 2 + (grid.y_m[k] - y) ** 2 <= range_m**2
        start[row + 1] = start[row] + count
    # Each row in turn joins the lists of its neighbours, which therefore need no sorting.
    near = np.empty(start[-1], np.int32)
    filled = start[grid.order].astype(np.uint64)
    for row in range(len(x_m)):
        x, y = x_m[row], y_m[row]
        for column in range(3):
            for k in range(np.uint64(grid.first[row, column]), np.uint64(grid.end[row, column])):
                if (grid.x_m[k] - x) ** 2 + (grid.y_m[k] - y) ** 2 <= range_m**2:
                    near[filled[k]] = row
                    filled[k] += np.uint64(1)
    return start, near
