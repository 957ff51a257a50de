"""Allocations as discrete actions: each sub-channel at each power level, and last waiting."""

import numpy as np

from v2x_nodes.arrays import Ints
from v2x_nodes.radio.contract import WAIT, Allocations
from v2x_nodes.scenario.settings import RadioSettings


def wait_action(radio: RadioSettings) -> int:
    return radio.subchannels * len(radio.powers_dbm)


def to_allocations(slot: int, actions: Ints, radio: RadioSettings) -> Allocations:
    subchannel, level = np.divmod(actions, len(radio.powers_dbm))
    subchannel[actions == wait_action(radio)] = WAIT
    return Allocations(slot, subchannel, np.array(radio.powers_dbm, float)[level])
