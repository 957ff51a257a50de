"""Where a map lies on the Earth."""

from typing import Any

import numpy as np
import pyproj

from v2x_nodes.core.arrays import Floats
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.network import load_network, map_of
from v2x_nodes.traffic.maps.projection import Projection, projection_of

_WGS84 = pyproj.Geod(ellps="WGS84")


class Geography:
    """Converts a map's metres to WGS 84, by the network's own projection.

    Args:
        settings: They name the map. One without a projection has its (0, 0) at `origin_deg`.
    """

    def __init__(self, settings: TrafficSettings) -> None:
        latitude, longitude = settings.origin_deg
        at_origin = f"+proj=tmerc +lat_0={latitude} +lon_0={longitude} +datum=WGS84"
        self._projection = Projection({"projParameter": at_origin})
        if map_file := map_of(settings):
            own = projection_of(load_network(map_file).net)
            if own.is_geographic:
                self._projection = own

    def degrees(self, x_m: Any, y_m: Any) -> tuple[Any, Any]:
        """Return longitude and latitude, for numbers or arrays."""
        return self._projection.degrees(x_m, y_m)

    def headings_deg(self, x_m: Floats, y_m: Floats, yaw_rad: Floats) -> Floats:
        """Return headings clockwise from true north, which differs from a projection's y axis."""
        ahead = self.degrees(x_m + np.cos(yaw_rad), y_m + np.sin(yaw_rad))
        return np.mod(_WGS84.inv(*self.degrees(x_m, y_m), *ahead)[0], 360)
