"""The node that picks resources and power: in each slot, or whenever flows need grants."""

from v2x_nodes.agents.factory import make_allocator
from v2x_nodes.agents.scheduler import Requests
from v2x_nodes.radio.contract import Observations
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.job import Job
from v2x_nodes.sim.host import Contract, decider, deciding


def run(job: Job) -> None:
    policy = make_allocator(job.scenario, job.scenario.seed)
    node = GraphNode("allocator", job)
    decide = decider(policy)
    contract = Contract.of(policy)
    node.give("v2x/contract", contract)
    if contract.by_grants:
        while True:  # A request can be any time away, so this leaves the channel to the supervisor.
            node.give("v2x/grants", decide(node.take("v2x/requests", Requests)))

    seen = node.take("v2x/observations", Observations)
    # The channel watches all others, and this node watches the channel. Between two slots, the
    # channel may wait for four answers, and for as long as the user pauses SUMO-GUI.
    timeout_s = None if job.gui else 5 * job.timeout_s
    with deciding(policy):
        while True:
            node.give("v2x/allocations", decide(seen))
            seen = node.take("v2x/observations", Observations, timeout_s)
