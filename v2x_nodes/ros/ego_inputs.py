"""What users' stacks tell the traffic node of their egos."""

import functools
import math
from dataclasses import dataclass

from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import String

from v2x_nodes.core.errors import BadInput
from v2x_nodes.results.markers import FRAME
from v2x_nodes.ros.graph import vehicle_topic
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.pacer import Pacer
from v2x_nodes.ros.poses import milliseconds_of, yaw_of
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.clock import STEP_MS, STEP_S, steps_in
from v2x_nodes.scenario.fields import choose
from v2x_nodes.traffic.state import DriverEvent, Pose
from v2x_nodes.traffic.sumo.egos import Egos

# It matches reliable publishers too.
LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


@dataclass
class _Line:
    heard_step: int = -1  # The step for which its last pose came
    refused_step: int = -1
    stamp_ms: float = 0
    silent: bool = False


class EgoInputs:
    def __init__(self, node: GraphNode, egos: Egos) -> None:
        self._node, self._egos, self._settings = node, egos, node.job.scenario.ego
        self._lines = {name: _Line() for name in node.job.scenario.traffic.egos}
        self.step = 0  # That a pose which comes now is for
        for name in self._lines:
            for kind, topic, take in [
                (Odometry, "odom_in", self._take_pose),
                (String, "driver_in", self._take_driver),
            ]:
                path = node.resolve(vehicle_topic(name, topic))
                node.create_subscription(kind, path, functools.partial(take, name), LATEST)

    @property
    def any_silent(self) -> bool:
        return any(line.silent for line in self._lines.values())

    def gather(self, pacer: Pacer) -> list[DriverEvent]:
        """In lockstep, wait for this step's poses. Hold and report an ego that fell silent."""
        events, scenario = [], self._node.job.scenario
        for name, line in self._lines.items():
            joined, unanswered = name in self._egos.present, False
            if not joined:
                topic = self._node.resolve(vehicle_topic(name, "odom_in"))
                self._node.complain(f"{name} joins at its first pose on {topic}")
            if self._settings.lockstep and not line.silent:
                timeout_s = self._node.job.timeout_s if joined else math.inf
                pacer.hold(
                    functools.partial(self._answered, line), f"waiting for {name}", timeout_s
                )
                unanswered = not self._answered(line)
            quiet = self.step - line.heard_step >= steps_in(self._settings.silence_s)
            # One that fell silent stays so until its next pose.
            overdue = joined and (
                unanswered or quiet or (line.silent and line.heard_step < self.step)
            )
            if overdue and not line.silent:
                self._egos.hold(name)
                events.append(self._report(name, "fell silent, and is held still"))
            if name not in self._egos.present and self.step + 1 == scenario.steps:
                events.append(self._report(name, "never joined"))
            line.silent = overdue
        return events

    def _report(self, name: str, news: str) -> DriverEvent:
        time_s = round(self.step * STEP_S, 1)
        self._node.complain(f"at {time_s} s: {name} {news}")
        return DriverEvent(time_s, name, "", 0, 0, "ego", f"{name} {news}")

    def _answered(self, line: _Line) -> bool:
        """A pose with no stamp answers the step in which it comes, and so does a refused one."""
        if line.refused_step == self.step and line.heard_step >= 0:
            return True
        if line.stamp_ms:
            return line.stamp_ms >= self.step * STEP_MS
        return line.heard_step == self.step

    def _take_pose(self, name: str, odom: Odometry) -> None:
        place = odom.pose.pose.position
        try:
            if odom.header.frame_id != FRAME:
                raise BadInput(f"its frame is '{odom.header.frame_id[:40]}', not '{FRAME}'")
            yaw_rad = yaw_of(odom.pose.pose.orientation)
            self._egos.place(name, Pose(place.x, place.y, yaw_rad, odom.twist.twist.linear.x))
        except BadInput as cause:
            self._node.complain(f"a pose of {name} is refused: {cause}")
            self._lines[name].refused_step = self.step
            return
        line, stamp_ms = self._lines[name], milliseconds_of(odom.header)
        # A stamp far from the run's clock is of another clock, and says nothing.
        line.heard_step, line.stamp_ms = (
            self.step,
            stamp_ms * (stamp_ms <= (self.step + 10) * STEP_MS),
        )

    def _take_driver(self, name: str, message: String) -> None:
        try:
            words = message.data.replace(",", " ").split()
            self._egos.report(name, [choose("behaviour", word, BEHAVIOURS) for word in words])
        except BadInput as cause:
            self._node.complain(f"a driver context of {name} is refused: {cause}")
