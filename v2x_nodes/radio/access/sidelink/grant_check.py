"""Check a `Scheduler`'s answer against the requests, as the MAC made them."""

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.access.sidelink.requests import GrantColumns, Kept, RequestColumns

MAX_LENGTH = 10_000
LEGAL, UNKNOWN_REQUEST, OUTSIDE_WINDOW, OUTSIDE_POOL, TOO_MANY, TOO_CLOSE = range(6)


def grant_fault(
    answer: GrantColumns, asked: RequestColumns, kept: Kept, most_dbm: Floats, least_gap: int
) -> str:
    """Say what is wrong, if anything. `most_dbm` has each request's highest power."""
    count = len(asked.vehicle)
    if not len(answer.request) == len(answer.slot) == len(answer.subchannel):
        return "request, slot and subchannel of different lengths"
    if not len(answer.power_dbm) == len(answer.length) == count:
        return (
            f"{len(answer.power_dbm)} powers and {len(answer.length)} lengths for {count} requests"
        )
    for i, (power_dbm, length) in enumerate(zip(answer.power_dbm, answer.length, strict=True)):
        if not -np.inf < power_dbm <= most_dbm[i]:
            return f"a power of {power_dbm:g} dBm, not a finite one up to {most_dbm[i]:g} dBm"
        if not 1 <= length <= MAX_LENGTH:
            return f"a length of {length} packets, but it must be from 1 to {MAX_LENGTH:,}"

    k, fault = _first_illegal(answer, asked, kept, least_gap)
    if fault == LEGAL:
        return ""
    i = answer.request[k]
    if fault == UNKNOWN_REQUEST:
        return f"a resource to request {i}, but the requests are 0 to {count - 1}"
    first_slot = asked.first_slot[i]
    causes = {
        OUTSIDE_WINDOW: f"its window is slots {first_slot} to {first_slot + asked.slots[i] - 1}",
        OUTSIDE_POOL: f"the pool has 0 to {asked.candidates.shape[2] - asked.width[i]} for it",
        TOO_MANY: f"it asked for at most {asked.wanted[i]} resources",
        TOO_CLOSE: f"its resources, `kept` ones too, must be {least_gap} or more slots apart",
    }
    return (
        f"vehicle {asked.vehicle[i]} slot {answer.slot[k]} at sub-channel {answer.subchannel[k]}, "
        f"but {causes[fault]}"
    )


@kernel
def _first_illegal(
    answer: GrantColumns, asked: RequestColumns, kept: Kept, least_gap: int
) -> tuple[int, int]:
    given = np.zeros(len(asked.vehicle), np.int64)
    for k, i in enumerate(answer.request):
        if not 0 <= i < len(given):
            return k, UNKNOWN_REQUEST
        slot = answer.slot[k]
        if not 0 <= slot - asked.first_slot[i] < asked.slots[i]:
            return k, OUTSIDE_WINDOW
        if not 0 <= answer.subchannel[k] <= asked.candidates.shape[2] - asked.width[i]:
            return k, OUTSIDE_POOL
        given[i] += 1
        if given[i] > asked.wanted[i]:
            return k, TOO_MANY
        for earlier in range(k):
            if answer.request[earlier] == i and abs(answer.slot[earlier] - slot) < least_gap:
                return k, TOO_CLOSE
        for other, request in enumerate(kept.request):
            if request == i and abs(kept.slot[other] - slot) < least_gap:
                return k, TOO_CLOSE
    return -1, LEGAL
