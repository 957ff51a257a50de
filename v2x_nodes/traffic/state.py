"""What traffic gives and takes in each step. The files in v2x_msgs/msg document the fields."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Complexes, Floats, Floats2D, Ints, Table

CAR_SIZE_M = (5.0, 2.0, 1.6)  # Length, width and height


class Pose(NamedTuple):
    """Of the footprint's centre, in the frame `map`."""

    x_m: float
    y_m: float
    yaw_rad: float
    speed_mps: float


@dataclass
class DriverEvent:
    asked_s: float
    vehicle: str
    behaviour: str
    duration_s: float
    severity: float
    source: str
    outcome: str


@dataclass
class Collision:
    first: int  # Who ran into the second
    second: int
    impact_mps: float


@dataclass
class Signals(Table):
    trend_mps2: Floats
    yaw_rate_radps: Floats
    lane_offset_m: Floats
    elevation_m: Floats
    centre_line_m: Floats
    limit_mps: Floats
    stop_m: Floats
    at_signal: Bools
    evading: Bools

    @classmethod
    def calm(cls, count: int) -> "Signals":
        return cls(*np.zeros((4, count)), *np.full((3, count), np.inf), *np.zeros((2, count), bool))


@dataclass
class Encounters(Table):
    watched: Ints
    other: Ints
    ttc_s: Floats
    threat: Bools


@dataclass
class Traffic:
    step: int
    vehicle: Ints  # Ascending
    name: list[str]
    x_m: Floats
    y_m: Floats
    yaw_rad: Floats
    speed_mps: Floats
    accel_mps2: Floats
    length_m: Floats
    width_m: Floats
    height_m: Floats
    behaviours: Ints
    signals: Signals
    lights: str = ""
    encounters: Encounters = field(default_factory=Encounters.empty)
    events: list[DriverEvent] = field(default_factory=list)
    collisions: list[Collision] = field(default_factory=list)

    @property
    def position_m(self) -> Floats2D:
        """Shape (vehicles, 2)."""
        return np.column_stack([self.x_m, self.y_m])

    @property
    def place_m(self) -> Complexes:
        """The positions as x + iy."""
        return self.x_m + 1j * self.y_m

    def pose(self, row: int) -> Pose:
        return Pose(self.x_m[row], self.y_m[row], self.yaw_rad[row], self.speed_mps[row])

    def closing_mps(self, rows: Ints | list[int]) -> float:
        """Return the size of the difference between two vehicles' velocities."""
        first, second = self.speed_mps[rows] * np.exp(1j * self.yaw_rad[rows])
        return float(abs(first - second))

    def take(self, rows: Ints) -> "Traffic":
        """Return the traffic with only these rows, which ascend."""
        return self if len(rows) == len(self.vehicle) else self.copy_of(rows)

    def copy_of(self, rows: Ints) -> "Traffic":
        """The same, in columns of its own."""
        columns: dict[str, Any] = {
            key: value[rows] for key, value in vars(self).items() if type(value) is np.ndarray
        }
        names = [self.name[row] for row in rows.tolist()]
        return replace(self, name=names, signals=self.signals.take(rows), **columns)


@dataclass
class Warnings(Table):
    vehicle: Ints
    other: Ints
    kind: Ints
    ttc_s: Floats


@dataclass
class DriverCommands:
    step: int
    vehicle: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    accel_mps2: Floats = field(default_factory=lambda: np.empty(0))
    warnings: Warnings = field(default_factory=Warnings.empty)


def vehicle_name(number: int) -> str:
    return f"veh{number}"
