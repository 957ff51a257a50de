"""The freeway of TR 36.885 A.1.2: straight along x, with three lanes each way."""

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.grid import HIGHWAY_LANES_Y_M
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.synthetic.base import SyntheticTraffic


class Highway(SyntheticTraffic):
    """A vehicle that leaves at one end enters at the other."""

    def __init__(self, settings: TrafficSettings, seed: int) -> None:
        super().__init__(settings, seed, settings.highway_vehicles)
        lanes = len(HIGHWAY_LANES_Y_M)
        if settings.spacing == "tr37885":
            lane = self.vehicle % lanes
            along = self.tr37885_shares(lane, np.full(lanes, settings.highway_m))
        elif settings.spacing == "even":
            lane = self.vehicle % lanes
            along = self.vehicle / len(self.vehicle)
        else:
            lane = (self.uniform(1) * lanes).astype(np.int64)
            along = self.uniform(0)
        self._first_x_m = along * settings.highway_m
        self._y_m = np.take(HIGHWAY_LANES_Y_M, lane)

    def poses(self) -> tuple[Floats, Floats, Floats]:
        is_eastbound = self._y_m < 0
        driven_m = np.where(is_eastbound, 1, -1) * self.speed_mps * self.step * STEP_S
        x_m = (self._first_x_m + driven_m) % self.settings.highway_m
        return x_m, self._y_m.copy(), np.where(is_eastbound, 0, -np.pi)
