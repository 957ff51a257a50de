"""The path that each vehicle will take, and how fast a car can take its bends.

SUMO slows for a turn only if the network gives it a speed limit, and a speeding or distracted
driver not even then.
"""

import functools
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Complexes, Floats, Ints
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.reader import Snapshot

LATERAL_MPS2 = 8.0
YAW_RATE_RADPS = 1.15
BEND_BRAKING_MPS2 = 3.0
SLOWEST_MPS = 1.0
NO_LIMIT_MPS = 100.0
AHEAD_M = 150  # How far a path reaches beyond its lane's end
BEHIND_M = 25  # And before its start
LONGEST_CHORD_M = 5  # A long vehicle turns more slowly than a car, but its front does not.
MAX_POINTS = 2**21  # Beyond that, the store of paths is begun anew.


class Stations(NamedTuple):
    """Where the vehicles are on their paths, each of which is a run of points a metre apart."""

    points_m: Complexes
    front: Floats  # By vehicle, as an index of the points; -1 for one in no lane
    last: Ints  # The index of its path's end


class _Path(NamedTuple):
    lane: str
    lanes: tuple[str, ...]  # Those behind it, itself, and those ahead
    start: int  # The index of the point at which `lane` begins
    last: int


_NO_PATH = _Path("", (), -1, 0)


class Paths:
    """Samples the paths, and stores each once for all the vehicles that share it."""

    def __init__(self, sumo: Sumo) -> None:
        self._sumo = sumo
        self._length_m = functools.cache(sumo.lane.getLength)
        self._junction_exit = functools.cache(self._read_junction_exit)
        self._outline = functools.cache(self._read_outline)
        self._points_m = np.zeros(2**14, complex)
        self._limits_mps = np.zeros(2**14)
        self._used = 0
        self._stored: dict[tuple[tuple[str, ...], str, int], _Path] = {}
        self._paths: dict[str, _Path] = {}

    def update(self, now: Snapshot, driven: dict[str, int]) -> Stations:
        if self._used > MAX_POINTS:
            self._used = 0
            self._stored = {}
            self._paths = {}
        before = self._paths
        self._paths = {}
        for row, (name, lane) in enumerate(zip(now.traffic.name, now.lane, strict=True)):
            path = before.get(name, _NO_PATH)
            if not lane or name not in driven:
                path = _NO_PATH
            elif path.lane != lane:
                path = self._path_of(name, lane, path.lanes, now.traffic.length_m[row])
            self._paths[name] = path
        start = np.array([path.start for path in self._paths.values()], np.int64)
        last = np.array([path.last for path in self._paths.values()], np.int64)
        return Stations(self._points_m, np.where(start < 0, -1, start + now.along_m), last)

    def limits_mps(self, stations: Stations, ahead_m: Floats) -> Floats:
        """Return the speed that each vehicle may have when it has gone this much further."""
        whole, share = np.divmod((stations.front + ahead_m).clip(0, stations.last), 1)
        index = whole.astype(int)
        here, beyond = self._limits_mps[index], self._limits_mps[index + 1]
        return np.where(stations.front < 0, NO_LIMIT_MPS, here + share * (beyond - here))

    def _path_of(self, name: str, lane: str, planned: tuple[str, ...], length_m: float) -> _Path:
        passed = planned[: planned.index(lane)] if lane in planned else ()
        while sum(map(self._length_m, passed[1:])) > BEHIND_M:
            passed = passed[1:]
        lanes = tuple(dict.fromkeys([*passed, lane, *self._lanes_ahead(name, lane)]))
        key = lanes, lane, min(max(round(length_m), 2), LONGEST_CHORD_M)
        if key not in self._stored:
            self._stored[key] = self._store(*key)
        return self._stored[key]

    def _lanes_ahead(self, name: str, lane: str) -> list[str]:
        """SUMO's list of links leaves out the junction that the vehicle is in."""
        lanes = list(self._junction_exit(lane))
        for onto, _, _, _, via, *_ in self._sumo.vehicle.getNextLinks(name):
            lanes += [via, *self._junction_exit(via)] if via else [onto]
            if sum(map(self._length_m, lanes)) > AHEAD_M:
                break
        return lanes

    def _read_junction_exit(self, lane: str) -> tuple[str, ...]:
        """Return the lanes that follow one inside a junction, up to the first outside it."""
        if not lane.startswith(":"):
            return ()
        onto, _, _, _, via, *_ = self._sumo.lane.getLinks(lane)[0]
        return (via, *self._junction_exit(via)) if via else (onto,)

    def _read_outline(self, lane: str) -> tuple[Floats, Complexes]:
        """Return a lane's corners, and SUMO's position of each, which need not be its distance."""
        corners_m = np.array(self._sumo.lane.getShape(lane))[:, :2] @ [1, 1j]
        drawn_m = np.abs(np.diff(corners_m, prepend=corners_m[0])).cumsum()
        return drawn_m * self._length_m(lane) / max(drawn_m[-1], 1e-9), corners_m

    def _store(self, lanes: tuple[str, ...], lane: str, chord_m: int) -> _Path:
        starts_m = np.cumsum([0, *map(self._length_m, lanes)])
        starts_m -= starts_m[lanes.index(lane)]
        along_m, corners = zip(*map(self._outline, lanes), strict=True)
        at_m = np.concatenate(list(map(np.add, along_m, starts_m)))
        corners_m = np.concatenate(corners)
        metres = np.arange(-BEHIND_M, min(starts_m[-1], self._length_m(lane) + AHEAD_M))
        points_m = np.interp(metres, at_m, corners_m)
        # Before its first lane, a path is taken to be straight.
        first_metre_m = np.interp(at_m[0] + 1, at_m, corners_m) - corners_m[0]
        points_m += np.minimum(metres - at_m[0], 0) * first_metre_m

        begin = self._used
        self._used += len(metres) + 1
        if self._used > len(self._points_m):
            self._points_m = np.resize(self._points_m, 2 * self._used)
            self._limits_mps = np.resize(self._limits_mps, 2 * self._used)
        self._points_m[begin : self._used - 1] = points_m
        self._limits_mps[begin : self._used - 1] = bend_limits_mps(points_m, chord_m)
        return _Path(lane, lanes, begin + BEHIND_M, self._used - 2)


def bend_limits_mps(points_m: Complexes, chord_m: int) -> Floats:
    """Return, for a front at each point, the top speed from which every bend ahead can be taken."""
    chords_m = points_m[chord_m:] - points_m[:-chord_m]
    curvature = np.zeros(len(points_m))
    curvature[chord_m:-1] = np.abs(np.angle(chords_m[1:] * chords_m[:-1].conj()))
    curvature[1:] = np.maximum(curvature[1:], curvature[:-1]) + 1e-9
    curvature[0] = curvature[1]
    bend_mps = np.minimum(np.sqrt(LATERAL_MPS2 / curvature), YAW_RATE_RADPS / curvature)
    braking = 2 * BEND_BRAKING_MPS2 * np.arange(len(points_m))
    squared = bend_mps.clip(SLOWEST_MPS, NO_LIMIT_MPS) ** 2 + braking
    return np.sqrt(np.minimum.accumulate(squared[::-1])[::-1] - braking)
