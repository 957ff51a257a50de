"""An allocator that takes the action to which its Q-network gives the highest value.

The networks are built and trained in torch, in `training.networks`. They act through twins on
arrays, because loading torch takes seconds, and on a slot's few rows it is mostly overhead.
"""

from abc import abstractmethod
from contextlib import AbstractContextManager

import scipy.linalg  # noqa: F401  # Kernels use its BLAS.
import threadpoolctl

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.agents.dqn.actions import ActionDecoder
from v2x_nodes.core.arrays import Ints, Singles2D, Tensors
from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.scenario.settings import Scenario

Shapes = dict[str, tuple[int, ...]]
_LIBRARIES = threadpoolctl.ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[object]:
    """A slot's products are too small to share out. This costs too much to enter in each slot."""
    return _LIBRARIES.limit(limits=1, user_api="blas")


def layer_shapes(name: str, inputs: int, outputs: int) -> Shapes:
    return {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}


class QAllocator(Allocator):
    can_wait = True

    def __init__(self, scenario: Scenario, seed: int, tensors: Tensors) -> None:
        """A trainer may go on changing `tensors` in place."""
        super().__init__(scenario, seed)
        self._decode = ActionDecoder(scenario.radio)
        self.tensors = {name: tensors[name] for name in self.shapes(scenario)}

    @staticmethod
    @abstractmethod
    def shapes(scenario: Scenario) -> Shapes:
        """Return the network's parameters, in the order of its layers."""

    @abstractmethod
    def features(self, seen: Observations) -> Singles2D:
        """Return one row for each pending transmission."""

    @abstractmethod
    def values(self, features: Singles2D) -> Singles2D:
        """Return each row's value of each action."""

    def allocate(self, seen: Observations) -> Allocations:
        return self.act(seen, self.best_actions(self.features(seen)))

    def best_actions(self, features: Singles2D) -> Ints:
        return self.values(features).argmax(axis=1)

    def act(self, seen: Observations, actions: Ints) -> Allocations:
        return self._decode(seen, actions)
