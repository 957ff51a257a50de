"""Allocations as discrete actions: each sub-channel at each power level, and last waiting."""

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import WAIT, Allocations, Observations
from v2x_nodes.scenario.radio import RadioSettings


def wait_action(radio: RadioSettings) -> int:
    return radio.subchannels * len(radio.powers_dbm)


class ActionDecoder:
    def __init__(self, radio: RadioSettings) -> None:
        self._powers_dbm = np.array(radio.powers_dbm, float)

    def __call__(self, seen: Observations, actions: Ints) -> Allocations:
        subchannel, power_dbm = _decoded(actions, seen.width, seen.subchannels, self._powers_dbm)
        return Allocations(seen.slot, subchannel, power_dbm)


@kernel
def _decoded(
    actions: Ints, width: Ints, subchannels: int, powers_dbm: Floats
) -> tuple[Ints, Floats]:
    """A run of sub-channels that would overhang the pool ends at its edge."""
    subchannel = np.empty_like(actions)
    power_dbm = np.empty(len(actions))
    for i, action in enumerate(actions):
        first, level = divmod(action, len(powers_dbm))
        subchannel[i] = WAIT if first == subchannels else min(first, subchannels - width[i])
        power_dbm[i] = powers_dbm[level]
    return subchannel, power_dbm
