"""What traffic gives and takes in each step. The files in v2x_msgs/msg document the fields."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Complexes, Floats, Floats2D, Ints, Table

CAR_SIZE_M = (5.0, 2.0, 1.6)  # Length, width and height


class Pose(NamedTuple):
    """The pose and speed of a vehicle's centre, in the frame `map`."""

    x_m: float
    y_m: float
    yaw_rad: float
    speed_mps: float


@dataclass
class DriverEvent:
    """A risky behaviour that was asked for, and what came of it."""

    asked_s: float
    vehicle: str
    behaviour: str
    duration_s: float
    severity: float
    source: str
    outcome: str


@dataclass
class Collision:
    first: int  # The number of the vehicle that ran into the second
    second: int
    impact_mps: float  # Their relative speed


@dataclass
class Signals(Table):
    """What each vehicle senses of itself and its lane. Infinity stands for none."""

    trend_mps2: Floats  # The smoothed acceleration
    yaw_rate_radps: Floats
    lane_offset_m: Floats  # To the left of the lane's centre, apart from a lane change
    elevation_m: Floats
    centre_line_m: Floats  # The offset at which the oncoming half of the street begins
    limit_mps: Floats
    stop_m: Floats  # From the front to a line at which it must stop or give way
    at_signal: Bools  # That line is a red signal's.
    evading: Bools  # The driver is braking for a threat.

    @classmethod
    def calm(cls, count: int) -> "Signals":
        """Return the signals of steady driving on an open road."""
        return cls(
            trend_mps2=np.zeros(count),
            yaw_rate_radps=np.zeros(count),
            lane_offset_m=np.zeros(count),
            elevation_m=np.zeros(count),
            centre_line_m=np.full(count, np.inf),
            limit_mps=np.full(count, np.inf),
            stop_m=np.full(count, np.inf),
            at_signal=np.zeros(count, bool),
            evading=np.zeros(count, bool),
        )


@dataclass
class Encounters(Table):
    """Pairs of vehicles that are close, or on course to touch."""

    watched: Ints  # A risky driver or an ego
    other: Ints
    ttc_s: Floats  # If both kept their speed and heading
    threat: Bools  # As a driver would judge it, from their turning and braking


@dataclass
class SignalGroups:
    """Those of each roadside unit that sends a SPATEM, with one entry per unit and group."""

    station: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    state: str = ""  # SUMO's letters
    earliest_change_s: Floats = field(default_factory=lambda: np.empty(0))  # Infinity if unknown
    latest_change_s: Floats = field(default_factory=lambda: np.empty(0))


@dataclass
class Traffic:
    """The road in one step. Each array has one row per vehicle, and positions are of centres."""

    step: int
    vehicle: Ints  # Their numbers, ascending
    name: list[str]
    x_m: Floats
    y_m: Floats
    yaw_rad: Floats
    speed_mps: Floats
    accel_mps2: Floats
    length_m: Floats
    width_m: Floats
    height_m: Floats
    behaviours: Ints  # One bit per risky behaviour
    signals: Signals
    lights: str = ""  # One of SUMO's signal letters for each of `Site.lights_m`
    encounters: Encounters = field(default_factory=Encounters.empty)
    events: list[DriverEvent] = field(default_factory=list)
    collisions: list[Collision] = field(default_factory=list)
    signal_groups: SignalGroups = field(default_factory=SignalGroups)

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
        """Like `take`, but the arrays are always copies."""
        columns: dict[str, Any] = {
            key: value[rows] for key, value in vars(self).items() if type(value) is np.ndarray
        }
        names = [self.name[row] for row in rows.tolist()]
        return replace(self, name=names, signals=self.signals.take(rows), **columns)


@dataclass
class Warnings(Table):
    """The collision warnings that sound in one step."""

    vehicle: Ints  # Whose driver is warned
    other: Ints
    kind: Ints  # An index of `conflict.KINDS`
    ttc_s: Floats


@dataclass
class DriverCommands:
    """The acceleration that warned drivers apply in the next step. It is negative to brake."""

    step: int
    vehicle: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    accel_mps2: Floats = field(default_factory=lambda: np.empty(0))
    warnings: Warnings = field(default_factory=Warnings.empty)


def vehicle_name(number: int) -> str:
    return f"veh{number}"
