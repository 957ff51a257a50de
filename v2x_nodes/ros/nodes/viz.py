"""The node that draws the scene for RViz. It skips the steps that it has no time for."""

import importlib
import time

import numpy as np
from geometry_msgs.msg import PointStamped, TransformStamped
from std_msgs.msg import String

from v2x_nodes.results import cdr
from v2x_nodes.results.scene import Scene
from v2x_nodes.ros.graph import CLICK_TOPIC, SELECT_TOPIC, ros_name
from v2x_nodes.ros.graph_node import GraphNode, installed
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.poses import header_at, pose_at
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.services.messages import Receptions

CITY_EVERY_S = 5.0
REPEAT_S = 1.0  # Between redraws while the run is paused


class Viewer:
    """Publishes the markers and /tf while they have subscribers.

    Args:
        job: The run to draw.
    """

    _traffic: Traffic

    def __init__(self, job: Job) -> None:
        self._scene = Scene(job.scenario)
        self._node = node = GraphNode("viz", job)
        self._markers = node.outputs["v2x/markers"]
        self._tf = None
        if installed("tf2_msgs"):
            kind = importlib.import_module("tf2_msgs.msg").TFMessage
            self._tf = node.create_publisher(kind, node.resolve("tf"), 100)
        node.create_subscription(String, node.resolve(SELECT_TOPIC), self._select, 1)
        self._subscribers = 0
        self._city_sent_s = -np.inf

    def run(self) -> None:
        node = self._node
        inputs = node.inputs
        self._traffic = node.take("v2x/traffic", Traffic)
        receptions = node.take("v2x/receptions", Receptions)
        node.create_subscription(PointStamped, node.resolve(CLICK_TOPIC), self._select_nearest, 1)
        while True:
            if node.wait(inputs["v2x/driver_commands"].__len__, REPEAT_S):
                commands = node.take("v2x/driver_commands", DriverCommands)
                if inputs["v2x/traffic"]:
                    self._traffic = node.take("v2x/traffic", Traffic)
                    self._scene.note_crashes(self._traffic)
                    self._publish_tf()
                if inputs["v2x/receptions"] and self._markers.get_subscription_count():
                    receptions = node.take("v2x/receptions", Receptions)
            else:
                commands = DriverCommands(self._traffic.step)
            self._publish_scene(receptions, commands)

    def _publish_scene(self, receptions: Receptions, commands: DriverCommands) -> None:
        before = self._subscribers
        self._subscribers = self._markers.get_subscription_count()
        if not self._subscribers:
            return
        now_s = time.monotonic()
        with_city = self._subscribers > before or now_s > self._city_sent_s + CITY_EVERY_S
        if with_city:
            self._city_sent_s = now_s
        scene = self._scene.draw(self._traffic, receptions, commands.warnings, with_city)
        self._markers.publish(cdr.serialised(scene))

    def _publish_tf(self) -> None:
        if not (self._tf and self._tf.get_subscription_count()):
            return
        traffic = self._traffic
        frames = []
        for name, (x_m, y_m), yaw_rad in zip(
            traffic.name, traffic.position_m.tolist(), traffic.yaw_rad, strict=True
        ):
            frame = TransformStamped(
                header=header_at(traffic.step * STEP_MS),
                child_frame_id=f"{ros_name(name)}/base_link",
            )
            frame.transform.translation.x, frame.transform.translation.y = x_m, y_m
            frame.transform.rotation = pose_at(0, 0, yaw_rad).orientation
            frames.append(frame)
        self._tf.publish(self._tf.msg_type(transforms=frames))

    def _select(self, message: String) -> None:
        self._scene.selected = message.data

    def _select_nearest(self, click: PointStamped) -> None:
        if self._traffic.name:
            distance_m = np.hypot(*(self._traffic.position_m - (click.point.x, click.point.y)).T)
            self._scene.selected = self._traffic.name[distance_m.argmin()]


def run(job: Job) -> None:
    Viewer(job).run()
