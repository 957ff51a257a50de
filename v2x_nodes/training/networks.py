"""The Q-networks, in torch."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from v2x_nodes.agents.dqn.features import PER_SUBCHANNEL, SCALARS
from v2x_nodes.agents.dqn.network import WIDTH
from v2x_nodes.agents.dqn.paper import layer_widths
from v2x_nodes.core.arrays import Tensors
from v2x_nodes.scenario.settings import Scenario

torch.set_num_threads(1)  # The batches are too small to share out.


class QNetwork(nn.Module):
    """Maps features to the value of each sub-channel at each power, and last of waiting.

    A sub-channel is judged by its own features and by a summary of all of them, so the network
    serves any number of sub-channels. The summary also gives the value of waiting.
    """

    def __init__(self, powers: int, width: int = WIDTH) -> None:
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


def new_network(scenario: Scenario) -> nn.Module:
    """Return an untrained one, for the learner that the scenario names."""
    if scenario.allocator == "dqn":
        return QNetwork(len(scenario.radio.powers_dbm))
    pairs = pairwise(layer_widths(scenario))
    layers = [layer for pair in pairs for layer in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def tensors_of(network: nn.Module) -> Tensors:
    """Return arrays that share the memory of the network's parameters."""
    return {name: tensor.numpy() for name, tensor in network.state_dict().items()}
