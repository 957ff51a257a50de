"""Our deep Q-network allocator. Its weights are shared across sub-channels and vehicles."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.agents.dqn.features import PER_SUBCHANNEL, SCALARS, encode, scales_of
from v2x_nodes.agents.dqn.q_allocator import QAllocator, Shapes, layer_shapes
from v2x_nodes.core.arrays import Singles, Singles2D, Tensors
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import checked_once, helper, kernel
from v2x_nodes.radio.contract import Observations
from v2x_nodes.scenario.settings import Scenario

WIDTH = 32
_FIELD_OF_TENSOR = {
    "mix.weight": "mix",
    **{
        f"{layer}.{part}": field + suffix
        for layer, field in [
            ("embed", "embed"),
            ("summarise.0", "first"),
            ("summarise.2", "second"),
            ("wait", "wait"),
            ("context", "context"),
            ("advantage", "advantage"),
        ]
        for part, suffix in [("weight", ""), ("bias", "_bias")]
    },
}


class DqnAllocator(QAllocator):
    def __init__(self, scenario: Scenario, seed: int, tensors: Tensors) -> None:
        super().__init__(scenario, seed, tensors)
        fields = {field: self.tensors[name] for name, field in _FIELD_OF_TENSOR.items()}
        self._weights = _Weights(**fields)
        self._values = checked_once(_values)
        self._scales = scales_of(scenario)

    @staticmethod
    def shapes(scenario: Scenario) -> Shapes:
        return {
            **layer_shapes("embed", PER_SUBCHANNEL, WIDTH),
            **layer_shapes("summarise.0", WIDTH + SCALARS, 2 * WIDTH),
            **layer_shapes("summarise.2", 2 * WIDTH, 2 * WIDTH),
            **layer_shapes("wait", 2 * WIDTH, 1),
            **layer_shapes("context", 2 * WIDTH, WIDTH),
            "mix.weight": (WIDTH, WIDTH),
            **layer_shapes("advantage", WIDTH, len(scenario.radio.powers_dbm)),
        }

    def features(self, seen: Observations) -> Singles2D:
        return encode(seen, self._scales)

    def values(self, features: Singles2D) -> Singles2D:
        return self._values(np.ascontiguousarray(features, np.float32), self._weights)


class _Weights(NamedTuple):
    embed: Singles2D
    embed_bias: Singles
    first: Singles2D
    first_bias: Singles
    second: Singles2D
    second_bias: Singles
    wait: Singles2D
    wait_bias: Singles
    context: Singles2D
    context_bias: Singles
    mix: Singles2D
    advantage: Singles2D
    advantage_bias: Singles


@helper
def _layer(inputs: Singles2D, weights: Singles2D, bias: Singles, least: float) -> Singles2D:
    """With `least` 0, a ReLU follows."""
    outputs = inputs @ weights.T
    for row in range(len(outputs)):
        for unit in range(np.uint64(len(bias))):
            outputs[row, unit] = max(outputs[row, unit] + bias[unit], np.float32(least))
    return outputs


@kernel
def _values(features: Singles2D, weights: _Weights) -> Singles2D:
    """Plain loops stand in for slices, whose copies cost numba more than the products do."""
    weights = borrowed(weights)
    count = len(features)
    subchannels = (features.shape[1] - SCALARS) // PER_SUBCHANNEL
    width = len(weights.embed)
    powers = len(weights.advantage)
    by_subchannel = np.empty((count, subchannels * PER_SUBCHANNEL), np.float32)
    pooled = np.zeros((count, width + SCALARS), np.float32)
    for i in range(count):
        for k in range(np.uint64(by_subchannel.shape[1])):
            by_subchannel[i, k] = features[i, k + np.uint64(SCALARS)]
        for k in range(SCALARS):
            pooled[i, width + k] = features[i, k]

    each = _layer(by_subchannel.reshape(-1, PER_SUBCHANNEL), weights.embed, weights.embed_bias, 0)
    for i in range(count):
        for row in range(i * subchannels, (i + 1) * subchannels):
            for unit in range(np.uint64(width)):
                pooled[i, unit] += each[row, unit] * np.float32(1 / subchannels)
    summary = _layer(pooled, weights.first, weights.first_bias, 0)
    summary = _layer(summary, weights.second, weights.second_bias, 0)
    context = _layer(summary, weights.context, weights.context_bias, -np.inf)
    mixed = each @ weights.mix.T
    for i in range(count):
        for row in range(i * subchannels, (i + 1) * subchannels):
            for unit in range(np.uint64(width)):
                mixed[row, unit] = max(mixed[row, unit] + context[i, unit], np.float32(0))

    over_waiting = _layer(mixed, weights.advantage, weights.advantage_bias, -np.inf)
    over_waiting = over_waiting.reshape(count, subchannels * powers)
    waiting = _layer(summary, weights.wait, weights.wait_bias, -np.inf)
    values = np.empty((count, subchannels * powers + 1), np.float32)
    for i in range(count):
        for action in range(np.uint64(subchannels * powers)):
            values[i, action] = over_waiting[i, action] + waiting[i, 0]
        values[i, -1] = waiting[i, 0]
    return values
