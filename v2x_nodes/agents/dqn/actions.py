"""Allocations as discrete actions: each sub-channel at each power level, and last waiting."""

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import WAIT, Allocations, Observations
from v2x_nodes.scenario.radio import RadioSettings


def wait_action(radio: RadioSettings) -> int:
    return radio.subchannels * len(radio.powers_dbm)


def to_allocations(seen: Observations, actions: Ints, radio: RadioSettings) -> Allocations:
    powers_dbm = np.array(radio.powers_dbm, float)
    return Allocations(seen.slot, *_decoded(actions, seen.width, radio.subchannels, powers_dbm))


@kernel
def _decoded(
    actions: Ints, width: Ints, subchannels: int, powers_dbm: Floats
) -> tuple[Ints, Floats]:
    """A run of sub-channels that would overhang the pool ends at its edge."""
    first = actions // len(powers_dbm)
    subchannel = np.where(first == subchannels, WAIT, np.minimum(first, subchannels - width))
    return subchannel, powers_dbm[actions % len(powers_dbm)]
