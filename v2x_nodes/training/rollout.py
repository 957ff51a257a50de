"""Play an episode with a Q-network, in rounds of slots."""

from collections.abc import Iterator

import numpy as np

from v2x_nodes.agents.dqn.actions import wait_action
from v2x_nodes.agents.dqn.q_allocator import QAllocator
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints, Singles2D
from v2x_nodes.radio.contract import Observations
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.training.replay import Decisions
from v2x_nodes.training.rewards import MISSED_PAYLOAD, link_reward, paper_reward

EXPLORING_WAIT_SHARE = 0.2  # Waiting is one action among many, and would hardly be tried


class Rollout:
    """For `dqn` a trajectory is one message. For the paper's learners it is a link, without end."""

    def __init__(self, simulation: Simulation, allocator: QAllocator, explore: float) -> None:
        """`explore` is the chance of a random action."""
        self._simulation = simulation
        self._allocator = allocator
        self._explore = explore
        self._rng = np.random.default_rng(allocator.seed)
        self._ours = allocator.scenario.allocator == "dqn"
        self.reward = 0.0

    def rounds(self, slots: int) -> Iterator[Decisions]:
        """A trajectory that goes on begins the next round with its last decision."""
        parts: list[Decisions] = []
        deadlines: list[Ints] = []
        while isinstance(seen := self._simulation.observe(), Observations):
            parts.append(self._decide(seen))
            deadlines.append(seen.slot + seen.slots_left)
            if (seen.slot + 1) % slots and not self._simulation.done:
                continue
            made = Decisions.joined(parts)
            deadline = np.concatenate(deadlines)
            last = made.last_rows()
            if self._ours:
                # A payload that expires behind a safety message has no last slot to be charged in.
                missed = last[(deadline[last] <= seen.slot + 1) & ~made.terminal[last]]
                made.reward[missed] -= MISSED_PAYLOAD
                made.terminal[missed] = True
                self.reward -= MISSED_PAYLOAD * len(missed)
            yield made
            going_on = last[~made.terminal[last]]
            parts = [made.take(going_on)]
            deadlines = [deadline[going_on]]

    def _decide(self, seen: Observations) -> Decisions:
        scenario = self._allocator.scenario
        features = self._allocator.features(seen)
        action = self._choose(features)
        self._simulation.answer_typed(self._allocator.act(seen, action))
        outcomes = self._simulation.outcomes
        if self._ours:
            reward = link_reward(seen, outcomes, scenario)
            made = Decisions(seen.message, features, action, reward, outcomes["closed"])
        else:
            reward = paper_reward(seen, outcomes, scenario)
            made = Decisions(
                draws.pair(seen.vehicle, seen.link + 1),
                features,
                action,
                reward,
                np.zeros(len(seen), bool),
            )
        self.reward += float(reward.sum())
        return made

    def _choose(self, features: Singles2D) -> Ints:
        wait = wait_action(self._allocator.scenario.radio)
        draw = self._rng.random(len(features))
        action = self._rng.integers(wait, size=len(draw))
        exploits = draw >= self._explore
        action[exploits] = self._allocator.best_actions(features[exploits])
        if self._allocator.can_wait:
            action[draw < self._explore * EXPLORING_WAIT_SHARE] = wait
        return action
