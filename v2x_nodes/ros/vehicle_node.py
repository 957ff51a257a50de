"""The nodes of the stations. What they offer to users is built only while someone subscribes."""

from rclpy.node import Node

from v2x_nodes.results import codec
from v2x_nodes.results.qos import RING_QOS, USERS_QOS
from v2x_nodes.results.vehicle_topics import VEHICLES, MessageData, VehicleTopics, ros_name
from v2x_nodes.ros.graph import EACH_VEHICLE, TOPICS
from v2x_nodes.ros.graph_node import NO_TYPE_SERVICE, GraphNode, installed, publisher_on
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Receptions


class StationNode(Node):
    """It only publishes, so no executor spins it. A roadside unit's node is no more than this.

    Args:
        name: The station's id.
        host: The node `vehicles`, whose remaps hold for this one too.
        namespace: That of its kind of station, within the run's.
    """

    def __init__(self, name: str, host: GraphNode, namespace: str) -> None:
        super().__init__(
            ros_name(name),
            namespace=host.full_name(namespace),
            use_global_arguments=False,
            enable_rosout=False,
            start_parameter_services=False,
            parameter_overrides=[NO_TYPE_SERVICE],
        )
        self._topics = VehicleTopics(name, host.job.scenario)
        prefix = f"{namespace}/{ros_name(name)}"
        self._offers = {
            topic: publisher_on(self, kind, host.remapped(f"{prefix}/{topic}"), USERS_QOS)
            for topic, kind in self._topics.types.items()
            if installed(kind.partition("/")[0])
        }

    def publish_received(self, number: int, got: Receptions, data: MessageData) -> None:
        wanted = [topic for topic, one in self._offers.items() if one.get_subscription_count()]
        if wanted:
            for topic, message in self._topics.received(number, got, data, wanted):
                self._offers[topic].publish(message)


class VehicleNode(StationNode):
    def __init__(self, name: str, host: GraphNode) -> None:
        super().__init__(name, host, VEHICLES)
        self._outputs = {
            topic: publisher_on(self, entry.type, host.remapped(topic), RING_QOS)
            for topic, entry in TOPICS.items()
            if entry.giver == EACH_VEHICLE
        }
        self._odom = self._offers.pop("odom")

    def give(self, topic: str, value: object) -> None:
        self._outputs[topic].publish(codec.encode(value))

    def publish_odom(self, traffic: Traffic, row: int) -> None:
        if self._odom.get_subscription_count():
            self._odom.publish(self._topics.odom(traffic, row))
