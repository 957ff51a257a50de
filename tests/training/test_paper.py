"""The paper's network and reward, against its printed numbers."""

import numpy as np
import pytest

from support import underlay
from v2x_nodes import Simulation
from v2x_nodes.radio.contract import Allocations
from v2x_nodes.training.networks import new_network
from v2x_nodes.training.rewards import paper_reward


def test_the_network_has_82_inputs_60_actions_and_204130_weights():
    network = new_network(underlay("allocator=dqn_paper"))
    assert (network[0].in_features, network[-1].out_features) == (82, 60)
    assert sum(weights.numel() for weights in network.parameters()) == 204_130


@pytest.mark.parametrize(("learner", "weight"), [("dqn_paper", 0.2), ("dqn_conventional", 0)])
def test_the_shared_reward_is_equation_9(learner, weight):
    scenario = underlay(
        f"allocator={learner}", "training.paper={credit: shared, latency_unit_ms: 1}"
    )
    with Simulation(scenario, 1, allocator="greedy") as simulation:
        for _ in range(20):
            seen = simulation.observe()
            count = len(seen)
            simulation.answer(Allocations(seen.slot, seen.message % 20, np.full(count, 10.0)))
        outcomes = simulation.outcomes
    [v2i_mbps] = set(outcomes["v2i_sum_mbps"])
    waited_ms = 100 - 2 * seen.slots_left.mean()
    power = count * 10 / 10**2.3 / 180
    expected = 0.1 * v2i_mbps + 0.9 * outcomes["rate_mbps"].sum() - waited_ms - weight * power
    assert paper_reward(seen, outcomes, scenario) == pytest.approx([expected] * count)
