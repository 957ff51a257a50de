"""The double-DQN update."""

import copy

import numpy as np
import torch
from torch import nn

from v2x_nodes.agents.checkpoint import Tensors
from v2x_nodes.scenario.settings import TrainingSettings
from v2x_nodes.training.replay import Replay


class Learner:
    """Learns on a GPU where there is one. Acting stays on the CPU, beside the simulation."""

    def __init__(self, network: nn.Module, settings: TrainingSettings) -> None:
        self._settings = settings
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.online = copy.deepcopy(network).to(self._device)
        self._target = copy.deepcopy(self.online)
        self._optimiser = torch.optim.Adam(self.online.parameters(), fused=True)

    def learn(self, replay: Replay, learning_rate: float, rng: np.random.Generator) -> float:
        """Make one episode's updates, and return their mean loss."""
        self._optimiser.param_groups[0]["lr"] = learning_rate
        losses = []
        for update in range(self._settings.updates_per_episode):
            if update % self._settings.target_every == 0:
                self._target.load_state_dict(self.online.state_dict())
            batch = replay.sample(self._settings.batch, rng)
            losses.append(
                self._update(*(torch.from_numpy(part).to(self._device) for part in batch))
            )
        return torch.stack(losses).mean().item()

    def _update(
        self,
        state: torch.Tensor,
        action: torch.Tensor,
        gain: torch.Tensor,
        carry: torch.Tensor,
        successor: torch.Tensor,
    ) -> torch.Tensor:
        with torch.no_grad():
            successor = successor.float()
            best = self.online(successor).argmax(dim=1, keepdim=True)
            wanted = gain + carry * self._target(successor).gather(1, best)[:, 0]
        loss = nn.functional.mse_loss(
            self.online(state.float()).gather(1, action[:, None])[:, 0], wanted
        )
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        return loss.detach()

    def state(self) -> Tensors:
        """Return the weights and the optimiser's moments, under flat names."""
        moments = self._optimiser.state_dict()["state"]
        tensors = {
            f"optimiser/{index}/{name}": value
            for index, entry in moments.items()
            for name, value in entry.items()
        }
        return tensors | {
            f"online/{name}": value for name, value in self.online.state_dict().items()
        }

    def restore(self, tensors: Tensors) -> None:
        weights, optimiser = {}, self._optimiser.state_dict()
        for key, value in tensors.items():
            match key.split("/"):
                case ["online", name]:
                    weights[name] = value
                case ["optimiser", index, name]:
                    optimiser["state"].setdefault(int(index), {})[name] = value
        self.online.load_state_dict(weights)
        self._optimiser.load_state_dict(optimiser)
