"""The forward pass of `QNetwork` as one kernel. On a slot's few rows, torch is mostly overhead."""

from typing import NamedTuple

import numpy as np
import scipy.linalg  # noqa: F401  # Its BLAS does the products.
import threadpoolctl

from v2x_nodes.agents.features import PER_SUBCHANNEL, SCALARS
from v2x_nodes.arrays import Singles, Singles2D
from v2x_nodes.kernel import helper, kernel

threadpoolctl.threadpool_limits(1, "blas")  # They are too small to share out.


class Weights(NamedTuple):
    """In the order of the network's parameters."""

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
def action_values(features: Singles2D, weights: Weights) -> Singles2D:
    count, subchannels = len(features), (features.shape[1] - SCALARS) // PER_SUBCHANNEL
    width, powers = np.uint64(len(weights.embed)), len(weights.advantage)
    rest = features[:, SCALARS:].copy().reshape(-1, PER_SUBCHANNEL)
    each = _layer(rest, weights.embed, weights.embed_bias, 0)
    pooled = np.zeros((count, len(weights.embed) + SCALARS), np.float32)
    for row in range(len(each)):
        mean = pooled[row // subchannels]
        for unit in range(width):
            mean[unit] += each[row, unit] * np.float32(1 / subchannels)
    pooled[:, -SCALARS:] = features[:, :SCALARS]
    summary = _layer(pooled, weights.first, weights.first_bias, 0)
    summary = _layer(summary, weights.second, weights.second_bias, 0)
    context = _layer(summary, weights.context, weights.context_bias, -np.inf)
    mixed = each @ weights.mix.T
    for row in range(len(mixed)):
        shared = context[row // subchannels]
        for unit in range(width):
            mixed[row, unit] = max(mixed[row, unit] + shared[unit], np.float32(0))
    over_waiting = _layer(mixed, weights.advantage, weights.advantage_bias, -np.inf)
    values = np.zeros((count, subchannels * powers + 1), np.float32)
    values[:, :-1] = over_waiting.reshape(count, subchannels * powers)
    return values + _layer(summary, weights.wait, weights.wait_bias, -np.inf)
