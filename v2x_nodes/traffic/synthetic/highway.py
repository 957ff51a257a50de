"""The freeway of TR 36.885 A.1.2, bent into a ring so that no vehicle is at an end.

Vehicles are dropped at random, keep one speed and pass through each other.
"""

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.synthetic.drop import SyntheticTraffic

LANE_OFFSETS_M = np.array([-10.0, -6, -2, 2, 6, 10])  # Outwards from the centre line


def radius_m(settings: TrafficSettings) -> float:
    return 1000 * settings.vehicles / settings.density_per_km / (2 * np.pi)


class Highway(SyntheticTraffic):
    """Traffic in the outer three lanes drives anticlockwise, and that in the inner clockwise."""

    def __init__(self, settings: TrafficSettings, seed: int) -> None:
        super().__init__(settings, seed)
        along, lane = (
            draws.uniform(draws.key_of(seed, Stream.DROP, purpose), self.vehicle)
            for purpose in range(2)
        )
        offset_m = LANE_OFFSETS_M[(lane * len(LANE_OFFSETS_M)).astype(int)]
        self._radius_m = radius_m(settings) + offset_m
        self._direction = np.sign(offset_m)
        self._first_rad = 2 * np.pi * along

    def poses(self, speed_mps: float) -> tuple[Floats, Floats, Floats]:
        angle = self._first_rad + self._direction * speed_mps * self.step * STEP_S / self._radius_m
        yaw_rad = (angle + self._direction * np.pi / 2 + np.pi) % (2 * np.pi) - np.pi
        return self._radius_m * np.cos(angle), self._radius_m * np.sin(angle), yaw_rad
