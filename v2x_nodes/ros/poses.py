"""Planar poses as ROS messages, and back (REP 103)."""

import math
from typing import Any

from geometry_msgs.msg import Pose
from std_msgs.msg import Header

from v2x_nodes.core.errors import BadInput
from v2x_nodes.results.markers import FRAME
from v2x_nodes.ros.graph_node import stamp


def header_at(milliseconds: int) -> Header:
    return Header(stamp=stamp(milliseconds), frame_id=FRAME)


def pose_at(x_m: float, y_m: float, yaw_rad: float, z_m: float = 0) -> Pose:
    pose = Pose()
    pose.position.x, pose.position.y, pose.position.z = float(x_m), float(y_m), float(z_m)
    pose.orientation.z, pose.orientation.w = math.sin(yaw_rad / 2), math.cos(yaw_rad / 2)
    return pose


def yaw_of(quaternion: Any) -> float:
    """The quaternion need not have unit length."""
    x, y, z, w = quaternion.x, quaternion.y, quaternion.z, quaternion.w
    if not (x or y or z or w):
        raise BadInput("its orientation is all zeros")
    return math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)
