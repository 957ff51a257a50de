"""The node that draws the scene for RViz. It skips the steps that it has no time for."""

import functools
import time
from collections import deque
from typing import TYPE_CHECKING

import numpy as np
from geometry_msgs.msg import PointStamped
from std_msgs.msg import String

from v2x_nodes.results import cdr
from v2x_nodes.results.qos import USERS_QOS
from v2x_nodes.results.vehicle_topics import TF_TYPE, transforms
from v2x_nodes.ros.graph import CLICK_TOPIC, SELECT_TOPIC
from v2x_nodes.ros.graph_node import GraphNode, installed, publisher_on
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.services.messages import Receptions

if TYPE_CHECKING:
    from v2x_nodes.results.scene import Scene

CITY_EVERY_S = 5.0
REPEAT_S = 1.0  # Between redraws while the run is paused


class Viewer:
    """Publishes the markers and /tf while they have subscribers.

    Args:
        node: The node `viz`.
    """

    _traffic: Traffic

    def __init__(self, node: GraphNode) -> None:
        self._node = node
        node.open_topics()
        self._markers = node.outputs["v2x/markers"]
        self._tf = None
        if installed("tf2_msgs"):
            self._tf = publisher_on(node, TF_TYPE, node.full_name("tf"), USERS_QOS)
        node.create_subscription(String, node.full_name(SELECT_TOPIC), self._select, 1)
        self._subscribers = 0
        self._city_sent_s = -np.inf
        self._selected = ""
        self._with_crashes: deque[Traffic] = deque(maxlen=100)  # The steps not yet drawn

    @functools.cached_property
    def _scene(self) -> "Scene":
        """Only a run that is watched loads the map and its libraries here."""
        from v2x_nodes.results.scene import Scene

        return Scene(self._node.job.scenario)

    def run(self) -> None:
        node = self._node
        inputs = node.inputs
        self._traffic = node.take("v2x/traffic", Traffic)
        receptions = node.take("v2x/receptions", Receptions)
        node.create_subscription(PointStamped, node.full_name(CLICK_TOPIC), self._select_nearest, 1)
        while True:
            if node.wait(inputs["v2x/driver_commands"].__len__, REPEAT_S):
                commands = node.take("v2x/driver_commands", DriverCommands)
                if inputs["v2x/traffic"]:
                    self._traffic = node.take("v2x/traffic", Traffic)
                    if self._traffic.collisions:
                        self._with_crashes.append(self._traffic)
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
        while self._with_crashes:
            self._scene.note_crashes(self._with_crashes.popleft())
        self._scene.selected = self._selected
        scene = self._scene.draw(self._traffic, receptions, commands.warnings, with_city)
        self._markers.publish(cdr.serialised(scene))

    def _publish_tf(self) -> None:
        if self._tf and self._tf.get_subscription_count():
            self._tf.publish(transforms(self._traffic))

    def _select(self, message: String) -> None:
        self._selected = message.data

    def _select_nearest(self, click: PointStamped) -> None:
        if self._traffic.name:
            distance_m = np.hypot(*(self._traffic.position_m - (click.point.x, click.point.y)).T)
            self._selected = self._traffic.name[distance_m.argmin()]


def run(node: GraphNode) -> None:
    Viewer(node).run()
