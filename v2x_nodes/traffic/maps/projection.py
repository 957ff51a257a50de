"""Convert between a network's metres and WGS 84, as its <location> element says."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyproj

from v2x_nodes.core.errors import BadInput

# SUMO gives no place to a network that still has DHDN_UTM, which is meant only for input.
_UNPROJECTED = ("!", "DHDN_UTM")
# netconvert's --simple-projection is sinusoidal, with these lengths of a degree.
_SIMPLE = "-"
_EQUATOR_M_PER_DEG = 111_320
_MERIDIAN_M_PER_DEG = 111_136


class Projection:
    """Coordinates are numbers or arrays. Without a projection only the offset applies, as in SUMO.

    Args:
        location: The attributes of the network's <location> element.
    """

    def __init__(self, location: Mapping[str, str]) -> None:
        self._definition = location.get("projParameter", "!")
        self.is_geographic = self._definition not in _UNPROJECTED
        self._offset_x_m, self._offset_y_m, *_ = _numbers(location.get("netOffset", "0,0"))
        self._transformer = None
        if self.is_geographic and self._definition != _SIMPLE:
            # Unlike pyproj.Proj, this shifts the datum, which is about 200 m for Gauss-Krüger.
            try:
                self._transformer = pyproj.Transformer.from_crs("OGC:CRS84", _crs_of(location))
            except pyproj.exceptions.ProjError as error:
                raise BadInput(f"the network's projParameter cannot be used: {error}") from None

    @property
    def offset_m(self) -> complex:
        """What the network adds to projected coordinates, as x + iy."""
        return complex(self._offset_x_m, self._offset_y_m)

    def degrees(self, x_m: Any, y_m: Any) -> tuple[Any, Any]:
        """Return longitude and latitude."""
        east_m = x_m - self._offset_x_m
        north_m = y_m - self._offset_y_m
        if self._transformer:
            return self._transformer.transform(east_m, north_m, direction="INVERSE")
        if self._definition == _SIMPLE:
            latitude = north_m / _MERIDIAN_M_PER_DEG
            return east_m / _parallel_m_per_deg(latitude), latitude
        return east_m, north_m

    def metres(self, longitude: Any, latitude: Any) -> tuple[Any, Any]:
        """Return the network's x and y."""
        if self._transformer:
            east_m, north_m = self._transformer.transform(longitude, latitude)
        elif self._definition == _SIMPLE:
            east_m = longitude * _parallel_m_per_deg(latitude)
            north_m = latitude * _MERIDIAN_M_PER_DEG
        else:
            east_m, north_m = longitude, latitude
        return east_m + self._offset_x_m, north_m + self._offset_y_m


def _parallel_m_per_deg(latitude: Any) -> Any:
    return _EQUATOR_M_PER_DEG * np.cos(np.radians(latitude))


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.split(",")]


def _crs_of(location: Mapping[str, str]) -> str:
    """`UTM` and `DHDN` leave the zone open, and SUMO takes that of the map's centre."""
    definition = location["projParameter"]
    if definition not in ("UTM", "DHDN"):
        return definition
    west, _, east, _ = _numbers(location["origBoundary"])
    longitude = (west + east) / 2
    if definition == "UTM":
        return f"+proj=utm +zone={int(longitude + 180) // 6 + 1} +datum=WGS84"
    zone = int(longitude / 3)
    return f"+proj=tmerc +lon_0={3 * zone} +x_0={zone * 1_000_000 + 500_000} +datum=potsdam"


def projection_of(net: Any) -> Projection:
    """sumolib keeps the element, but its own conversion knows only some projections."""
    return Projection(net._location)
