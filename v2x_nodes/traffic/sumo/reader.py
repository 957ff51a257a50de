"""Read the road's state from SUMO."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.traffic.maps.network import GIVE_WAY_STATES, Network
from v2x_nodes.traffic.state import Signals, Traffic
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.roster import Roster

LOOK_AHEAD_M = 100.0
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
    time_ms: int
    traffic: Traffic
    rows: dict[str, int]
    lane: list[str]
    along_m: Floats
    left_m: Floats  # Of the lane
    parked: set[str]  # Those in no lane


class _Lanes(dict[str, _LaneFacts]):
    def __init__(self, sumo: Sumo, network: Network) -> None:
        super().__init__({"": _LaneFacts(math.inf, math.inf, math.inf)})  # Parked, or off the road
        self._lane, self._network = sumo.lane, network

    def __missing__(self, name: str) -> _LaneFacts:
        inside, across = name.startswith(":"), self._network.across(name)
        self[name] = _LaneFacts(
            math.inf if inside else self._lane.getLength(name),
            math.inf if inside else self._lane.getMaxSpeed(name),
            across.centre_line_m if across else math.inf,
        )
        return self[name]


class Reader:
    def __init__(self, sumo: Sumo, network: Network, roster: Roster) -> None:
        self._sumo, self._roster, self._lanes = sumo, roster, _Lanes(sumo, network)
        self._lights = network.lights
        self._signals = {light.signal for light in self._lights}

    def read(self, time_ms: int) -> Snapshot:
        vehicle, names = self._sumo.vehicle, self._roster.call()
        rows, count = {name: row for row, name in enumerate(names)}, len(names)
        entries = [self._roster.entries[name] for name in names]

        def table(values: Iterable[Iterable[float]], width: int) -> Floats:
            return np.fromiter(chain.from_iterable(values), float).reshape(count, width).T.copy()

        def column(getter: Callable[[str], float]) -> Floats:
            return np.fromiter(map(getter, names), float, count)

        lanes, along_m = list(map(vehicle.getLaneID, names)), column(vehicle.getLanePosition)
        length_m, limit_mps, centre_line_m = table(map(self._lanes.__getitem__, lanes), 3)
        size_m = table([entry.size_m for entry in entries], 3)
        # SUMO gives the front bumper, and degrees clockwise from north.
        yaw_rad = wrapped(np.radians(90 - column(vehicle.getAngle)))
        heading = np.array([np.cos(yaw_rad), np.sin(yaw_rad)])
        front_m = table(map(vehicle.getPosition3D, names), 3)
        x_m, y_m = front_m[:2] - size_m[0] / 2 * heading

        signals = replace(Signals.calm(count), limit_mps=limit_mps, centre_line_m=centre_line_m)
        signals.elevation_m = front_m[2]
        self._find_stop_lines(signals, lanes, length_m - along_m)
        numbers = np.array([entry.number for entry in entries], np.int64)
        traffic = Traffic(
            0, numbers, names, x_m, y_m, yaw_rad, column(vehicle.getSpeed), np.zeros(count),
            size_m[0], size_m[1], size_m[2], np.zeros(count, np.int64), signals,
            self._read_lights(),
        )  # fmt: skip
        parked = {name for name, lane in zip(names, lanes, strict=True) if not lane}
        return Snapshot(time_ms, traffic, rows, lanes, along_m, length_m - along_m, parked)

    def _read_lights(self) -> str:
        states = {
            name: self._sumo.trafficlight.getRedYellowGreenState(name) for name in self._signals
        }
        return "".join([states[light.signal][light.link] for light in self._lights]).lower()

    def _find_stop_lines(self, signals: Signals, lanes: list[str], left_m: Floats) -> None:
        """A lane's end is a stop line when every way on from it is red, or must give way."""
        states: dict[str, set[str]] = {}
        for row in np.flatnonzero(left_m < LOOK_AHEAD_M).tolist():
            if (lane := lanes[row]) not in states:
                states[lane] = {link[5] for link in self._sumo.lane.getLinks(lane)}
            if states[lane] == {"r"}:
                signals.stop_m[row], signals.at_signal[row] = left_m[row], True
            elif states[lane] and states[lane] <= {*GIVE_WAY_STATES} and left_m[row] > VISIBILITY_M:
                signals.stop_m[row] = left_m[row]


def add_rates(now: Traffic, last: Traffic) -> None:
    """Derive what has changed since the step before."""
    before, signals = rows_of(now.vehicle, last.vehicle), now.signals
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
    """Return the vehicles that turned or changed lane, so that `between` only guesses their way."""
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
    traffic, after = old.copy_of(np.flatnonzero(after >= 0)), after[after >= 0]
    share = (time_ms - last.time_ms) / (now.time_ms - last.time_ms)
    traffic.x_m += share * (new.x_m[after] - traffic.x_m)
    traffic.y_m += share * (new.y_m[after] - traffic.y_m)
    traffic.speed_mps += share * (new.speed_mps[after] - traffic.speed_mps)
    turn_rad = wrapped(new.yaw_rad[after] - traffic.yaw_rad)
    traffic.yaw_rad = wrapped(traffic.yaw_rad + share * turn_rad)
    return traffic
