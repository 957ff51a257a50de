"""Play one episode with a Q-network, and keep what happened."""

import numpy as np

from v2x_nodes.agents.dqn import DqnAllocator, QNetwork
from v2x_nodes.arrays import Bools
from v2x_nodes.radio.tally import Tally
from v2x_nodes.scenario.settings import Scenario, steps_in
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
    slots, deadlines = [], []
    with open_env(scenario, seed, rng.integers(steps_in(scenario.training.warm_up_s) + 1)) as env:
        while (seen := env.seen) is not None:
            features = allocator.features(seen)
            lot = rng.random(len(seen))
            action = np.where(
                lot < explore, rng.integers(wait, size=len(seen)), allocator.best_actions(features)
            )
            action[lot < explore * EXPLORING_WAIT_SHARE] = wait
            outcomes = env.step(allocator.allocations(seen, action))
            reward = link_reward(seen, outcomes, scenario)
            slots.append((seen.message, features, action, reward, outcomes["closed"]))
            deadlines.append(seen.slot + seen.slots_left)
            end_slot = seen.slot + 1
    experience = Experience(*map(np.concatenate, zip(*slots, strict=True)))
    _charge_crowded_out(experience, np.concatenate(deadlines) <= end_slot)
    return experience, env.tally


def _charge_crowded_out(experience: Experience, due: Bools) -> None:
    """A payload that expires behind a safety message has no last slot. Its last decision pays."""
    from_end = np.unique(experience.message[::-1], return_index=True)[1]
    last = len(experience.message) - 1 - from_end
    missed = last[due[last] & ~experience.closed[last]]
    experience.reward[missed] -= 1
    experience.closed[missed] = True
