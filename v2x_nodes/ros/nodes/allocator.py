"""The node that picks sub-channel and power in each slot."""

from v2x_nodes.agents.factory import make_allocator
from v2x_nodes.radio.contract import Observations
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.job import Job


def run(job: Job) -> None:
    allocator = make_allocator(job.scenario, job.scenario.seed)
    node = GraphNode("allocator", job)
    seen = node.take("v2x/observations", Observations)
    # The channel watches all others, and this node watches the channel. Between two slots, the
    # channel may wait for four answers, and for as long as the user pauses SUMO-GUI.
    timeout_s = None if job.gui else 5 * job.timeout_s
    while True:
        node.give("v2x/allocations", allocator.allocate(seen))
        seen = node.take("v2x/observations", Observations, timeout_s)
