"""A U-turn in mid-street. SUMO has none, so the vehicle is moved along a half circle."""

import math

from v2x_nodes.traffic.network import Across
from v2x_nodes.traffic.sumo_process import Sumo

ANYWHERE, ON_ANY_LANE = 2, 0  # moveToXY's keepRoute


class UTurn:
    def __init__(self, sumo: Sumo, name: str, across: Across, speed_mps: float) -> None:
        self._sumo, self._name, self._speed_mps, self.edge = sumo, name, speed_mps, across.edge
        self._radius_m, self._turned_rad = across.far_lane_m / 2, 0.0
        self._yaw_rad = math.radians(90 - sumo.vehicle.getAngle(name))
        x_m, y_m = sumo.vehicle.getPosition(name)
        self._centre_m = (
            x_m - self._radius_m * math.sin(self._yaw_rad),
            y_m + self._radius_m * math.cos(self._yaw_rad),
        )
        self.destination = sumo.vehicle.getRoute(name)[-1]

    @property
    def done(self) -> bool:
        return self._turned_rad == math.pi

    @property
    def offset_m(self) -> float:
        return self._radius_m * (1 - math.cos(self._turned_rad))

    def move(self, for_s: float) -> None:
        self._turned_rad = min(self._turned_rad + self._speed_mps * for_s / self._radius_m, math.pi)
        yaw_rad = self._yaw_rad + self._turned_rad
        self._sumo.vehicle.moveToXY(
            self._name,
            self.edge if self.done else "",
            0 if self.done else -1,
            self._centre_m[0] + self._radius_m * math.sin(yaw_rad),
            self._centre_m[1] - self._radius_m * math.cos(yaw_rad),
            (90 - math.degrees(yaw_rad)) % 360,
            ON_ANY_LANE if self.done else ANYWHERE,
        )
