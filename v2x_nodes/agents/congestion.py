"""Congestion control: a vehicle drops a transmission that would take its CR over the limit."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Layout
from v2x_nodes.core.kernel import helper

WINDOW_SLOTS = 1000
# ETSI TS 103 574, by CBR, and for the priorities 1 and 2, 3 to 5, and 6 to 8
_CR_LIMITS = np.array([(1, 1, 1), (1, 0.03, 0.02), (0.02, 0.006, 0.004), (0.02, 0.003, 0.002)])

# For each seat, a ring of the sub-channels that it used in each slot
Uses = Annotated[NDArray[np.int8], Layout(np.int8, 2)]


@helper
def cr_limit(cbr: float, priority: int) -> float:
    """There is none before the first measurement, when the CBR is NaN."""
    return _CR_LIMITS[(cbr > 0.3) + (cbr > 0.65) + (cbr > 0.8), (priority > 2) + (priority > 5)]


@helper
def admit(used: Uses, seat: int, slot: int, width: int, subchannels: int, limit: float) -> bool:
    """Book a transmission if the CR allows it. The caller has cleared this slot of the ring."""
    allowed = limit >= 1 or used[seat].sum() + width <= limit * WINDOW_SLOTS * subchannels + 1e-9
    used[seat, slot % WINDOW_SLOTS] = width * allowed
    return allowed
