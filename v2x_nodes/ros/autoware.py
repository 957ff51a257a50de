"""A bridge between Autoware and one ego. docs/driving-stacks.md gives its topics and frames."""

import contextlib
import math
import uuid
from dataclasses import dataclass
from typing import Any, NamedTuple

import rclpy
from autoware_perception_msgs import msg as perception
from builtin_interfaces.msg import Duration
from nav_msgs.msg import Odometry
from rclpy.node import Node
from v2x_msgs.msg import Inbox, SafetyMessage, Traffic

from v2x_nodes.core.errors import BadInput
from v2x_nodes.results.cdr import milliseconds_of
from v2x_nodes.results.vehicle_topics import vehicle_topic
from v2x_nodes.ros.ego_inputs import LATEST
from v2x_nodes.ros.graph import full_name
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.ros.poses import header_at, pose_at, yaw_of
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.traffic.state import CAR_SIZE_M
from v2x_nodes.vehicles.services.messages import OLDEST_STEPS, STATE_SERVICES

OLDEST_S = OLDEST_STEPS * STEP_MS / 1000
PATH_STEP_MS = 500
PATH_POINTS = 11
UNSEEN_ACCEL_MPS2 = 2.0  # The standard deviation of a vehicle's acceleration since its message


@dataclass
class Frames:
    """The transform between our map and Autoware's: a rotation about our origin, then a shift.

    Args:
        x_m, y_m: Our origin in Autoware's map.
        yaw_rad: The angle of our x axis in Autoware's map.
        base_to_centre_m: From Autoware's base_link, under the rear axle, to the ego's centre.
    """

    x_m: float
    y_m: float
    yaw_rad: float
    base_to_centre_m: float

    def to_autoware(self, x_m: float, y_m: float, yaw_rad: float) -> tuple[float, float, float]:
        place = complex(x_m, y_m) * _turn(self.yaw_rad) + complex(self.x_m, self.y_m)
        return place.real, place.imag, yaw_rad + self.yaw_rad

    def centre_from_autoware(
        self, x_m: float, y_m: float, yaw_rad: float
    ) -> tuple[float, float, float]:
        centre = complex(x_m - self.x_m, y_m - self.y_m) + self.base_to_centre_m * _turn(yaw_rad)
        place = centre * _turn(-self.yaw_rad)
        return place.real, place.imag, yaw_rad - self.yaw_rad


def _turn(angle_rad: float) -> complex:
    return complex(math.cos(angle_rad), math.sin(angle_rad))


class _Object(NamedTuple):
    """Another vehicle in our map, as it was `age_s` ago."""

    vehicle: int
    x_m: float
    y_m: float
    yaw_rad: float
    speed_mps: float
    size_m: tuple[float, float, float]
    age_s: float = 0
    error_m: float = 0


class Bridge(Node):
    """Passes Autoware's pose to the run, and the ego's received messages back as objects.

    Args:
        ego: One of `traffic.egos`.
        namespace: The run's ROS namespace.
        frames: The transform between the two maps.
        error_m: The standard deviation of a reported position, for the objects' covariance.
    """

    def __init__(self, ego: str, namespace: str, frames: Frames, error_m: float) -> None:
        super().__init__("v2x_autoware_bridge")
        self._ego = ego
        self._frames = frames
        self._error_m = error_m
        self._latest: dict[int, SafetyMessage] = {}  # By sender

        def name(topic: str) -> str:
            return full_name(namespace, topic)

        self._odom = self.create_publisher(Odometry, name(vehicle_topic(ego, "odom_in")), 1)
        self._tracked = self.create_publisher(
            perception.TrackedObjects, name("v2x/autoware/tracked_objects"), 1
        )
        self._predicted = self.create_publisher(
            perception.PredictedObjects, name("v2x/autoware/predicted_objects"), 1
        )
        self._truth = self.create_publisher(
            perception.TrackedObjects, name("v2x/autoware/true_objects"), 1
        )
        self.create_subscription(
            Odometry, "/localization/kinematic_state", self._take_state, LATEST
        )
        self.create_subscription(Inbox, name(vehicle_topic(ego, "inbox")), self._take_inbox, 10)
        self.create_subscription(Traffic, name("v2x/traffic"), self._take_truth, LATEST)

    def _take_state(self, state: Odometry) -> None:
        """An invalid pose is forwarded unchanged, so that the run reports why it refuses it."""
        place = state.pose.pose.position
        with contextlib.suppress(BadInput):
            yaw_rad = yaw_of(state.pose.pose.orientation)
            state.pose.pose = pose_at(*self._frames.centre_from_autoware(place.x, place.y, yaw_rad))
        state.child_frame_id = f"{self._ego}/base_link"
        self._odom.publish(state)

    def _take_inbox(self, inbox: Inbox) -> None:
        now_ms = milliseconds_of(inbox.header)
        self._latest |= {
            message.sender: message
            for message in inbox.messages
            if message.service in STATE_SERVICES
        }
        heard = []
        for sender, message in list(self._latest.items()):
            age_s = (now_ms - milliseconds_of(message.header)) / 1000
            if not 0 <= age_s <= OLDEST_S:
                del self._latest[sender]
                continue
            size_m = (message.length_m, message.width_m, CAR_SIZE_M[2])
            heard.append(
                _Object(
                    vehicle=sender,
                    x_m=message.x_m,
                    y_m=message.y_m,
                    yaw_rad=message.yaw_rad,
                    speed_mps=message.speed_mps,
                    size_m=CAR_SIZE_M if math.isnan(message.length_m) else size_m,
                    age_s=age_s,
                    error_m=self._error_m,
                )
            )
        tracked = list(map(self._tracked_object, heard))
        self._tracked.publish(perception.TrackedObjects(header=inbox.header, objects=tracked))
        predicted = list(map(self._predicted_object, heard, tracked))
        self._predicted.publish(perception.PredictedObjects(header=inbox.header, objects=predicted))

    def _take_truth(self, traffic: Traffic) -> None:
        if not self._truth.get_subscription_count():
            return
        others = [
            _Object(
                vehicle=traffic.vehicle[row],
                x_m=traffic.x_m[row],
                y_m=traffic.y_m[row],
                yaw_rad=traffic.yaw_rad[row],
                speed_mps=traffic.speed_mps[row],
                size_m=(traffic.length_m[row], traffic.width_m[row], traffic.height_m[row]),
            )
            for row, name in enumerate(traffic.name)
            if name != self._ego
        ]
        objects = list(map(self._tracked_object, others))
        header = header_at(traffic.step * STEP_MS)
        self._truth.publish(perception.TrackedObjects(header=header, objects=objects))

    def _pose_after(self, other: _Object, seconds: float) -> Any:
        """Extrapolate at constant velocity to `seconds` from now, in Autoware's map."""
        travelled_m = other.speed_mps * (other.age_s + seconds)
        place = complex(other.x_m, other.y_m) + travelled_m * _turn(other.yaw_rad)
        x_m, y_m, yaw_rad = self._frames.to_autoware(place.real, place.imag, other.yaw_rad)
        return pose_at(x_m, y_m, yaw_rad, z_m=other.size_m[2] / 2)

    def _tracked_object(self, other: _Object) -> Any:
        """An object has no stamp of its own, so it is extrapolated to that of the header."""
        found = perception.TrackedObject()
        identifier = uuid.uuid5(uuid.NAMESPACE_OID, f"v2x_nodes.{other.vehicle}")
        found.object_id.uuid = list(identifier.bytes)
        found.existence_probability = 1 - 0.9 * other.age_s / OLDEST_S
        found.classification = [_classification(length_m=other.size_m[0])]
        found.shape.type = perception.Shape.BOUNDING_BOX
        size = found.shape.dimensions
        size.x, size.y, size.z = other.size_m
        motion = found.kinematics
        motion.pose_with_covariance.pose = self._pose_after(other, 0)
        motion.pose_with_covariance.covariance[[0, 7]] = (  # The variances of x and y
            other.error_m**2 + (UNSEEN_ACCEL_MPS2 * other.age_s**2 / 2) ** 2
        )
        motion.twist_with_covariance.twist.linear.x = other.speed_mps
        motion.twist_with_covariance.covariance[0] = (UNSEEN_ACCEL_MPS2 * other.age_s) ** 2
        motion.orientation_availability = motion.AVAILABLE
        motion.is_stationary = abs(other.speed_mps) < 0.1
        return found

    def _predicted_object(self, other: _Object, tracked: Any) -> Any:
        shared = ("object_id", "existence_probability", "classification", "shape")
        found = perception.PredictedObject(**{name: getattr(tracked, name) for name in shared})
        found.kinematics.initial_pose_with_covariance = tracked.kinematics.pose_with_covariance
        found.kinematics.initial_twist_with_covariance = tracked.kinematics.twist_with_covariance
        path = [self._pose_after(other, k * PATH_STEP_MS / 1000) for k in range(PATH_POINTS)]
        step = Duration(nanosec=PATH_STEP_MS * 1_000_000)
        found.kinematics.predicted_paths = [
            perception.PredictedPath(path=path, time_step=step, confidence=1.0)
        ]
        return found


def _classification(length_m: float) -> Any:
    kind = perception.ObjectClassification
    label = kind.CAR if length_m < 6 else kind.TRUCK if length_m < 10 else kind.BUS
    return kind(label=label, probability=1.0)


def serve(ego: str, ros: RosOptions, frames: Frames, error_m: float) -> None:
    ros.init()
    try:
        bridge = Bridge(ego, ros.namespace, frames, error_m)
        while True:
            rclpy.spin_once(bridge, timeout_sec=0.2)
    finally:
        rclpy.try_shutdown()
