"""Check a policy's answers. A fault stops the run, with the policy's name and the slot."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.core.kernel import checked_once, helper, kernel
from v2x_nodes.radio.access.per_slot import Choices
from v2x_nodes.radio.contract import WAIT
from v2x_nodes.radio.packets import QueuedPackets


class Limits(NamedTuple):
    """What the pool allows. Without SCIs, `periods` is empty."""

    subchannels: int
    power_dbm: Floats  # For each station
    periods: Ints  # In slots, with 0 for none
    furthest: int  # The most slots that an SCI can point ahead


def refusal(policy: str, slot: int, fault: str) -> RunFailed:
    return RunFailed(f"allocator '{policy}' in slot {slot}: it gave {fault}")


def allocation_fault(answer: Choices, packets: QueuedPackets, limits: Limits) -> str:
    """Say what is wrong with the answer for the pending packets, if anything."""
    pending = answer.packet
    if not len(answer.subchannel) == len(answer.power_dbm) == len(pending):
        return (
            f"{len(answer.subchannel)} sub-channels and {len(answer.power_dbm)} powers "
            f"for {len(pending)} pending transmissions"
        )
    lengths = {len(answer.period_slots), len(answer.next_slots), len(answer.next_subchannel)}
    if lengths != {0} and not len(limits.periods):
        return "reservations, which only a sidelink pool has"
    if lengths not in ({0}, {len(pending)}):
        return "period_slots, next_slots and next_subchannel of the wrong lengths"

    i, is_in_pool = _find_illegal(packets, answer, limits)
    if i < 0:
        return ""
    packet = packets[pending[i]]
    if not is_in_pool:
        return (
            f"sub-channel {answer.subchannel[i]} at {answer.power_dbm[i]:g} dBm, but the pool has "
            f"0 to {limits.subchannels - packet['width']} for it, and powers up to "
            f"{limits.power_dbm[packet['source_row']]:g} dBm"
        )
    return (
        f"a period of {answer.period_slots[i]} slots and a next attempt {answer.next_slots[i]} "
        f"slots on at sub-channel {answer.next_subchannel[i]}, but an SCI holds a period of "
        f"{' or '.join(map(str, limits.periods))}, and up to {limits.furthest} slots on within "
        "the pool"
    )


@helper
def _fits_an_sci(choices: Choices, i: int, last_subchannel: int, limits: Limits) -> bool:
    return (
        choices.period_slots[i] in limits.periods
        and 0 <= choices.next_slots[i] <= limits.furthest
        and 0 <= choices.next_subchannel[i] <= last_subchannel
    )


@kernel
def _first_illegal(packets: QueuedPackets, choices: Choices, limits: Limits) -> tuple[int, bool]:
    """Return the first illegal choice or -1, and whether its resource and power are legal."""
    choices, limits = borrowed((choices, limits))
    for i, index in enumerate(choices.packet):
        last = limits.subchannels - packets[index].width
        most_dbm = limits.power_dbm[packets[index].source_row]
        fits = choices.subchannel[i] == WAIT or 0 <= choices.subchannel[i] <= last
        if not (fits and -np.inf < choices.power_dbm[i] <= most_dbm):
            return i, False
        if len(choices.period_slots) and not _fits_an_sci(choices, i, last, limits):
            return i, True
    return -1, True


_find_illegal = checked_once(_first_illegal)
