"""Congestion control: each station keeps its channel occupancy ratio under a limit for its CBR.

TS 38.214 8.1.6 says that for each priority k, the CR of the priorities from k down must respect
the limit for k. The CR is taken over the last second, and the limits are those of ETSI TS 103 574.

The standard leaves open what a station gives up. Here it gives up repeats first. They are paced
by a limit that falls smoothly with the station's recent peak of the CBR, and reaches each step of
the table before the CBR does. So repeats build up no CR for which first transmissions are dropped.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Layout
from v2x_nodes.core.draws import extend, unit
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.access.sidelink.history import History, count_since, recall

CBR_STEPS = np.array([0.3, 0.65, 0.8])
# Above each of those, for the priorities 1 and 2, 3 to 5, and 6 to 8
CR_LIMITS = np.array([(1, 0.03, 0.02), (0.02, 0.006, 0.004), (0.02, 0.003, 0.002)])
MOST_URGENT_OF_GROUP = (1, 3, 6)

REPEAT_MARGIN = 0.05  # Added to the peak. A station's CBR varies by about this from step to step.
HEADROOM = 1  # The first transmissions for which repeats leave room in the CR

BUDGET = np.dtype(
    [
        ("credit", "f8"),  # A token bucket of sub-channel slots
        ("peak_cbr", "f8"),  # It falls back to the CBR in about a second.
        ("slot", "i8"),  # Of the last update
    ]
)


class Congestion(NamedTuple):
    enabled: bool
    subchannels: int
    key: int
    history: History
    budgets: Annotated[NDArray[Any], Layout(BUDGET)]  # For each station


class Sender(NamedTuple):
    station: int  # Its index
    cbr: float  # NaN before its first measurement, when it has no limit
    slot: int


@helper
def _group_of(priority: int) -> int:
    return (priority >= MOST_URGENT_OF_GROUP[1]) + (priority >= MOST_URGENT_OF_GROUP[2])


@helper
def cr_limit(cbr: float, priority: int) -> float:
    steps = (cbr > CBR_STEPS[0]) + (cbr > CBR_STEPS[1]) + (cbr > CBR_STEPS[2])
    return CR_LIMITS[steps - 1, _group_of(priority)] if steps else 1.0


@helper
def repeat_limit(cbr: float, priority: int) -> float:
    """Interpolate the limit's logarithm between the table's steps."""
    limits = CR_LIMITS[:, _group_of(priority)]
    for step in range(len(CBR_STEPS) - 1):
        if CBR_STEPS[step] < cbr <= CBR_STEPS[step + 1]:
            share = (cbr - CBR_STEPS[step]) / (CBR_STEPS[step + 1] - CBR_STEPS[step])
            return limits[step] * math.pow(limits[step + 1] / limits[step], share)
    return cr_limit(cbr, priority)


@helper
def within_limits(congestion: Congestion, sender: Sender, priority: int, wanted: int) -> bool:
    """Say whether `wanted` more sub-channels keep the CR within every limit that covers them."""
    if not congestion.enabled or cr_limit(sender.cbr, priority) >= 1:
        return True
    history = congestion.history
    window_slots = history.rings.shape[1]
    recent = count_since(history, sender.station, sender.slot + 1 - window_slots)
    for group in range(_group_of(priority) + 1):
        most_urgent = MOST_URGENT_OF_GROUP[group]
        used = wanted
        for back in range(recent):
            sent = recall(history, sender.station, back)
            used += sent.width if sent.priority >= most_urgent else 0
        if used > cr_limit(sender.cbr, most_urgent) * window_slots * congestion.subchannels + 1e-9:
            return False
    return True


@helper
def pay_for(congestion: Congestion, sender: Sender, packet: Any) -> None:
    """Charge an attempt to its station's budget. One that is dropped must earn no repeat."""
    budget = congestion.budgets[sender.station]
    window_slots = congestion.history.rings.shape[1]
    elapsed = sender.slot - budget.slot
    if congestion.history.counts[sender.station] == 0:  # A newcomer nears its share from below.
        budget.peak_cbr = CBR_STEPS[-1]
    elif not math.isnan(sender.cbr):
        kept = math.exp(-elapsed / window_slots)
        budget.peak_cbr = sender.cbr + kept * max(budget.peak_cbr - sender.cbr, 0)

    credit = most = float(packet.max_attempts * packet.width)
    if cr_limit(sender.cbr, packet.priority) < 1:
        limit = repeat_limit(budget.peak_cbr + REPEAT_MARGIN, packet.priority)
        per_window = limit * window_slots * congestion.subchannels - HEADROOM * packet.width
        credit = min(budget.credit + per_window * elapsed / window_slots, most)
    budget.credit = max(credit - packet.width, -packet.width)
    budget.slot = sender.slot


@helper
def may_repeat(congestion: Congestion, sender: Sender, packet: Any) -> bool:
    """Say whether a repeat may follow the attempt that was just paid for."""
    if not congestion.enabled:
        return True
    # Each station has its own threshold, so that equal budgets do not all repeat in one period.
    threshold = unit(extend(congestion.key, packet.source)) * packet.width
    if congestion.budgets[sender.station].credit < threshold:
        return False
    return within_limits(congestion, sender, packet.priority, (1 + HEADROOM) * packet.width)
