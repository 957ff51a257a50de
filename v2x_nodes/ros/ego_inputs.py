"""The poses and driver contexts that users' driving stacks send to the traffic node."""

import functools
import math
from dataclasses import dataclass

from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import String

from v2x_nodes.core.errors import BadInput
from v2x_nodes.results.cdr import milliseconds_of
from v2x_nodes.results.markers import FRAME
from v2x_nodes.results.vehicle_topics import vehicle_topic
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.pacer import Pacer
from v2x_nodes.ros.poses import yaw_of
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.clock import STEP_MS, STEP_S, steps_in
from v2x_nodes.scenario.fields import choose
from v2x_nodes.traffic.state import DriverEvent, Pose
from v2x_nodes.traffic.sumo.egos import Egos

# A best-effort subscription matches both reliable and best-effort publishers.
LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


@dataclass
class _Stream:
    """The state of one ego's stream of poses."""

    accepted_step: int = -1  # The step of its last valid pose
    refused_step: int = -1
    stamp_ms: float = 0  # That of its last valid pose, or 0 if it had no usable stamp
    silent: bool = False


class EgoInputs:
    """Subscribes to each ego's input topics, and detects a stack that has fallen silent.

    Args:
        node: The traffic node.
        egos: The egos in SUMO, which take the poses and driver contexts.
    """

    def __init__(self, node: GraphNode, egos: Egos) -> None:
        self._node = node
        self._egos = egos
        self._settings = node.job.scenario.ego
        self._streams = {name: _Stream() for name in node.job.scenario.traffic.egos}
        self.step = 0  # The step to which a pose that arrives now applies
        for name in self._streams:
            for kind, topic, take in [
                (Odometry, "odom_in", self._take_pose),
                (String, "driver_in", self._take_driver),
            ]:
                path = node.full_name(vehicle_topic(name, topic))
                node.create_subscription(kind, path, functools.partial(take, name), LATEST)

    @property
    def any_silent(self) -> bool:
        return any(stream.silent for stream in self._streams.values())

    def gather(self, pacer: Pacer) -> list[DriverEvent]:
        """In lockstep, wait for this step's poses. Hold and report an ego that fell silent."""
        events = []
        for name, stream in self._streams.items():
            joined = name in self._egos.present
            if not joined:
                topic = self._node.remapped(vehicle_topic(name, "odom_in"))
                waiting = ", and the run waits for it" if self._settings.lockstep else ""
                self._node.complain(f"{name} joins at its first pose on {topic}{waiting}")
            timed_out = False
            if self._settings.lockstep and not stream.silent:
                timeout_s = self._node.job.timeout_s if joined else math.inf
                has_pose = functools.partial(self._has_pose, stream)
                pacer.hold(has_pose, f"waiting for {name}", timeout_s)
                timed_out = not has_pose()
            quiet = self.step - stream.accepted_step >= steps_in(self._settings.silence_s)
            still_silent = stream.silent and stream.accepted_step < self.step
            silent = joined and (timed_out or quiet or still_silent)
            if silent and not stream.silent:
                self._egos.hold(name)
                events.append(self._report(name, "fell silent, and is held still"))
            if name not in self._egos.present and self.step + 1 == self._node.job.scenario.steps:
                events.append(self._report(name, "never joined"))
            stream.silent = silent
        return events

    def _report(self, name: str, what: str) -> DriverEvent:
        time_s = round(self.step * STEP_S, 1)
        self._node.complain(f"at {time_s} s: {name} {what}")
        return DriverEvent(
            time_s,
            name,
            behaviour="",
            duration_s=0,
            severity=0,
            source="ego",
            outcome=f"{name} {what}",
        )

    def _has_pose(self, stream: _Stream) -> bool:
        """Has this step's pose come? An unstamped or refused one counts for the step it came in."""
        if stream.refused_step == self.step and stream.accepted_step >= 0:
            return True
        if stream.stamp_ms:
            return stream.stamp_ms >= self.step * STEP_MS
        return stream.accepted_step == self.step

    def _take_pose(self, name: str, odom: Odometry) -> None:
        stream = self._streams[name]
        place = odom.pose.pose.position
        try:
            if odom.header.frame_id != FRAME:
                raise BadInput(f"its frame is '{odom.header.frame_id[:40]}', not '{FRAME}'")
            yaw_rad = yaw_of(odom.pose.pose.orientation)
            self._egos.place(name, Pose(place.x, place.y, yaw_rad, odom.twist.twist.linear.x))
        except BadInput as cause:
            self._node.complain(f"a pose of {name} is refused: {cause}")
            stream.refused_step = self.step
            return
        stream.accepted_step = self.step
        # A stamp far ahead of the run's clock comes from another clock, so it is ignored.
        stamp_ms = milliseconds_of(odom.header)
        stream.stamp_ms = stamp_ms if stamp_ms <= (self.step + 10) * STEP_MS else 0

    def _take_driver(self, name: str, message: String) -> None:
        try:
            words = message.data.replace(",", " ").split()
            self._egos.report(name, [choose("behaviour", word, BEHAVIOURS) for word in words])
        except BadInput as cause:
            self._node.complain(f"a driver context of {name} is refused: {cause}")
