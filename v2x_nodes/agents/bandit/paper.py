"""Algorithm 1 of Kim, Kim and Park. It is rewarded for Table II's size, so it learns that table."""

import numpy as np
from scipy.special import betaincinv

from v2x_nodes.agents.bandit.learning import NO_BEHAVIOUR, LearningAgent
from v2x_nodes.agents.block_size import ChannelState
from v2x_nodes.core.arrays import Ints
from v2x_nodes.scenario.settings import Scenario


class PaperBandit(LearningAgent):
    """Thompson sampling with a Beta posterior per behaviour and arm, from a uniform prior.

    Args:
        scenario: Gives the block sizes and `bandit.load`.
        seed: The episode's seed.
    """

    def __init__(self, scenario: Scenario, seed: int) -> None:
        shape = (NO_BEHAVIOUR + 1, len(scenario.pool.sizes_bits))
        super().__init__(scenario, seed, [("right", "f8", shape), ("wrong", "f8", shape)])

    def arms(self, step: int, channels: list[ChannelState], risk_class: Ints) -> Ints:
        right, wrong = self.learned["right"], self.learned["wrong"]
        where = np.arange(len(risk_class)), self.leading_behaviours()
        samples = betaincinv(1 + right[where], 1 + wrong[where], self.uniform_draws(step))
        arm = samples.argmax(axis=1)
        reward = arm == self.table_arms(risk_class)
        right[(*where, arm)] += reward
        wrong[(*where, arm)] += ~reward
        return arm
