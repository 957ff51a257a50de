"""Play one episode with a Q-network, and keep what happened."""

import numpy as np

from v2x_nodes.agents.dqn import DqnAllocator, QNetwork
from v2x_nodes.radio.tally import Tally
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.training.replay import Experience
from v2x_nodes.training.rewards import link_reward
from v2x_nodes.training.slot_env import open_env

EXPLORING_WAIT_SHARE = 0.2  # Waiting is one action among many, and would hardly be tried


def play(
    scenario: Scenario, seed: int, network: QNetwork, explore: float
) -> tuple[Experience, Tally]:
    """`explore` is the chance of a random action."""
    allocator, rng = DqnAllocator(scenario, seed, network), np.random.default_rng(seed)
    wait = scenario.radio.subchannels * len(scenario.radio.powers_dbm)
    slots = []
    with open_env(scenario, seed) as env:
        while (seen := env.seen) is not None:
            features = allocator.features(seen)
            lot = rng.random(len(seen))
            action = np.where(
                lot < explore, rng.integers(wait, size=len(seen)), allocator.best_actions(features)
            )
            action[lot < explore * EXPLORING_WAIT_SHARE] = wait
            outcomes = env.step(allocator.allocations(seen, action))
            slots.append(
                (
                    seen.message,
                    features,
                    action,
                    link_reward(seen, outcomes, scenario),
                    outcomes["closed"],
                )
            )
    return Experience(*map(np.concatenate, zip(*slots, strict=True))), env.tally
