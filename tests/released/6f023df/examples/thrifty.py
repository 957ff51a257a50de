"""An allocator in ten lines. In this folder: v2x run underlay --set allocator=thrifty:Thrifty"""

import numpy as np

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.radio.contract import Allocations


class Thrifty(Allocator):
    """Takes greedy's sub-channel, with just the power for an SINR of 15 dB."""

    def allocate(self, seen):
        sinr_per_mw = (seen.gain + 1e-30) / seen.interference_mw
        power_dbm = 15 - 10 * np.log10(sinr_per_mw.max(axis=1))
        return Allocations(seen.slot, sinr_per_mw.argmax(axis=1), power_dbm.clip(5, 23))
