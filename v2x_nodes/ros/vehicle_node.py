"""One vehicle's node. What it offers to users is built only while someone subscribes."""

from rclpy.node import Node

from v2x_nodes.results import codec
from v2x_nodes.results.qos import RING_QOS, USERS_QOS
from v2x_nodes.results.vehicle_topics import MessageData, VehicleTopics, ros_name, vehicle_topic
from v2x_nodes.ros.graph import EACH_VEHICLE, TOPICS
from v2x_nodes.ros.graph_node import NO_TYPE_SERVICE, GraphNode, installed, publisher_on
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Receptions


class VehicleNode(Node):
    """It only publishes, so no executor spins it.

    Args:
        name: The vehicle's id.
        host: The node `vehicles`, whose remaps hold for this one too.
    """

    def __init__(self, name: str, host: GraphNode) -> None:
        super().__init__(
            ros_name(name),
            namespace=host.full_name("v2x/vehicles"),
            use_global_arguments=False,
            enable_rosout=False,
            start_parameter_services=False,
            parameter_overrides=[NO_TYPE_SERVICE],
        )
        self._topics = VehicleTopics(name, host.job.scenario)
        self._outputs = {
            topic: publisher_on(self, entry.type, host.remapped(topic), RING_QOS)
            for topic, entry in TOPICS.items()
            if entry.giver == EACH_VEHICLE
        }
        self._offers = {
            topic: publisher_on(self, kind, host.remapped(vehicle_topic(name, topic)), USERS_QOS)
            for topic, kind in self._topics.types.items()
            if installed(kind.partition("/")[0])
        }
        self._odom = self._offers.pop("odom")

    def give(self, topic: str, value: object) -> None:
        self._outputs[topic].publish(codec.encode(value))

    def publish_odom(self, traffic: Traffic, row: int) -> None:
        if self._odom.get_subscription_count():
            self._odom.publish(self._topics.odom(traffic, row))

    def publish_received(self, number: int, got: Receptions, data: MessageData) -> None:
        wanted = [topic for topic, one in self._offers.items() if one.get_subscription_count()]
        if wanted:
            for topic, message in self._topics.received(number, got, data, wanted):
                self._offers[topic].publish(message)
