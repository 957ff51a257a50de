"""Our deep Q-network allocator. Its weights are shared across sub-channels and vehicles."""

import torch
from torch import Tensor, nn

from v2x_nodes.agents.features import PER_SUBCHANNEL, SCALARS, encode
from v2x_nodes.agents.q_allocator import QAllocator
from v2x_nodes.agents.q_values import Weights, action_values
from v2x_nodes.arrays import Ints, Singles2D
from v2x_nodes.radio.contract import Observations
from v2x_nodes.scenario.settings import Scenario


class QNetwork(nn.Module):
    """Maps features to the value of each sub-channel at each power, and last of waiting.

    A sub-channel is judged by its own features and by a summary of all of them, so the network
    serves any number of sub-channels. The summary also gives the value of waiting.
    """

    def __init__(self, powers: int, width: int = 32) -> None:
        super().__init__()
        self.embed = nn.Linear(PER_SUBCHANNEL, width)
        self.summarise = nn.Sequential(
            nn.Linear(width + SCALARS, 2 * width),
            nn.ReLU(),
            nn.Linear(2 * width, 2 * width),
            nn.ReLU(),
        )
        self.wait = nn.Linear(2 * width, 1)
        self.context = nn.Linear(2 * width, width)
        self.mix = nn.Linear(width, width, bias=False)
        self.advantage = nn.Linear(width, powers)

    def forward(self, features: Tensor) -> Tensor:
        scalars, rest = features[:, :SCALARS], features[:, SCALARS:]
        each = self.embed(rest.reshape(len(features), -1, PER_SUBCHANNEL)).relu_()
        summary = self.summarise(torch.cat([each.mean(dim=1), scalars], dim=1))
        over_waiting = self.advantage(self.mix(each).add_(self.context(summary)[:, None]).relu_())
        return self.wait(summary) + nn.functional.pad(over_waiting.flatten(1), (0, 1))


class DqnAllocator(QAllocator):
    """It acts through a compiled twin of the network, which shares its weights' memory."""

    def __init__(self, scenario: Scenario, seed: int, network: nn.Module) -> None:
        super().__init__(scenario, seed, network)
        self._weights = Weights(*(tensor.detach().numpy() for tensor in network.parameters()))

    @staticmethod
    def new_network(scenario: Scenario) -> nn.Module:
        return QNetwork(len(scenario.radio.powers_dbm))

    def best_actions(self, features: Singles2D) -> Ints:
        return action_values(features, self._weights).argmax(axis=1)

    def features(self, seen: Observations) -> Singles2D:
        return encode(seen, self.scenario)
