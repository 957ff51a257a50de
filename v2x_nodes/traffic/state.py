"""What traffic gives and takes in each step. The files in v2x_msgs/msg document the fields."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from v2x_nodes.arrays import Bools, Floats, Floats2D, Ints, Table

CAR_SIZE_M = (5.0, 2.0, 1.6)  # Length, width and height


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
    first: int
    second: int
    impact_mps: float


@dataclass
class Signals(Table):
    trend_mps2: Floats
    yaw_rate_radps: Floats
    lane_offset_m: Floats
    centre_line_m: Floats
    limit_mps: Floats
    stop_m: Floats
    at_signal: Bools
    evading: Bools

    @classmethod
    def calm(cls, count: int) -> "Signals":
        return cls(*np.zeros((3, count)), *np.full((3, count), np.inf), *np.zeros((2, count), bool))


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

    def closing_mps(self, rows: Ints | list[int]) -> float:
        """Return the size of the difference between two vehicles' velocities."""
        first, second = self.speed_mps[rows] * np.exp(1j * self.yaw_rad[rows])
        return float(abs(first - second))

    def take(self, rows: Ints) -> "Traffic":
        """Return the traffic with only these rows, which ascend."""
        if len(rows) == len(self.vehicle):
            return self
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
