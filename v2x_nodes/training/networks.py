"""The Q-networks, in torch."""

import contextlib
from collections.abc import Iterator
from itertools import pairwise

import torch
from torch import Tensor, nn

from v2x_nodes.agents.dqn.features import PER_SUBCHANNEL, SCALARS
from v2x_nodes.agents.dqn.network import WIDTH
from v2x_nodes.agents.dqn.paper import layer_widths
from v2x_nodes.core.arrays import Tensors
from v2x_nodes.scenario.settings import Scenario


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    """Keep torch to one thread for a block, because our batches are too small to gain from more."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class QNetwork(nn.Module):
    """Maps features to Q-values: one for each sub-channel at each power, then one for waiting.

    A sub-channel is judged by its own features and by a summary of all of them, so the network
    serves any number of sub-channels. The summary also gives the value of waiting.

    Args:
        powers: The number of transmit power levels.
        width: The size of a sub-channel's embedding.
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
        scalars = features[:, :SCALARS]
        by_subchannel = features[:, SCALARS:].reshape(len(features), -1, PER_SUBCHANNEL)
        embedded = self.embed(by_subchannel).relu_()
        summary = self.summarise(torch.cat([embedded.mean(dim=1), scalars], dim=1))
        in_context = self.mix(embedded).add_(self.context(summary)[:, None]).relu_()
        advantages = self.advantage(in_context).flatten(1)  # Over waiting, whose own is 0
        return self.wait(summary) + nn.functional.pad(advantages, (0, 1))


@one_thread()
def new_network(scenario: Scenario) -> nn.Module:
    """Return an untrained network, for the learner that the scenario names."""
    if scenario.allocator == "dqn":
        return QNetwork(len(scenario.radio.powers_dbm))
    pairs = pairwise(layer_widths(scenario))
    layers = [layer for pair in pairs for layer in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def tensors_of(network: nn.Module) -> Tensors:
    """Return arrays that share the memory of the network's parameters."""
    return {name: tensor.numpy() for name, tensor in network.state_dict().items()}
