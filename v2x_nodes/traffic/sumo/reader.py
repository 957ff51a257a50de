"""Read the road's state from SUMO."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.traffic.maps.network import GIVE_WAY_STATES, Network
from v2x_nodes.traffic.state import Signals, Traffic
from v2x_nodes.traffic.sumo.process import LINK_STATE, Sumo
from v2x_nodes.traffic.sumo.roster import Roster
from v2x_nodes.traffic.sumo.signal_groups import SignalGroupReader

STOP_LINE_RANGE_M = 100.0
VISIBILITY_M = 5.0  # Nearer a give-way line than this, SUMO's drivers have seen that it is clear.
SMOOTHING_S = 0.2
STRAIGHT_M = 0.3


def wrapped(angle_rad: Floats) -> Floats:
    return (angle_rad + np.pi) % (2 * np.pi) - np.pi


class _LaneFacts(NamedTuple):
    length_m: float
    limit_mps: float
    centre_line_m: float


@dataclass
class Snapshot:
    """The state of the road after one of SUMO's steps."""

    time_ms: int
    traffic: Traffic
    rows: dict[str, int]  # By name
    lane: list[str]
    along_m: Floats  # From the start of the lane
    remaining_m: Floats  # To its end; infinity inside a junction
    parked: set[str]  # Those in no lane


class _Lanes(dict[str, _LaneFacts]):
    def __init__(self, sumo: Sumo, network: Network) -> None:
        super().__init__({"": _LaneFacts(math.inf, math.inf, math.inf)})  # Parked, or off the road
        self._lane = sumo.lane
        self._network = network

    def __missing__(self, name: str) -> _LaneFacts:
        inside = name.startswith(":")
        oncoming = self._network.oncoming_lanes(name)
        self[name] = _LaneFacts(
            math.inf if inside else self._lane.getLength(name),
            math.inf if inside else self._lane.getMaxSpeed(name),
            oncoming.centre_line_m if oncoming else math.inf,
        )
        return self[name]


class Reader:
    """Takes snapshots of SUMO."""

    def __init__(
        self, sumo: Sumo, network: Network, roster: Roster, signal_groups: SignalGroupReader
    ) -> None:
        self._sumo = sumo
        self._signal_groups = signal_groups
        self._roster = roster
        self._lanes = _Lanes(sumo, network)
        self._lights = network.lights
        self._signal_ids = {light.signal for light in self._lights}

    def read(self, time_ms: int) -> Snapshot:
        vehicle = self._sumo.vehicle
        names = self._roster.update()
        rows = {name: row for row, name in enumerate(names)}
        count = len(names)
        entries = [self._roster.entries[name] for name in names]

        def table(values: Iterable[Iterable[float]], width: int) -> Floats:
            return np.fromiter(chain.from_iterable(values), float).reshape(count, width).T.copy()

        def column(getter: Callable[[str], float]) -> Floats:
            return np.fromiter(map(getter, names), float, count)

        lanes = list(map(vehicle.getLaneID, names))
        along_m = column(vehicle.getLanePosition)
        lane_length_m, limit_mps, centre_line_m = table(map(self._lanes.__getitem__, lanes), 3)
        remaining_m = lane_length_m - along_m
        length_m, width_m, height_m = table([entry.size_m for entry in entries], 3)
        # SUMO gives the front bumper, and degrees clockwise from north.
        yaw_rad = wrapped(np.radians(90 - column(vehicle.getAngle)))
        front_x_m, front_y_m, elevation_m = table(map(vehicle.getPosition3D, names), 3)

        signals = Signals.calm(count)
        signals.limit_mps = limit_mps
        signals.centre_line_m = centre_line_m
        signals.elevation_m = elevation_m
        self._find_stop_lines(signals, lanes, remaining_m)
        traffic = Traffic(
            step=0,
            vehicle=np.array([entry.number for entry in entries], np.int64),
            name=names,
            x_m=front_x_m - length_m / 2 * np.cos(yaw_rad),
            y_m=front_y_m - length_m / 2 * np.sin(yaw_rad),
            yaw_rad=yaw_rad,
            speed_mps=column(vehicle.getSpeed),
            accel_mps2=np.zeros(count),
            length_m=length_m,
            width_m=width_m,
            height_m=height_m,
            behaviours=np.zeros(count, np.int64),
            signals=signals,
            lights=self._read_lights(),
            signal_groups=self._signal_groups.read(time_ms),
        )
        parked = {name for name, lane in zip(names, lanes, strict=True) if not lane}
        return Snapshot(time_ms, traffic, rows, lanes, along_m, remaining_m, parked)

    def _read_lights(self) -> str:
        states = {
            name: self._sumo.trafficlight.getRedYellowGreenState(name) for name in self._signal_ids
        }
        return "".join([states[light.signal][light.link] for light in self._lights]).lower()

    def _find_stop_lines(self, signals: Signals, lanes: list[str], remaining_m: Floats) -> None:
        """A lane's end is a stop line when every way on from it is red, or must give way."""
        states: dict[str, set[str]] = {}
        for row in np.flatnonzero(remaining_m < STOP_LINE_RANGE_M).tolist():
            if (lane := lanes[row]) not in states:
                states[lane] = {link[LINK_STATE] for link in self._sumo.lane.getLinks(lane)}
            if states[lane] == {"r"}:
                signals.stop_m[row] = remaining_m[row]
                signals.at_signal[row] = True
            elif (
                states[lane]
                and states[lane] <= {*GIVE_WAY_STATES}
                and remaining_m[row] > VISIBILITY_M
            ):
                signals.stop_m[row] = remaining_m[row]


def add_rates(now: Traffic, last: Traffic) -> None:
    """Fill in the acceleration and the smoothed rates, from the change since the last step."""
    before = rows_of(now.vehicle, last.vehicle)
    signals = now.signals
    kept = math.exp(-STEP_S / SMOOTHING_S)

    def change(present: Floats, earlier: Floats) -> Floats:
        return np.where(before < 0, 0, present - carried_over(earlier, before, 0))

    def smoothed(present: Floats, earlier: Floats) -> Floats:
        return kept * carried_over(earlier, before, 0) + (1 - kept) * present

    now.accel_mps2 = change(now.speed_mps, last.speed_mps) / STEP_S
    signals.trend_mps2 = smoothed(now.accel_mps2, last.signals.trend_mps2)
    yaw_rate_radps = wrapped(change(now.yaw_rad, last.yaw_rad)) / STEP_S
    signals.yaw_rate_radps = smoothed(yaw_rate_radps, last.signals.yaw_rate_radps).clip(-1, 1)


def off_straight(last: Snapshot, now: Snapshot) -> Ints:
    """Return the vehicles that turned or changed lane, whose path `between` can only guess."""
    old, new = last.traffic, now.traffic
    after = rows_of(old.vehicle, new.vehicle)
    old, new = old.take(np.flatnonzero(after >= 0)), new.take(after[after >= 0])
    aside_m = ((new.place_m - old.place_m) * np.exp(-1j * old.yaw_rad)).imag
    swing_m = wrapped(new.yaw_rad - old.yaw_rad) * old.length_m / 2
    return old.vehicle[np.abs(aside_m) + np.abs(swing_m) > STRAIGHT_M]


def between(last: Snapshot, now: Snapshot, time_ms: int) -> Traffic:
    """Return a copy of the state at a time up to `now`, whose step need not end on one of ours."""
    old, new = last.traffic, now.traffic
    if time_ms >= now.time_ms:
        return new.copy_of(np.arange(len(new.vehicle)))
    after = rows_of(old.vehicle, new.vehicle)
    traffic = old.copy_of(np.flatnonzero(after >= 0))
    after = after[after >= 0]
    share = (time_ms - last.time_ms) / (now.time_ms - last.time_ms)
    traffic.x_m += share * (new.x_m[after] - traffic.x_m)
    traffic.y_m += share * (new.y_m[after] - traffic.y_m)
    traffic.speed_mps += share * (new.speed_mps[after] - traffic.speed_mps)
    turn_rad = wrapped(new.yaw_rad[after] - traffic.yaw_rad)
    traffic.yaw_rad = wrapped(traffic.yaw_rad + share * turn_rad)
    return traffic
