"""Whether a building stands between two points. Every building is taller than every vehicle."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from v2x_nodes.core.arrays import Bools, Floats2D, Ints
from v2x_nodes.core.kernel import helper, kernel

CELL_M = 40.0
CLEAR = -1  # In place of a wall's index, if no wall is in the way
X1, Y1, X2, Y2 = range(4)  # The columns of a wall's two ends


class Walls(NamedTuple):
    """The walls of all buildings, indexed by a square grid whose south-western corner is given.

    Those that touch the cell c = column * rows + row are `listed[start[c] : start[c + 1]]`.
    """

    ends_m: Floats2D  # Shape (walls, 4)
    start: Ints
    listed: Ints
    west_m: float
    south_m: float
    columns: int
    rows: int


def walls_of(outlines: Sequence[Sequence[tuple[float, float]]]) -> Walls:
    rings = [np.array(outline, float)[:, :2] for outline in outlines]
    ends_m = np.vstack([np.empty((0, 4)), *(np.hstack([r, np.roll(r, 1, axis=0)]) for r in rings)])
    corners_m = ends_m.reshape(-1, 2) if len(ends_m) else np.zeros((1, 2))
    low_m = corners_m.min(axis=0) - 1
    columns, rows = ((corners_m.max(axis=0) + 1 - low_m) // CELL_M + 1).astype(int).tolist()
    x_m, y_m = (low_m + CELL_M * np.indices((columns, rows)).reshape(2, -1).T).T
    cell, listed = shapely.STRtree(shapely.linestrings(ends_m.reshape(-1, 2, 2))).query(
        shapely.box(x_m, y_m, x_m + CELL_M, y_m + CELL_M), "intersects"
    )
    start = np.searchsorted(cell, np.arange(columns * rows + 1))
    west_m, south_m = low_m.tolist()
    return Walls(ends_m, start, listed.copy(), west_m, south_m, columns, rows)


@helper
def crosses(ends_m: Floats2D, wall: int, x: float, y: float, dx: float, dy: float) -> bool:
    """Say whether the line from (x, y) to (x + dx, y + dy) meets a wall."""
    ax, ay = ends_m[wall, X1] - x, ends_m[wall, Y1] - y
    bx, by = ends_m[wall, X2] - x, ends_m[wall, Y2] - y
    # Two segments cross if the ends of each lie on opposite sides of the other.
    straddled = (dx * ay > dy * ax) != (dx * by > dy * bx)
    return straddled & ((ax * by > ay * bx) != ((ax - dx) * (by - dy) > (ay - dy) * (bx - dx)))


@helper
def first_wall(walls: Walls, x: float, y: float, dx: float, dy: float) -> int:
    """Walk the cells under a line (Amanatides and Woo). Return a wall that it meets, or CLEAR."""
    u, v = (x - walls.west_m) / CELL_M, (y - walls.south_m) / CELL_M
    column, row = math.floor(u), math.floor(v)
    # The share of the line that crosses one cell, and that at which it leaves the present one
    per_column, per_row = CELL_M / (abs(dx) + 1e-12), CELL_M / (abs(dy) + 1e-12)
    next_column = (column + 1 - u if dx >= 0 else u - column) * per_column
    next_row = (row + 1 - v if dy >= 0 else v - row) * per_row
    while True:
        if 0 <= column < walls.columns and 0 <= row < walls.rows:
            cell = column * walls.rows + row
            for k in range(walls.start[cell], walls.start[cell + 1]):
                if crosses(walls.ends_m, walls.listed[k], x, y, dx, dy):
                    return walls.listed[k]
        if not min(next_column, next_row) <= 1:
            return CLEAR
        if next_column < next_row:
            column += 1 if dx >= 0 else -1
            next_column += per_column
        else:
            row += 1 if dy >= 0 else -1
            next_row += per_row


@kernel
def in_sight(walls: Walls, from_m: Floats2D, to_m: Floats2D) -> Bools:
    """Say for each pair of points, of shape (pairs, 2), whether no wall is between them."""
    clear = np.empty(len(from_m), np.bool_)
    for i in range(len(clear)):
        x, y = from_m[i, 0], from_m[i, 1]
        clear[i] = first_wall(walls, x, y, to_m[i, 0] - x, to_m[i, 1] - y) == CLEAR
    return clear
