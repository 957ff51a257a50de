"""Tell two vehicles that meet from two of which one passes over the other.

Most networks have no heights. There, roads that overlap without a junction are on two levels,
because the network gives their traffic no right of way over each other.
"""

import functools
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely

from v2x_nodes.core.arrays import Bools, Floats, Floats2D, Ints
from v2x_nodes.traffic.conflict import ELEVATION, POSITION, YAW, X, Y, carried_on
from v2x_nodes.traffic.maps.network import CACHED_MAPS, Network, load_network

CLEARANCE_M = 2.5  # Roads that differ by more in height are on two levels.
OVERLAP_M = 1.5  # Between two lanes' centre lines
JUNCTION_SIZE_M = 25.0  # Nodes that a shorter edge joins are parts of one junction.
MATCH_RADIUS_M = 12.0  # How far from its lane a vehicle is looked for
WRONG_HEADING_M = 4.0  # In matching, a heading that is off by 90° costs as much as this distance.


class _Way(NamedTuple):
    """A lane, or the straight line through a junction from one lane to the next."""

    line: shapely.LineString
    ends: tuple[Any, Any]  # Its nodes


class Levels:
    """Finds bridges and tunnels in a network, which is given as sumolib's `Net`."""

    def __init__(self, net: Any) -> None:
        self._ways: list[_Way] = []
        for edge in net.getEdges():
            start, end = edge.getFromNode(), edge.getToNode()
            for lane in edge.getLanes():
                shape = lane.getShape3D()
                self._ways.append(_Way(shapely.LineString(shape), (start, end)))
                for link in lane.getOutgoing():
                    through = [shape[-1], link.getToLane().getShape3D()[0]]
                    self._ways.append(_Way(shapely.LineString(through), (end, end)))
        self._lines = np.array([way.line for way in self._ways])
        self._tree = shapely.STRtree(self._lines)
        _, _, heights_m = shapely.get_coordinates(self._lines, include_z=True).T
        self._has_heights = np.ptp(heights_m) > CLEARANCE_M
        self._overpasses = self._find_overpasses()
        self._overpass_tree = shapely.STRtree(self._lines[sorted({a for a, _ in self._overpasses})])

    def apart(self, first: Floats2D, second: Floats2D, first_s: Floats, second_s: Floats) -> Bools:
        """Say for each pair of motions whether they are on two levels after the given times."""
        apart = np.zeros(len(first), bool)
        if not len(first) or not (self._has_heights or self._overpasses):
            return apart
        first, second = carried_on(first, first_s), carried_on(second, second_s)
        rows = np.arange(len(first))
        if not self._has_heights:
            points = shapely.points(first[:, POSITION])
            rows = np.unique(self._overpass_tree.query(points, "dwithin", MATCH_RADIUS_M)[0])
        for row in rows:
            way, height_m = self._match(first[row])
            other, other_m = self._match(second[row])
            apart[row] = abs(height_m - other_m) > CLEARANCE_M or (way, other) in self._overpasses
        return apart

    def _match(self, motion: Floats) -> tuple[int, float]:
        """Return the way that fits a pose best, and its height there."""
        point = shapely.Point(motion[X], motion[Y])
        near: Ints = self._tree.query(point, "dwithin", MATCH_RADIUS_M)
        if not len(near):
            return -1, motion[ELEVATION]
        lines = self._lines[near]
        along_m = shapely.line_locate_point(lines, point)
        behind, ahead = (
            shapely.get_coordinates(shapely.line_interpolate_point(lines, at_m), include_z=True)
            for at_m in (np.maximum(along_m - 1, 0), along_m + 1)
        )
        east_m, north_m, _ = (ahead - behind).T
        _, _, height_m = (ahead + behind).T / 2
        # The elevation is the vehicle's present one, so a slope ahead must not count for much.
        cost_m = (
            shapely.distance(lines, point)
            + WRONG_HEADING_M * (1 - np.cos(np.arctan2(north_m, east_m) - motion[YAW]))
            + np.abs(height_m - motion[ELEVATION]) / 4
        )
        best = cost_m.argmin()
        return int(near[best]), height_m[best]

    def _find_overpasses(self) -> set[tuple[int, int]]:
        """Return the pairs of ways that overlap away from any junction that they share."""
        junction_of = functools.cache(_junction_of)
        found = set()
        for first, second in self._tree.query(self._lines, "dwithin", OVERLAP_M).T.tolist():
            one, other = self._ways[first], self._ways[second]
            joined = any(end in junction_of(node) for node in one.ends for end in other.ends)
            if not joined or (one.ends != other.ends and _cross_midway(one, other)):
                found.add((first, second))
        return found


def _junction_of(node: Any) -> set[Any]:
    short = [
        edge
        for edge in node.getIncoming() + node.getOutgoing()
        if edge.getLength() < JUNCTION_SIZE_M
    ]
    return {node} | {end for edge in short for end in (edge.getFromNode(), edge.getToNode())}


def _cross_midway(one: _Way, other: _Way) -> bool:
    """Say whether two ways cross far from their ends, as a loop ramp and its own road do."""
    if min(one.line.length, other.line.length) < 2 * JUNCTION_SIZE_M or not one.line.crosses(
        other.line
    ):
        return False
    ends = shapely.union(one.line.boundary, other.line.boundary)
    return one.line.intersection(other.line).distance(ends) > JUNCTION_SIZE_M


def load_levels(config: Path) -> Levels:
    return _levels_of(load_network(config))


@functools.lru_cache(maxsize=CACHED_MAPS)
def _levels_of(network: Network) -> Levels:
    return Levels(network.net)
