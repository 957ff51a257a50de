"""The vehicle drop and movement of TR 36.885 A.1.2, in place of SUMO.

Vehicles keep one speed, pass through each other and know no signals.
"""

from abc import ABC, abstractmethod

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.grid import LANE_WIDTH_M, STREETS_X_M, STREETS_Y_M
from v2x_nodes.scenario.traffic import Event, TrafficSettings
from v2x_nodes.traffic.state import CAR_SIZE_M, DriverCommands, Signals, Traffic, vehicle_name

_STREETS_M = (np.array(STREETS_X_M), np.array(STREETS_Y_M))
_EXTENT_M = np.array([STREETS_X_M[-1], STREETS_Y_M[-1]])
_HEADINGS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])  # Each a left turn from the one before


class SyntheticTraffic(ABC):
    """Traffic without drivers.

    Args:
        settings: They give the number of vehicles and their speed.
        seed: The episode's seed, which decides the drop.
    """

    def __init__(self, settings: TrafficSettings, seed: int) -> None:
        self.settings = settings
        self.seed = seed
        self.step = -1
        self.vehicle = np.arange(settings.vehicles)
        self._names = [vehicle_name(number) for number in range(settings.vehicles)]

    @abstractmethod
    def poses(self, speed_mps: float) -> tuple[Floats, Floats, Floats]:
        """Move on to the present step, and return x, y and yaw."""

    def inject(self, event: Event) -> Event:
        raise BadInput(f"traffic.source: {self.settings.source} has no drivers")

    def advance(self, commands: DriverCommands) -> Traffic:
        self.step += 1
        speed_mps = self.settings.speed_kmh / 3.6
        x_m, y_m, yaw_rad = self.poses(speed_mps)
        length_m, width_m, height_m = CAR_SIZE_M
        count = len(self.vehicle)
        return Traffic(
            step=self.step,
            vehicle=self.vehicle,
            name=self._names,
            x_m=x_m,
            y_m=y_m,
            yaw_rad=yaw_rad,
            speed_mps=np.full(count, speed_mps),
            accel_mps2=np.zeros(count),
            length_m=np.full(count, length_m),
            width_m=np.full(count, width_m),
            height_m=np.full(count, height_m),
            behaviours=np.zeros(count, np.int64),
            signals=Signals.calm(count),
        )


class DroppedTraffic(SyntheticTraffic):
    """A vehicle is a point on a street's centre line, a heading, and a lane to the right."""

    def __init__(self, settings: TrafficSettings, seed: int) -> None:
        super().__init__(settings, seed)
        axis, street, along, direction, lane = (
            draws.uniform(draws.key_of(seed, Stream.DROP, purpose), self.vehicle)
            for purpose in range(5)
        )
        lengths_m = _EXTENT_M * [len(STREETS_Y_M), len(STREETS_X_M)]
        northward = axis >= lengths_m[0] / lengths_m.sum()
        x_m, y_m = (streets[(street * len(streets)).astype(int)] for streets in _STREETS_M)
        self._centre_m = np.column_stack(
            [
                np.where(northward, x_m, along * _EXTENT_M[0]),
                np.where(northward, along * _EXTENT_M[1], y_m),
            ]
        )
        self._heading = np.where(northward, 1, 0) + np.where(direction < 0.5, 2, 0)
        self._offset_m = LANE_WIDTH_M * np.where(lane < 0.5, 0.5, 1.5)

    def poses(self, speed_mps: float) -> tuple[Floats, Floats, Floats]:
        if self.step:
            self._move(speed_mps * STEP_S)
        right = _HEADINGS[(self._heading - 1) % 4]
        x_m, y_m = (self._centre_m + right * self._offset_m[:, None]).T.copy()
        return x_m, y_m, ((self._heading + 2) % 4 - 2) * np.pi / 2

    def _move(self, distance_m: float) -> None:
        before_m = self._centre_m
        direction = _HEADINGS[self._heading]
        self._centre_m = before_m + distance_m * direction
        for axis, streets_m in enumerate(_STREETS_M):
            ahead_m = (streets_m - before_m[:, axis, None]) * direction[:, axis, None]
            for row, street in np.argwhere((ahead_m > 0) & (ahead_m <= distance_m)):
                junction_m = before_m[row].copy()
                junction_m[axis] = streets_m[street]
                self._turn(row, junction_m, distance_m - ahead_m[row, street])

    def _turn(self, row: int, junction_m: np.ndarray, rest_m: float) -> None:
        """Draw a turn by `traffic.turns`, among those that stay on the map."""
        turns = self.settings.turns
        headings = (self._heading[row] + np.array([0, 1, -1])) % 4
        beyond_m = junction_m + _HEADINGS[headings]
        stays = ((beyond_m >= 0) & (beyond_m <= _EXTENT_M)).all(axis=1)
        shares = np.array([turns.straight, turns.left, turns.right]) + 1e-9
        cumulative = np.cumsum(np.where(stays, shares, 0))
        draw = draws.uniform(draws.key_of(self.seed, Stream.TRIP, self.step), row)
        self._heading[row] = headings[np.searchsorted(cumulative, draw * cumulative[-1])]
        self._centre_m[row] = junction_m + rest_m * _HEADINGS[self._heading[row]]
