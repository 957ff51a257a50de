"""Single visualization_msgs/Markers, in the frame `map`."""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from v2x_nodes.results.cdr import kind, time_at

FRAME = "map"
CUBE, CYLINDER, LINE_LIST, SPHERE_LIST, TEXT, TRIANGLE_LIST = 1, 3, 5, 7, 9, 11
ADD, DELETE, DELETE_ALL = 0, 2, 3

Colour = Sequence[int]


def point(x_m: float, y_m: float, z_m: float) -> Any:
    return kind("geometry_msgs/Point")(x_m, y_m, z_m)


def rgba(colour: Colour, alpha: float = 1) -> Any:
    return kind("std_msgs/ColorRGBA")(*(channel / 255 for channel in colour), alpha)


def header(milliseconds: int) -> Any:
    return kind("std_msgs/Header")(time_at(milliseconds), FRAME)


@functools.cache
def _blank() -> Any:
    no_bytes = np.empty(0, np.uint8)
    return kind("visualization_msgs/Marker")(
        header=header(0),
        ns="",
        id=0,
        type=CUBE,
        action=ADD,
        pose=pose((0, 0, 0), 0),
        scale=kind("geometry_msgs/Vector3")(1, 1, 1),
        color=rgba((0, 0, 0)),
        lifetime=kind("builtin_interfaces/Duration")(0, 0),
        frame_locked=False,
        points=[],
        colors=[],
        texture_resource="",
        texture=kind("sensor_msgs/CompressedImage")(header(0), format="", data=no_bytes),
        uv_coordinates=[],
        text="",
        mesh_resource="",
        mesh_file=kind("visualization_msgs/MeshFile")(filename="", data=no_bytes),
        mesh_use_embedded_materials=False,
    )


def quaternion(yaw_rad: float) -> Any:
    return kind("geometry_msgs/Quaternion")(0, 0, math.sin(yaw_rad / 2), math.cos(yaw_rad / 2))


def pose(place_m: Sequence[float], yaw_rad: float) -> Any:
    return kind("geometry_msgs/Pose")(point(*place_m), quaternion(yaw_rad))


def marker(
    group: str,
    number: int,
    shape: int,
    colour: Any,
    size_m: Sequence[float],
    place_m: Sequence[float] = (0, 0, 0),
    yaw_rad: float = 0,
    **fields: Any,
) -> Any:
    """`group` and `number` are the marker's ns and id. `fields` set any of its other fields."""
    where = pose(place_m, yaw_rad)
    scale = kind("geometry_msgs/Vector3")(*size_m)
    return replace(
        _blank(), ns=group, id=number, type=shape, color=colour, pose=where, scale=scale, **fields
    )


def removal(group: str, number: int, action: int = DELETE) -> Any:
    return replace(_blank(), ns=group, id=number, action=action)


def listing(
    group: str,
    shape: int,
    colour: Any,
    size_m: float,
    points_m: Iterable[Sequence[float]],
    **fields: Any,
) -> Any:
    """One marker for many points. RViz rejects an empty list, so that becomes a removal."""
    points = [point(*place_m) for place_m in points_m]
    if not points:
        return removal(group, 0)
    size = (size_m, 0, 0) if shape == LINE_LIST else (size_m,) * 3
    return marker(group, 0, shape, colour, size, points=points, **fields)


def array_of(markers: list[Any]) -> Any:
    return kind("visualization_msgs/MarkerArray")(markers)
