"""The place where a scenario happens, as the radio and the pictures need it."""

import functools
from dataclasses import dataclass

import numpy as np

from v2x_nodes.arrays import Floats2D, Ints
from v2x_nodes.scenario.grid import CENTRE_M, STREET_HALF_WIDTH_M, STREETS_X_M, STREETS_Y_M
from v2x_nodes.scenario.settings import TrafficSettings
from v2x_nodes.traffic.highway import LANE_OFFSETS_M, radius_m
from v2x_nodes.traffic.network import Polyline, load_network
from v2x_nodes.traffic.sight import Walls, walls_of


@dataclass(frozen=True)
class Site:
    lanes: list[Polyline]
    buildings: list[Polyline]
    base_station_m: tuple[float, float]
    is_grid: bool = False

    @functools.cached_property
    def walls(self) -> Walls:
        return walls_of(self.buildings)

    def streets_at(self, position_m: Floats2D) -> Ints:
        """Return bits for each point. Two points that share one are sure to see each other."""
        if not self.is_grid:
            return np.full(len(position_m), int(not self.buildings))
        offset_m = np.hstack([position_m[:, :1] - STREETS_X_M, position_m[:, 1:] - STREETS_Y_M])
        return (np.abs(offset_m) <= STREET_HALF_WIDTH_M) @ (1 << np.arange(offset_m.shape[1]))


def site_of(settings: TrafficSettings) -> Site:
    return _ring(radius_m(settings)) if settings.source == "highway" else _grid()


@functools.cache
def _grid() -> Site:
    network = load_network()
    return Site([lane.shape for lane in network.lanes], network.buildings, CENTRE_M, is_grid=True)


def _ring(radius_m: float) -> Site:
    angles = np.linspace(0, 2 * np.pi, 361)
    lanes = [
        list(zip(lane_m * np.cos(angles), lane_m * np.sin(angles), strict=True))
        for lane_m in radius_m + LANE_OFFSETS_M
    ]
    return Site(lanes, [], (0.0, 0.0))
