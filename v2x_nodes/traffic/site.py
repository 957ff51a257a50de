"""The place where a scenario happens, as the radio and the pictures need it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from v2x_nodes.arrays import Floats2D, Ints
from v2x_nodes.scenario.grid import CENTRE_M, STREET_HALF_WIDTH_M, STREETS_X_M, STREETS_Y_M
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.highway import LANE_OFFSETS_M, radius_m
from v2x_nodes.traffic.network import GRID_CONFIG, Polyline, config_of, load_network
from v2x_nodes.traffic.sight import Walls, walls_of

VERGE_M = 8.0  # With no buildings, walls stand this far from the outer lanes' centres.


@dataclass(frozen=True)
class Site:
    lanes: list[Polyline]
    buildings: list[Polyline]
    base_station_m: tuple[float, float]
    lights_m: Sequence[tuple[float, float]] = ()
    is_grid: bool = False
    is_open: bool = False  # Everyone sees everyone.

    @functools.cached_property
    def walls(self) -> Walls:
        if self.buildings or self.is_open:
            return walls_of(self.buildings)
        lines = [shapely.LineString(lane) for lane in self.lanes]
        streets = shapely.union_all(shapely.buffer(lines, VERGE_M, quad_segs=2)).simplify(1)
        return walls_of([ring.coords for ring in shapely.get_rings(shapely.get_parts(streets))])

    @functools.cached_property
    def bounds_m(self) -> Floats2D:
        """The south-western corner, and the north-eastern."""
        points_m = np.vstack(self.lanes)
        return np.array([points_m.min(axis=0), points_m.max(axis=0)])

    def streets_at(self, position_m: Floats2D) -> Ints:
        """Return bits for each point. Two points that share one are sure to see each other."""
        if not self.is_grid:
            return np.full(len(position_m), int(self.is_open))
        offset_m = np.hstack([position_m[:, :1] - STREETS_X_M, position_m[:, 1:] - STREETS_Y_M])
        return (np.abs(offset_m) <= STREET_HALF_WIDTH_M) @ (1 << np.arange(offset_m.shape[1]))


def site_of(settings: TrafficSettings) -> Site:
    if settings.source == "highway":
        angles = np.linspace(0, 2 * np.pi, 361)
        lanes = [
            list(zip(lane_m * np.cos(angles), lane_m * np.sin(angles), strict=True))
            for lane_m in radius_m(settings) + LANE_OFFSETS_M
        ]
        return Site(lanes, [], (0.0, 0.0), is_open=True)
    return _sumo_site(config_of(settings))


@functools.lru_cache(maxsize=4)
def _sumo_site(config: Path) -> Site:
    """Off the grid, the base station stands at the lanes' centre of mass."""
    network = load_network(config)
    lanes, lights_m = (
        [lane.shape for lane in network.lanes],
        [one.place_m for one in network.lights],
    )
    if config == GRID_CONFIG:
        return Site(lanes, network.buildings, CENTRE_M, lights_m, is_grid=True)
    centre = shapely.MultiLineString(lanes).centroid
    return Site(lanes, network.buildings, (centre.x, centre.y), lights_m)
