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
from rclpy.signals import SignalHandlerOptions
from v2x_msgs.msg import Inbox, SafetyMessage, Traffic

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.ego_inputs import LATEST
from v2x_nodes.ros.graph import full_name, vehicle_topic
from v2x_nodes.ros.poses import header_at, milliseconds_of, pose_at, yaw_of
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.traffic.state import CAR_SIZE_M
from v2x_nodes.vehicles.tracks import OLDEST_STEPS

OLDEST_S = OLDEST_STEPS * STEP_MS / 1000
PATH_STEP_MS, PATH_POINTS = 500, 11
UNSEEN_ACCEL_MPS2 = 2.0  # The spread of what a vehicle may have done since its message


@dataclass
class Frames:
    """Autoware's map is ours, turned about our origin and then shifted."""

    x_m: float
    y_m: float
    yaw_rad: float
    base_to_centre_m: float  # From Autoware's base_link, under the rear axle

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


class _Seen(NamedTuple):
    number: int
    x_m: float
    y_m: float
    yaw_rad: float
    speed_mps: float
    size_m: tuple[float, float, float]
    age_s: float = 0
    error_m: float = 0


class Bridge(Node):
    def __init__(self, ego: str, namespace: str, frames: Frames, error_m: float) -> None:
        super().__init__("v2x_autoware_bridge")
        self._ego, self._frames, self._error_m = ego, frames, error_m
        self._latest: dict[int, SafetyMessage] = {}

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
        """A pose that makes no sense goes on as it is, and the run says why it refuses it."""
        place = state.pose.pose.position
        with contextlib.suppress(BadInput):
            yaw_rad = yaw_of(state.pose.pose.orientation)
            state.pose.pose = pose_at(*self._frames.centre_from_autoware(place.x, place.y, yaw_rad))
        state.child_frame_id = f"{self._ego}/base_link"
        self._odom.publish(state)

    def _take_inbox(self, inbox: Inbox) -> None:
        now_ms, heard = milliseconds_of(inbox.header), []
        self._latest |= {message.sender: message for message in inbox.messages}
        for sender, one in list(self._latest.items()):
            if not 0 <= (age_s := (now_ms - milliseconds_of(one.header)) / 1000) <= OLDEST_S:
                del self._latest[sender]
                continue
            size_m = (
                CAR_SIZE_M
                if math.isnan(one.length_m)
                else (one.length_m, one.width_m, CAR_SIZE_M[2])
            )
            heard.append(
                _Seen(
                    sender,
                    one.x_m,
                    one.y_m,
                    one.yaw_rad,
                    one.speed_mps,
                    size_m,
                    age_s,
                    self._error_m,
                )
            )
        tracked = list(map(self._tracked_object, heard))
        self._tracked.publish(perception.TrackedObjects(header=inbox.header, objects=tracked))
        predicted = list(map(self._predicted_object, heard, tracked))
        self._predicted.publish(perception.PredictedObjects(header=inbox.header, objects=predicted))

    def _take_truth(self, traffic: Traffic) -> None:
        if self._truth.get_subscription_count():
            sizes_m = zip(traffic.length_m, traffic.width_m, traffic.height_m, strict=True)
            rows = zip(
                traffic.vehicle,
                traffic.x_m,
                traffic.y_m,
                traffic.yaw_rad,
                traffic.speed_mps,
                sizes_m,
                strict=True,
            )
            objects = [
                self._tracked_object(_Seen(*row))
                for name, row in zip(traffic.name, rows, strict=True)
                if name != self._ego
            ]
            self._truth.publish(
                perception.TrackedObjects(header=header_at(traffic.step * STEP_MS), objects=objects)
            )

    def _pose_after(self, seen: _Seen, seconds: float) -> Any:
        place = complex(seen.x_m, seen.y_m) + seen.speed_mps * (seen.age_s + seconds) * _turn(
            seen.yaw_rad
        )
        return pose_at(
            *self._frames.to_autoware(place.real, place.imag, seen.yaw_rad), seen.size_m[2] / 2
        )

    def _tracked_object(self, seen: _Seen) -> Any:
        """An object has no stamp of its own. It is carried on to the header's."""
        found, labels = perception.TrackedObject(), perception.ObjectClassification
        found.object_id.uuid = list(
            uuid.uuid5(uuid.NAMESPACE_OID, f"v2x_nodes.{seen.number}").bytes
        )
        found.existence_probability = 1 - 0.9 * seen.age_s / OLDEST_S
        label = (
            labels.CAR
            if seen.size_m[0] < 6
            else labels.TRUCK
            if seen.size_m[0] < 10
            else labels.BUS
        )
        found.classification = [labels(label=label, probability=1.0)]
        found.shape.type, size, motion = (
            perception.Shape.BOUNDING_BOX,
            found.shape.dimensions,
            found.kinematics,
        )
        size.x, size.y, size.z = seen.size_m
        motion.pose_with_covariance.pose = self._pose_after(seen, 0)
        motion.pose_with_covariance.covariance[[0, 7]] = (
            seen.error_m**2 + (UNSEEN_ACCEL_MPS2 * seen.age_s**2 / 2) ** 2
        )
        motion.twist_with_covariance.twist.linear.x = seen.speed_mps
        motion.twist_with_covariance.covariance[0] = (UNSEEN_ACCEL_MPS2 * seen.age_s) ** 2
        motion.orientation_availability, motion.is_stationary = (
            motion.AVAILABLE,
            abs(seen.speed_mps) < 0.1,
        )
        return found

    def _predicted_object(self, seen: _Seen, tracked: Any) -> Any:
        alike = ("object_id", "existence_probability", "classification", "shape")
        found = perception.PredictedObject(**{name: getattr(tracked, name) for name in alike})
        found.kinematics.initial_pose_with_covariance = tracked.kinematics.pose_with_covariance
        found.kinematics.initial_twist_with_covariance = tracked.kinematics.twist_with_covariance
        path = [self._pose_after(seen, k * PATH_STEP_MS / 1000) for k in range(PATH_POINTS)]
        step = Duration(nanosec=PATH_STEP_MS * 1_000_000)
        found.kinematics.predicted_paths = [
            perception.PredictedPath(path=path, time_step=step, confidence=1.0)
        ]
        return found


def serve(ego: str, namespace: str, frames: Frames, error_m: float, arguments: list[str]) -> None:
    rclpy.init(args=["v2x", *arguments], signal_handler_options=SignalHandlerOptions.NO)
    try:
        bridge = Bridge(ego, namespace, frames, error_m)
        while True:
            rclpy.spin_once(bridge, timeout_sec=0.2)
    finally:
        rclpy.try_shutdown()
