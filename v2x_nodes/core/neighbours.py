"""Who is near whom, at a cost that grows with the vehicles times their neighbours."""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, Ints2D, SmallInts
from v2x_nodes.core.kernel import helper, kernel

_COLUMN = 2**32  # A grid cell's number is its column times this, plus its row.
ENDLESS_M = 1e12  # The period along an axis that does not wrap around


class Wrap(NamedTuple):
    """The periods after which a map repeats. Points are as far apart as their nearest images."""

    x_m: float = ENDLESS_M
    y_m: float = ENDLESS_M


NO_WRAP = Wrap()


@helper
def nearest_image(offset_m: float, period_m: float) -> float:
    """The offset is between two points of the map, so it is under one and a half periods."""
    return (
        offset_m - math.copysign(period_m, offset_m) if abs(offset_m) > period_m / 2 else offset_m
    )


@kernel
def nearest_images(offsets_m: Floats, period_m: float) -> Floats:
    return np.array([nearest_image(offset_m, period_m) for offset_m in offsets_m])


@helper
def is_within(dx_m: float, dy_m: float, range_m: float, wrap: Wrap) -> bool:
    return nearest_image(dx_m, wrap.x_m) ** 2 + nearest_image(dy_m, wrap.y_m) ** 2 <= range_m**2


class _Grid(NamedTuple):
    """The points, sorted by their cell of a grid whose pitch is the range."""

    order: Ints  # The row of each sorted point
    x_m: Floats
    y_m: Floats
    # Shape (rows, 3): for each of the three columns of cells around a row, its run of sorted points
    first: Ints2D
    end: Ints2D


def neighbours(
    x_m: Floats, y_m: Floats, range_m: float, wrap: Wrap = NO_WRAP
) -> tuple[Ints, SmallInts]:
    """Return `start` and `near`: the rows within range of r are `near[start[r] : start[r + 1]]`.

    They ascend, and include r itself.
    """
    count = len(x_m)
    if count and math.hypot(*np.minimum(np.ptp([x_m, y_m], axis=1), np.divide(wrap, 2))) < range_m:
        # Everyone is in range.
        return np.arange(count + 1) * count, np.tile(np.arange(count, dtype=np.int32), count)
    line = (y_m // range_m).astype(np.int64) if wrap.y_m == ENDLESS_M else np.zeros(count, np.int64)
    adjacent = _columns_around(x_m, range_m, wrap.x_m) * _COLUMN + line[:, None]
    cell = adjacent[:, 1]
    order = np.argsort(cell, kind="stable")
    first, end = np.searchsorted(cell[order], [adjacent - 1, adjacent + 2])
    return _search(x_m, y_m, range_m, wrap, _Grid(order, x_m[order], y_m[order], first, end))


def _columns_around(x_m: Floats, range_m: float, period_m: float) -> Ints2D:
    """Return each point's column of cells, between the two beside it."""
    sides = np.array([-1, 0, 1])
    if period_m == ENDLESS_M:
        return (x_m // range_m).astype(np.int64)[:, None] + sides
    if (columns := int(period_m // range_m)) < len(sides):  # One column holds all points.
        return np.tile(sides, (len(x_m), 1))
    return ((x_m // (period_m / columns)).astype(np.int64)[:, None] + sides) % columns


@kernel
def _search(
    x_m: Floats, y_m: Floats, range_m: float, wrap: Wrap, grid: _Grid
) -> tuple[Ints, SmallInts]:
    """Count, and then fill. Unsigned indices spare numba its test for negative ones."""
    start = np.zeros(len(x_m) + 1, np.int64)
    for row in range(len(x_m)):
        x, y = x_m[row], y_m[row]
        count = 0
        for column in range(3):
            for k in range(np.uint64(grid.first[row, column]), np.uint64(grid.end[row, column])):
                count += is_within(grid.x_m[k] - x, grid.y_m[k] - y, range_m, wrap)
        start[row + 1] = start[row] + count
    # Each row in turn joins the lists of its neighbours, which therefore need no sorting.
    near = np.empty(start[-1], np.int32)
    filled = start[grid.order].astype(np.uint64)
    for row in range(len(x_m)):
        x, y = x_m[row], y_m[row]
        for column in range(3):
            for k in range(np.uint64(grid.first[row, column]), np.uint64(grid.end[row, column])):
                if is_within(grid.x_m[k] - x, grid.y_m[k] - y, range_m, wrap):
                    near[filled[k]] = row
                    filled[k] += np.uint64(1)
    return start, near
