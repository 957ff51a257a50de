"""The node that picks each vehicle's transport block size."""

from operator import attrgetter

from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.job import Job
from v2x_nodes.traffic.state import Traffic


def run(job: Job) -> None:
    policy = make_block_size_policy(job.scenario, job.scenario.seed)
    node = GraphNode("tbs_agent", job)
    by_vehicle = attrgetter("vehicle")
    while True:
        traffic = node.take("v2x/traffic", Traffic)  # Only to know which vehicles to wait for
        channels = [node.take("v2x/channel_state", ChannelState) for _ in traffic.name]
        drivers = [node.take("v2x/driver_context", DriverContext) for _ in traffic.name]
        node.give(
            "v2x/block_sizes",
            policy.choose_all(
                traffic.step, sorted(channels, key=by_vehicle), sorted(drivers, key=by_vehicle)
            ),
        )
        policy.learn(node.take("v2x/feedback", Feedback))
