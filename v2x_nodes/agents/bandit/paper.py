"""Algorithm 1 of Kim, Kim and Park. Its reward is for picking Table II's size, which it learns."""

import numpy as np
from scipy.special import betaincinv

from v2x_nodes.agents.bandit.learning import NO_BEHAVIOUR, LearningAgent
from v2x_nodes.agents.block_size import ChannelState
from v2x_nodes.core.arrays import Ints
from v2x_nodes.scenario.settings import Scenario


class PaperBandit(LearningAgent):
    """One Beta pair for each behaviour and arm, which starts even."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        shape = (NO_BEHAVIOUR + 1, len(scenario.pool.sizes_bits))
        super().__init__(scenario, seed, [("right", "f8", shape), ("wrong", "f8", shape)])

    def arms(self, step: int, channels: list[ChannelState], risk_class: Ints) -> Ints:
        right, wrong = self.learned["right"], self.learned["wrong"]
        where = np.arange(len(risk_class)), self.leading_behaviours()
        arm = betaincinv(1 + right[where], 1 + wrong[where], self.lots(step)).argmax(axis=1)
        reward = arm == self.table_arms(risk_class)
        right[(*where, arm)] += reward
        wrong[(*where, arm)] += ~reward
        return arm
