"""The vehicle drop and movement on the urban grid of TR 36.885 A.1.2, in place of SUMO.

Vehicles know no signals. Where the grid wraps around, its last streets are its first.
"""

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.grid import EXTENT_M, LANE_WIDTH_M, STREETS_X_M, STREETS_Y_M
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.synthetic.base import SyntheticTraffic

_STREETS_M = (np.array(STREETS_X_M), np.array(STREETS_Y_M))
_EXTENT_M = np.array(EXTENT_M)
_HEADINGS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])  # Each a left turn from the one before


def _streets_a_side(settings: TrafficSettings) -> int:
    return len(STREETS_X_M) - settings.wraps


def _tr37885_lanes(settings: TrafficSettings) -> tuple[Ints, Floats]:
    """Return each vehicle's lane, and each lane's length. Those along x come first."""
    lane_m = np.repeat(_EXTENT_M, 4 * _streets_a_side(settings))
    counts = np.round(lane_m / settings.tr37885_spacing_m).astype(np.int64)
    return np.repeat(np.arange(len(lane_m)), counts), lane_m


def dropped_vehicles(settings: TrafficSettings) -> int:
    return len(_tr37885_lanes(settings)[0]) if settings.spacing == "tr37885" else settings.vehicles


class DroppedTraffic(SyntheticTraffic):
    """A vehicle is a point on a street's centre line, a heading, and a lane to the right."""

    def __init__(self, settings: TrafficSettings, seed: int) -> None:
        super().__init__(settings, seed, dropped_vehicles(settings))
        streets = _streets_a_side(settings)
        if settings.spacing == "tr37885":
            lane, lane_m = _tr37885_lanes(settings)
            along = self.tr37885_shares(lane, lane_m)
            axis, street, way, side = np.unravel_index(lane, (2, streets, 2, 2))
            northward, is_reversed, is_outer = axis == 1, way == 1, side == 1
        else:
            northward = self.uniform(0) >= _EXTENT_M[0] / _EXTENT_M.sum()
            street = (self.uniform(1) * streets).astype(np.int64)
            along = self.uniform(2)
            is_reversed = self.uniform(3) < 0.5
            is_outer = self.uniform(4) >= 0.5
        self._centre_m = np.column_stack(
            [
                np.where(northward, _STREETS_M[0][street], along * _EXTENT_M[0]),
                np.where(northward, along * _EXTENT_M[1], _STREETS_M[1][street]),
            ]
        )
        self._heading = np.where(northward, 1, 0) + np.where(is_reversed, 2, 0)
        self._offset_m = LANE_WIDTH_M * np.where(is_outer, 1.5, 0.5)

    def poses(self) -> tuple[Floats, Floats, Floats]:
        if self.step:
            self._move(self.speed_mps[:, None] * STEP_S)
        right = _HEADINGS[(self._heading - 1) % 4]
        x_m, y_m = (self._centre_m + right * self._offset_m[:, None]).T.copy()
        return x_m, y_m, ((self._heading + 2) % 4 - 2) * np.pi / 2

    def _move(self, distance_m: Floats) -> None:
        before_m = self._centre_m
        direction = _HEADINGS[self._heading]
        self._centre_m = before_m + distance_m * direction
        for axis, streets_m in enumerate(_STREETS_M):
            ahead_m = (streets_m - before_m[:, axis, None]) * direction[:, axis, None]
            for row, street in np.argwhere((ahead_m > 0) & (ahead_m <= distance_m)):
                junction_m = before_m[row].copy()
                junction_m[axis] = streets_m[street]
                self._turn(row, junction_m, distance_m[row, 0] - ahead_m[row, street])
        if self.settings.wraps:
            self._centre_m %= _EXTENT_M

    def _turn(self, row: int, junction_m: np.ndarray, rest_m: float) -> None:
        """Draw a turn by `traffic.turns`, among those that stay on the map."""
        turns = self.settings.turns
        headings = (self._heading[row] + np.array([0, 1, -1])) % 4
        beyond_m = junction_m + _HEADINGS[headings]
        stays = ((beyond_m >= 0) & (beyond_m <= _EXTENT_M)).all(axis=1) | self.settings.wraps
        shares = np.array([turns.straight, turns.left, turns.right]) + 1e-9
        cumulative = np.cumsum(np.where(stays, shares, 0))
        draw = draws.uniform(draws.key_of(self.seed, Stream.TRIP, self.step), row)
        self._heading[row] = headings[np.searchsorted(cumulative, draw * cumulative[-1])]
        self._centre_m[row] = junction_m + rest_m * _HEADINGS[self._heading[row]]
