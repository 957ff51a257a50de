"""The node that picks each vehicle's transport block size."""

from operator import attrgetter

from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.vehicles.services.messages import Outbox


def run(node: GraphNode) -> None:
    job = node.job
    policy = make_block_size_policy(job.scenario, job.scenario.seed)
    node.open_topics()
    with policy.saving(job.folder):
        for _ in range(job.scenario.steps):
            outbox = node.take("v2x/outbox", Outbox)  # Only to know which vehicles to wait for
            channels = [node.take("v2x/channel_state", ChannelState) for _ in outbox.vehicle]
            drivers = [node.take("v2x/driver_context", DriverContext) for _ in outbox.vehicle]
            for reports in (channels, drivers):
                reports.sort(key=attrgetter("vehicle"))
            node.give("v2x/block_sizes", policy.choose_all(outbox.step, channels, drivers))
            policy.learn(node.take("v2x/feedback", Feedback))
