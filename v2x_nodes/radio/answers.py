"""Check what the agents answer. A fault stops the run, with the policy's name and the time."""

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import WAIT, Allocations, BlockSizes, Outbox
from v2x_nodes.scenario.settings import Scenario

FURTHEST_NEXT_SLOTS = {"nr": 31, "lte": 15}  # That an SCI can point to


def arms_chosen(sizes: BlockSizes, outbox: Outbox, scenario: Scenario) -> Ints:
    """Return the arm of each beacon."""
    allowed, sender = scenario.pool.sizes_bits, outbox.beacons.sender
    if sizes.step != outbox.step:
        fault = f"an answer for step {sizes.step}"
    elif len(sizes.vehicle) != len(sizes.bits):
        fault = f"{len(sizes.bits)} sizes for {len(sizes.vehicle)} vehicles"
    else:
        order = np.argsort(sizes.vehicle)
        bits = carried_over(sizes.bits[order], rows_of(sender, sizes.vehicle[order]), 0)
        if ((arm := rows_of(bits, np.array(allowed))) >= 0).all():
            return arm
        wrong = arm.argmin()
        fault = f"vehicle {sender[wrong]} {bits[wrong]} bits, but the sizes are {list(allowed)}"
    raise RunFailed(f"tbs '{scenario.tbs}' in step {outbox.step}: it gave {fault}")


class AllocationCheck:
    def __init__(self, scenario: Scenario) -> None:
        radio, self._name = scenario.radio, scenario.allocator
        self._subchannels, self._most_dbm = radio.subchannels, float(radio.tx_power_dbm)
        self._period = radio.slots_in(scenario.messages.period_ms)
        self._furthest = FURTHEST_NEXT_SLOTS.get(radio.pool, 0)

    def __call__(self, given: Allocations, width: Ints, slot: int) -> None:
        """`width` is that of each pending transmission."""
        if fault := self._fault(given, width, slot):
            raise RunFailed(f"allocator '{self._name}' in slot {slot}: it gave {fault}")

    def _fault(self, given: Allocations, width: Ints, slot: int) -> str:
        subchannel, power_dbm, count = given.subchannel, given.power_dbm, len(width)
        if given.slot != slot:
            return f"an answer for slot {given.slot}"
        if not len(subchannel) == len(power_dbm) == count:
            return (
                f"{len(subchannel)} sub-channels and {len(power_dbm)} powers "
                f"for {count} pending transmissions"
            )
        if (
            i := _first_illegal(width, subchannel, power_dbm, self._subchannels, self._most_dbm)
        ) >= 0:
            return (
                f"sub-channel {subchannel[i]} at {power_dbm[i]:g} dBm, but the pool has 0 to "
                f"{self._subchannels - width[i]} for it, and powers up to {self._most_dbm:g} dBm"
            )
        every, after, at = given.period_slots, given.next_slots, given.next_subchannel
        if len(every) == len(after) == len(at) == 0:
            return ""
        if not self._furthest:
            return "reservations, which only a sidelink pool has"
        if not len(every) == len(after) == len(at) == count:
            return "period_slots, next_slots and next_subchannel of the wrong lengths"
        limits = self._subchannels, self._period, self._furthest
        if (i := _first_unannounceable(width, every, after, at, *limits)) >= 0:
            return (
                f"a period of {every[i]} slots and a next attempt {after[i]} slots on at "
                f"sub-channel {at[i]}, but an SCI holds a period of 0 or {self._period}, and up "
                f"to {self._furthest} slots on within the pool"
            )
        return ""


@kernel
def _first_illegal(
    width: Ints, subchannel: Ints, power_dbm: Floats, subchannels: int, most_dbm: float
) -> int:
    for i, first in enumerate(subchannel):
        fits = first == WAIT or 0 <= first <= subchannels - width[i]
        if not (fits and -np.inf < power_dbm[i] <= most_dbm):
            return i
    return -1


@kernel
def _first_unannounceable(
    width: Ints, every: Ints, after: Ints, at: Ints, subchannels: int, period: int, furthest: int
) -> int:
    for i in range(len(width)):
        timely = (every[i] == 0 or every[i] == period) and 0 <= after[i] <= furthest
        if not (timely and 0 <= at[i] <= subchannels - width[i]):
            return i
    return -1
