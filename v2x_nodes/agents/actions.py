"""Allocations as discrete actions: each sub-channel at each power level, and last waiting."""

import numpy as np

from v2x_nodes.arrays import Ints
from v2x_nodes.radio.contract import WAIT, Allocations, Observations
from v2x_nodes.scenario.radio import RadioSettings


def wait_action(radio: RadioSettings) -> int:
    return radio.subchannels * len(radio.powers_dbm)


def to_allocations(seen: Observations, actions: Ints, radio: RadioSettings) -> Allocations:
    """A run that would overhang the pool ends at its edge."""
    subchannel, level = np.divmod(actions, len(radio.powers_dbm))
    subchannel = np.minimum(subchannel, radio.subchannels - seen.width)
    subchannel[actions == wait_action(radio)] = WAIT
    return Allocations(seen.slot, subchannel, np.array(radio.powers_dbm, float)[level])
