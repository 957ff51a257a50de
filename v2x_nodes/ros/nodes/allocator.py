"""The node that picks resources and power: in each slot, or whenever flows need grants."""

import math

from v2x_nodes.agents.deciding import Contract, Decision, decider, deciding
from v2x_nodes.agents.factory import make_allocator
from v2x_nodes.agents.scheduler import Requests
from v2x_nodes.radio.contract import Observations
from v2x_nodes.ros.graph_node import GraphNode


def run(node: GraphNode) -> None:
    job = node.job
    policy = make_allocator(job.scenario, job.scenario.seed)
    node.open_topics()
    decide = decider(policy)
    contract = Contract.of(policy)
    node.give("v2x/contract", contract)
    kind: type[Decision]
    if contract.by_grants:
        questions, kind, answers = "v2x/requests", Requests, "v2x/grants"
    else:
        questions, kind, answers = "v2x/observations", Observations, "v2x/allocations"

    # The channel watches all others, and this node watches the channel once the run has begun.
    # A request can be many steps away, so each step's measurements count as a heartbeat.
    node.wait(lambda: node.inputs[questions] or node.inputs["v2x/measurements"])
    # Between two steps, the channel may wait for four answers, and for a paused SUMO-GUI.
    timeout_s = math.inf if job.gui else 5 * job.timeout_s
    with deciding(policy):
        while True:
            node.give(answers, decide(node.take(questions, kind, timeout_s)))
