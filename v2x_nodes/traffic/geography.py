"""Where a map lies on the Earth."""

from typing import Any

import numpy as np
import pyproj

from v2x_nodes.arrays import Floats
from v2x_nodes.scenario.traffic import WITHOUT_DRIVERS, TrafficSettings
from v2x_nodes.traffic.network import config_of, load_network

_WGS84 = pyproj.Geod(ellps="WGS84")


class Geography:
    """A network's own projection holds. A map with none has (0, 0) at `traffic.origin_deg`."""

    def __init__(self, settings: TrafficSettings) -> None:
        net = None if settings.source in WITHOUT_DRIVERS else load_network(config_of(settings)).net
        if net and net.hasGeoProj():
            self._projection, self._offset_m = net.getGeoProj(), net.getLocationOffset()
        else:
            latitude, longitude = settings.origin_deg
            self._projection = pyproj.Proj(
                proj="tmerc", lat_0=latitude, lon_0=longitude, ellps="WGS84"
            )
            self._offset_m = (0, 0)

    def degrees(self, x_m: Any, y_m: Any) -> tuple[Any, Any]:
        """Return longitude and latitude, for numbers or arrays."""
        return self._projection(x_m - self._offset_m[0], y_m - self._offset_m[1], inverse=True)

    def headings_deg(self, x_m: Floats, y_m: Floats, yaw_rad: Floats) -> Floats:
        """Clockwise from true north, which a projection's y is not."""
        ahead = self.degrees(x_m + np.cos(yaw_rad), y_m + np.sin(yaw_rad))
        return np.mod(_WGS84.inv(*self.degrees(x_m, y_m), *ahead)[0], 360)
