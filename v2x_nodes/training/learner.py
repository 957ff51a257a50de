"""The Q-learning update."""

import copy

import numpy as np
import torch
from torch import Tensor, nn

from v2x_nodes.core.arrays import Tensors
from v2x_nodes.scenario.training import Learning, PaperLearning
from v2x_nodes.training.networks import one_thread
from v2x_nodes.training.replay import Replay, Transitions


class Learner:
    """Trains `network`, on a GPU where there is one. The network itself stays on the CPU, to act.

    Ours is a double DQN with Adam. The paper's is equations 12 and 13 with RMSProp.

    Args:
        network: The Q-network, whose weights are updated in place.
        settings: The hyperparameters. `PaperLearning` selects the paper's update.
    """

    @one_thread()
    def __init__(self, network: nn.Module, settings: Learning) -> None:
        self._network = network
        self._settings = settings
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._online = (
            network if self._device.type == "cpu" else copy.deepcopy(network).to(self._device)
        )
        self._target = copy.deepcopy(self._online)
        self._as_paper = isinstance(settings, PaperLearning)
        weights = self._online.parameters()
        self._optimiser = (
            torch.optim.RMSprop(weights)
            if self._as_paper
            else torch.optim.Adam(weights, fused=True)
        )
        self._updates = 0

    @one_thread()
    def learn(self, replay: Replay, progress: float, rng: np.random.Generator) -> float:
        """Make a round's updates, and return the last loss. `progress` runs from 0 to 1."""
        settings = self._settings
        rates = [settings.learning_rate, settings.last_learning_rate]
        self._optimiser.param_groups[0]["lr"] = float(np.interp(progress, [0, 1], rates))
        for _ in range(settings.round_updates):
            if self._updates % settings.target_every == 0:
                self._target.load_state_dict(self._online.state_dict())
            loss = self._update(replay.sample(settings.batch, rng))
            self._updates += 1
        self._copy_to_cpu()
        return loss.item()

    def _update(self, batch: Transitions) -> Tensor:
        def tensor(column: np.ndarray) -> Tensor:
            return torch.from_numpy(column).to(self._device)

        with torch.no_grad():
            next_state = tensor(batch.next_state).float()
            next_values = self._target(next_state)
            # Double DQN: the online network picks the action, and the target network values it.
            ranking = next_values if self._as_paper else self._online(next_state)
            next_value = next_values.gather(1, ranking.argmax(dim=1, keepdim=True)).squeeze(1)
            target = tensor(batch.reward) + tensor(batch.discount) * next_value
        values = self._online(tensor(batch.state).float())
        value = values.gather(1, tensor(batch.action)[:, None]).squeeze(1)
        loss = nn.functional.mse_loss(value, target)
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        return loss.detach()

    def _copy_to_cpu(self) -> None:
        if self._online is not self._network:
            self._network.load_state_dict(self._online.state_dict())

    def state(self) -> Tensors:
        """Return the weights and the optimiser's moments, under flat names."""
        moments = self._optimiser.state_dict()["state"]
        tensors = {
            f"optimiser/{index}/{name}": value
            for index, entry in moments.items()
            for name, value in entry.items()
        }
        tensors |= {f"online/{name}": value for name, value in self._online.state_dict().items()}
        return {name: value.cpu().numpy() for name, value in tensors.items()}

    @one_thread()
    def restore(self, tensors: Tensors) -> None:
        """Take up what `state` returned."""
        weights = {}
        optimiser = self._optimiser.state_dict()
        for key, value in tensors.items():
            match key.split("/"):
                case ["online", name]:
                    weights[name] = torch.from_numpy(value)
                case ["optimiser", index, name]:
                    optimiser["state"].setdefault(int(index), {})[name] = torch.from_numpy(value)
        self._online.load_state_dict(weights)
        self._optimiser.load_state_dict(optimiser)
        self._copy_to_cpu()
