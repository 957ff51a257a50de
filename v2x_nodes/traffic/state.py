"""What traffic gives and takes in each step. The files in v2x_msgs/msg document the fields."""

from dataclasses import dataclass, field

import numpy as np

from v2x_nodes.arrays import Floats, Floats2D, Ints


@dataclass
class DriverEvent:
    vehicle: str
    behaviour: str
    duration_s: float
    source: str
    outcome: str


@dataclass
class Collision:
    first: str
    second: str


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
    events: list[DriverEvent] = field(default_factory=list)
    collisions: list[Collision] = field(default_factory=list)

    @property
    def position_m(self) -> Floats2D:
        """Shape (vehicles, 2)."""
        return np.column_stack([self.x_m, self.y_m])


@dataclass
class DriverCommands:
    step: int
    vehicle: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    accel_mps2: Floats = field(default_factory=lambda: np.empty(0))


def vehicle_name(number: int) -> str:
    return f"veh{number}"
