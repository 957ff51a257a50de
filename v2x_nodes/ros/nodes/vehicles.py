"""The host of the vehicles' nodes. Its subscriptions feed them all, so they only publish."""

import functools
from collections import ChainMap

from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import UInt8MultiArray

from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.contract import Measurements
from v2x_nodes.ros.graph import vehicle_topic
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.vehicle_node import VehicleNode
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.fleet import Fleet, Reports
from v2x_nodes.vehicles.services.messages import Receptions

ANY_QOS = QoSProfile(depth=100, reliability=ReliabilityPolicy.BEST_EFFORT)


class Host:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._egos = job.scenario.traffic.egos
        self._fleet = Fleet(job.scenario, job.scenario.seed)
        # An ego's node is there before it joins, so that its stack misses nothing.
        self._nodes = {name: VehicleNode(name, job) for name in self._egos}
        self._node = node = GraphNode("vehicles", job)
        self._data: dict[int, bytes] = {}  # Of the last step's messages
        for name in self._egos:
            topic = node.resolve(vehicle_topic(name, "outbox_in"))
            node.create_subscription(
                UInt8MultiArray, topic, functools.partial(self._attach, name), ANY_QOS
            )

    def run_step(self) -> None:
        host, nodes = self._node, self._nodes
        traffic = host.take("v2x/traffic", Traffic)
        for name in nodes.keys() - {*traffic.name, *self._egos}:
            nodes.pop(name).destroy_node()
        for name in traffic.name:
            if name not in nodes:
                nodes[name] = VehicleNode(name, self._job)

        reports = self._fleet.begin_step(traffic)
        self._report(reports)
        for row, name in enumerate(traffic.name):
            nodes[name].publish_odom(traffic, row)
        if traffic.step == 0 and "tbs_agent" in self._job.external:
            host.repeat(functools.partial(self._report, reports), "v2x/receptions")

        earlier, self._data = self._data, {}
        if len(reports.outbox.beacon_data):
            self._data.update(
                zip(reports.outbox.beacons.sequence.tolist(), reports.outbox.data(), strict=True)
            )
        receptions = host.take("v2x/receptions", Receptions)
        data = ChainMap(self._data, earlier)
        for name, number in zip(traffic.name, traffic.vehicle.tolist(), strict=True):
            nodes[name].publish_received(number, receptions, data)
        measurements = host.take("v2x/measurements", Measurements)
        host.give("v2x/driver_commands", self._fleet.end_step(receptions, measurements))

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


def run(job: Job) -> None:
    host = Host(job)
    while True:
        host.run_step()
