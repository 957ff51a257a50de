"""The host of the stations' nodes. Its subscriptions feed them all, so they only publish."""

import functools

from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import UInt8MultiArray

from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.contract import Measurements
from v2x_nodes.results.vehicle_topics import ROADSIDE_UNITS, MessageData, vehicle_topic
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.vehicle_node import StationNode, VehicleNode
from v2x_nodes.ros.vehicle_parameters import VehicleParameters
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.fleet import Fleet, Reports
from v2x_nodes.vehicles.services.messages import Receptions

ANY_QOS = QoSProfile(depth=100, reliability=ReliabilityPolicy.BEST_EFFORT)


class Host:
    def __init__(self, node: GraphNode) -> None:
        scenario = node.job.scenario
        self._node = node
        self._egos = scenario.traffic.egos
        self._fleet = Fleet(scenario, scenario.seed)
        self._data = MessageData()
        self._nodes: dict[str, VehicleNode] = {}
        self._keep_nodes_for([])
        self._units = [StationNode(name, node, ROADSIDE_UNITS) for name in scenario.unit_names]
        for name in self._egos:
            topic = node.full_name(vehicle_topic(name, "outbox_in"))
            node.create_subscription(
                UInt8MultiArray, topic, functools.partial(self._attach, name), ANY_QOS
            )
        node.open_topics()

    def run_step(self) -> None:
        host = self._node
        nodes = self._nodes
        traffic = host.take("v2x/traffic", Traffic)
        self._keep_nodes_for(traffic.name)

        reports = self._fleet.begin_step(traffic)
        self._report(reports)
        for row, name in enumerate(traffic.name):
            nodes[name].publish_odom(traffic, row)
        if traffic.step == 0 and "tbs_agent" in host.job.external:
            host.repeat(functools.partial(self._report, reports), "v2x/receptions")

        self._data.add_step(reports.outbox)
        receptions = host.take("v2x/receptions", Receptions)
        for name, number in zip(traffic.name, traffic.vehicle.tolist(), strict=True):
            nodes[name].publish_received(number, receptions, self._data)
        for number, unit in enumerate(self._units, FIRST_UNIT):
            unit.publish_received(number, receptions, self._data)
        measurements = host.take("v2x/measurements", Measurements)
        host.give("v2x/driver_commands", self._fleet.end_step(receptions, measurements))

    def _keep_nodes_for(self, on_road: list[str]) -> None:
        """An ego's node is there before it joins, so that its stack misses nothing."""
        nodes = self._nodes
        wanted = {*on_road, *self._egos}
        for name in nodes.keys() - wanted:
            nodes.pop(name).destroy_node()
        for name in wanted - nodes.keys():
            nodes[name] = VehicleNode(name, self._node)

    def _report(self, reports: Reports) -> None:
        self._node.give("v2x/outbox", reports.outbox)
        for channel, driver in zip(reports.channels, reports.drivers, strict=True):
            self._nodes[channel.name].give("v2x/channel_state", channel)
            self._nodes[channel.name].give("v2x/driver_context", driver)

    def _attach(self, name: str, message: UInt8MultiArray) -> None:
        try:
            self._fleet.composer.attach(name, bytes(message.data))
        except BadInput as cause:
            self._node.complain(f"a message of {name} is refused: {cause}")


def run(node: GraphNode) -> None:
    with VehicleParameters(node.ros).serving():
        host = Host(node)
        while True:
            host.run_step()
