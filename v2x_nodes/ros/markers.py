"""The scene as RViz markers."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from geometry_msgs.msg import Point, Vector3
from visualization_msgs.msg import Marker

from v2x_nodes.arrays import rows_of
from v2x_nodes.radio.contract import Receptions
from v2x_nodes.ros.graph import FRAME
from v2x_nodes.scenario.behaviours import RISK_COLOURS, risk_classes
from v2x_nodes.scenario.grid import LANE_WIDTH_M
from v2x_nodes.traffic.site import Site
from v2x_nodes.traffic.state import Traffic

BUILDING_HEIGHT_M = 12.0
HALO_M = 16.0  # At true size, a car is two pixels long in a view of the whole map


def city(site: Site) -> list[Marker]:
    streets = _lines(
        "streets",
        (110, 110, 115),
        LANE_WIDTH_M,
        0.0,
        (pair for lane in site.lanes for pair in pairwise(lane)),
    )
    buildings = []
    for number, outline in enumerate(site.buildings):
        low, high = np.min(outline, axis=0), np.max(outline, axis=0)
        building = _marker(
            "buildings",
            number,
            Marker.CUBE,
            (196, 190, 180),
            (*(high - low), BUILDING_HEIGHT_M),
            0.6,
        )
        building.pose.position = _point((low + high) / 2, BUILDING_HEIGHT_M / 2)
        buildings.append(building)
    return [streets, *buildings]


def vehicles(traffic: Traffic) -> Iterator[Marker]:
    """Each has a body at its true size, a halo and a label."""
    for row, (risk_class, place) in enumerate(
        zip(risk_classes(traffic.behaviours), traffic.position_m, strict=True)
    ):
        number, colour, height_m = (
            int(traffic.vehicle[row]),
            RISK_COLOURS[risk_class],
            traffic.height_m[row],
        )
        body = _marker(
            "vehicles",
            number,
            Marker.CUBE,
            colour,
            (traffic.length_m[row], traffic.width_m[row], height_m),
        )
        body.pose.position = _point(place, height_m / 2)
        body.pose.orientation.z, body.pose.orientation.w = (
            math.sin(traffic.yaw_rad[row] / 2),
            math.cos(traffic.yaw_rad[row] / 2),
        )
        halo = _marker("halos", number, Marker.CYLINDER, colour, (HALO_M, HALO_M, 0.2), 0.7)
        halo.pose.position = _point(place, 0.2)
        label = _marker("names", number, Marker.TEXT_VIEW_FACING, (255, 255, 255), (0, 0, 10))
        label.pose.position, label.text = _point(place, 2 * BUILDING_HEIGHT_M), traffic.name[row]
        yield from (body, halo, label)


def links(traffic: Traffic, receptions: Receptions, range_m: float) -> Marker:
    """Join the vehicles between which a safety message reached an addressee."""
    ends = np.column_stack(
        [
            rows_of(numbers, traffic.vehicle)
            for numbers in (receptions.beacons.sender[receptions.beacon], receptions.receiver)
        ]
    )
    ends = np.unique(np.sort(ends[(ends >= 0).all(axis=1)], axis=1), axis=0)
    segments = traffic.position_m[ends]
    near = np.linalg.norm(segments[:, 0] - segments[:, 1], axis=1) <= range_m
    return _lines("links", (60, 220, 120), 1.2, 2.0, segments[near])


def _marker(
    group: str,
    number: int,
    shape: int,
    colour: Sequence[int],
    size: Sequence[float],
    alpha: float = 1.0,
) -> Marker:
    marker = Marker(
        ns=group,
        id=number,
        type=shape,
        scale=Vector3(x=float(size[0]), y=float(size[1]), z=float(size[2])),
    )
    marker.header.frame_id = FRAME
    marker.color.r, marker.color.g, marker.color.b = (channel / 255 for channel in colour)
    marker.color.a = alpha
    return marker


def _lines(
    group: str,
    colour: Sequence[int],
    width_m: float,
    z_m: float,
    segments: Iterable[Iterable[Sequence[float]]],
) -> Marker:
    marker = _marker(group, 0, Marker.LINE_LIST, colour, (width_m, 0, 0))
    marker.points = [_point(end, z_m) for segment in segments for end in segment]
    return marker


def _point(place: Sequence[float], z_m: float) -> Point:
    return Point(x=float(place[0]), y=float(place[1]), z=float(z_m))
