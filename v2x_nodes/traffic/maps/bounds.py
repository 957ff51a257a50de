"""How far outside a map's lanes a station may be."""

from v2x_nodes.core.arrays import Floats, Floats2D
from v2x_nodes.core.errors import BadInput

OFF_MAP_M = 100.0


def check_on_map(position_m: Floats, bounds_m: Floats2D) -> None:
    low_m, high_m = bounds_m
    if (position_m < low_m - OFF_MAP_M).any() or (position_m > high_m + OFF_MAP_M).any():
        (west_m, south_m), (east_m, north_m) = low_m, high_m
        raise BadInput(
            f"it is over {OFF_MAP_M:g} m off the map, which spans x from {west_m:.0f} to "
            f"{east_m:.0f} and y from {south_m:.0f} to {north_m:.0f}"
        )
