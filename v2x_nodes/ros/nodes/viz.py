"""The node that draws the scene for RViz. It skips the steps that it has no time for."""

from visualization_msgs.msg import Marker, MarkerArray

from v2x_nodes.radio.contract import Receptions
from v2x_nodes.ros import markers
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.job import Job
from v2x_nodes.traffic.site import site_of
from v2x_nodes.traffic.state import Traffic


def run(job: Job) -> None:
    city = markers.city(site_of(job.scenario.traffic))
    node = GraphNode("viz", job)
    output = node.outputs["v2x/markers"]
    while True:
        receptions = node.take("v2x/receptions", Receptions)
        if output.get_subscription_count():
            traffic = node.take("v2x/traffic", Traffic)
            # Each array is the whole scene: a late viewer misses nothing, and a departed car goes.
            scene = [Marker(action=Marker.DELETEALL), *city, *markers.vehicles(traffic)]
            scene.append(
                markers.links(traffic, receptions, job.scenario.messages.addressee_range_m)
            )
            output.publish(MarkerArray(markers=scene))
