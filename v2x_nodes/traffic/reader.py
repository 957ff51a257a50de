"""Read the road's state from SUMO."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.arrays import Floats, carried_over, rows_of
from v2x_nodes.traffic.network import GIVE_WAY_STATES, Network
from v2x_nodes.traffic.roster import Roster
from v2x_nodes.traffic.state import Signals, Traffic
from v2x_nodes.traffic.sumo_process import Sumo

LOOK_AHEAD_M = 100.0
VISIBILITY_M = 5.0  # Nearer a give-way line than this, SUMO's drivers have seen that it is clear.
SMOOTHING_S = 0.2
FASTEST_MPS = 150.0  # Anything faster is a jump.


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

    def read(self, time_ms: int, offsets_m: dict[str, float]) -> Snapshot:
        """`offsets_m` are those of the vehicles that are off their lane's centre."""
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
        x_m, y_m = table(map(vehicle.getPosition, names), 2) - size_m[0] / 2 * heading

        signals = replace(Signals.calm(count), limit_mps=limit_mps, centre_line_m=centre_line_m)
        for name in offsets_m.keys() & rows.keys():
            signals.lane_offset_m[rows[name]] = offsets_m[name]
        self._find_stop_lines(signals, lanes, length_m - along_m)
        numbers = np.array([entry.number for entry in entries], np.int64)
        traffic = Traffic(
            0, numbers, names, x_m, y_m, yaw_rad, column(vehicle.getSpeed), np.zeros(count),
            size_m[0], size_m[1], size_m[2], np.zeros(count, np.int64), signals,
            self._read_lights(),
        )  # fmt: skip
        return Snapshot(time_ms, traffic, rows, lanes, along_m, length_m - along_m)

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


def add_rates(now: Traffic, last: Traffic, seconds: float) -> None:
    """Derive what changes between two states. A vehicle that drifts sideways points that way."""
    before, signals = rows_of(now.vehicle, last.vehicle), now.signals

    def rate(present: Floats, earlier: Floats) -> Floats:
        return np.where(before < 0, 0, present - carried_over(earlier, before, 0)) / seconds

    def smoothed(present: Floats, earlier: Floats) -> Floats:
        kept = math.exp(-seconds / SMOOTHING_S)
        return kept * carried_over(earlier, before, 0) + (1 - kept) * present

    sideways_mps = rate(signals.lane_offset_m, last.signals.lane_offset_m)
    turning = np.abs(signals.lane_offset_m) > 0
    drift_rad = (
        np.arctan2(sideways_mps, now.speed_mps)
        * turning
        * (np.abs(sideways_mps) <= 0.31 * now.speed_mps)
    )
    now.yaw_rad = wrapped(now.yaw_rad + drift_rad)
    now.accel_mps2 = rate(now.speed_mps, last.speed_mps)
    signals.trend_mps2 = smoothed(now.accel_mps2, last.signals.trend_mps2)
    turned_rad = wrapped(rate(now.yaw_rad, last.yaw_rad) * seconds)
    signals.yaw_rate_radps = smoothed(turned_rad / seconds, last.signals.yaw_rate_radps).clip(-1, 1)


def between(last: Snapshot, now: Snapshot, time_ms: int) -> Traffic:
    """Return the state at a time before `now`, for a SUMO whose steps do not end on ours."""
    if time_ms >= now.time_ms:
        return replace(now.traffic)
    old, new, span_ms = last.traffic, now.traffic, now.time_ms - last.time_ms
    after = rows_of(old.vehicle, new.vehicle)

    def change(name: str) -> Floats:
        return carried_over(getattr(new, name), after, np.nan) - getattr(old, name)

    # One that leaves or jumps before `now` stays where it was.
    smooth = np.hypot(change("x_m"), change("y_m")) <= FASTEST_MPS * span_ms / 1000
    share = (time_ms - last.time_ms) / span_ms
    changes = {name: change(name) for name in ("x_m", "y_m", "speed_mps")}
    changes["yaw_rad"] = wrapped(change("yaw_rad"))
    moved: dict[str, Any] = {
        name: getattr(old, name) + share * np.where(smooth, by, 0) for name, by in changes.items()
    }
    moved["yaw_rad"] = wrapped(moved["yaw_rad"])
    return replace(old, **moved)
