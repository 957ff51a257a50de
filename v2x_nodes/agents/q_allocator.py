"""An allocator that takes the action to which its Q-network gives the highest value."""

from abc import abstractmethod

import numpy as np
import torch
from torch import nn

from v2x_nodes.agents.actions import to_allocations
from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.arrays import Ints, Singles2D
from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.scenario.settings import Scenario

# The batches are too small to share out, and the other core belongs to the other nodes.
torch.set_num_threads(1)


class QAllocator(Allocator):
    can_wait = True

    def __init__(self, scenario: Scenario, seed: int, network: nn.Module) -> None:
        super().__init__(scenario, seed)
        self.network = network

    @staticmethod
    @abstractmethod
    def new_network(scenario: Scenario) -> nn.Module:
        """Return an untrained network that maps features to the value of each action."""

    @abstractmethod
    def features(self, seen: Observations) -> Singles2D:
        """Return one row for each pending transmission."""

    def allocate(self, seen: Observations) -> Allocations:
        return self.act(seen, self.best_actions(self.features(seen)))

    def best_actions(self, features: Singles2D) -> Ints:
        if not len(features):
            return np.empty(0, np.int64)
        with torch.inference_mode():
            return self.network(torch.from_numpy(features)).numpy().argmax(axis=1)

    def act(self, seen: Observations, actions: Ints) -> Allocations:
        return to_allocations(seen, actions, self.scenario.radio)
