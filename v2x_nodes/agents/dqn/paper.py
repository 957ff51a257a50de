"""The state, actions and network of Han and So's DQN (Sensors, 2023)."""

from itertools import pairwise

import numpy as np

from v2x_nodes.agents.dqn.actions import wait_action
from v2x_nodes.agents.dqn.q_allocator import QAllocator, Shapes, layer_shapes
from v2x_nodes.core.arrays import Ints, Singles2D, Tensors, rows_of
from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.scenario.settings import Scenario

HIDDEN_LAYERS = (500, 250, 120)
# The paper does not say how it scales its inputs. Ours are dB over noise, divided by this.
SCALE_DB = 30.0


def layer_widths(scenario: Scenario) -> tuple[int, ...]:
    return 4 * scenario.radio.subchannels + 2, *HIDDEN_LAYERS, wait_action(scenario.radio)


class PaperAllocator(QAllocator):
    can_wait = False

    def __init__(self, scenario: Scenario, seed: int, tensors: Tensors) -> None:
        super().__init__(scenario, seed, tensors)
        self._last_senders = self._last_subchannels = np.empty(0, np.int64)

    @staticmethod
    def shapes(scenario: Scenario) -> Shapes:
        shapes: Shapes = {}
        for place, widths in enumerate(pairwise(layer_widths(scenario))):
            shapes |= layer_shapes(str(2 * place), *widths)  # A ReLU stands between two.
        return shapes

    def values(self, features: Singles2D) -> Singles2D:
        tensors = list(self.tensors.values())
        for weights, bias in zip(tensors[::2], tensors[1::2], strict=True):
            values = features @ weights.T + bias
            features = np.maximum(values, 0)
        return values

    def features(self, seen: Observations) -> Singles2D:
        """Equation 8: H, I, G and N for each sub-channel, then U and L."""
        radio = self.scenario.radio
        power_mw = 10 ** (radio.tx_power_dbm / 10)
        noise_mw = 10 ** (self.scenario.pool.noise_dbm / 10)
        heard_mw = np.hstack([power_mw * seen.v2i_gain, seen.interference_mw, power_mw * seen.gain])
        return np.column_stack(
            [
                np.log10(heard_mw / noise_mw + 0.01) * (10 / SCALE_DB),
                self._chosen_nearby(seen),
                seen.slots_left / radio.slots_per_step,
                seen.bits / self.scenario.payloads.bits,
            ]
        ).astype(np.float32)

    def act(self, seen: Observations, actions: Ints) -> Allocations:
        allocations = super().act(seen, actions)
        self._last_senders = seen.vehicle
        self._last_subchannels = allocations.subchannel
        return allocations

    def _chosen_nearby(self, seen: Observations) -> Singles2D:
        """Count last slot's choices at the link's two ends, as its "surrounding vehicles"."""
        chosen = np.zeros((len(seen.listener) + 1, seen.subchannels), np.float32)  # Last: nobody
        np.add.at(chosen, (rows_of(self._last_senders, seen.listener), self._last_subchannels), 1)
        chosen[-1] = 0
        return (
            chosen[rows_of(seen.vehicle, seen.listener)]
            + chosen[rows_of(seen.partner, seen.listener)]
        )
