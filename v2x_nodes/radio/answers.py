"""Check what the agents answer. A fault stops the run, with the policy's name and the time."""

import numpy as np

from v2x_nodes.arrays import Ints, carried_over, rows_of
from v2x_nodes.errors import RunFailed
from v2x_nodes.radio.contract import WAIT, Allocations, BlockSizes, Outbox, Reservations
from v2x_nodes.radio.radiate import first_illegal
from v2x_nodes.radio.records import Packets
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


def check_allocations(
    given: Allocations, packets: Packets, pending: Ints, slot: int, scenario: Scenario
) -> None:
    subchannel, power_dbm, radio = given.subchannel, given.power_dbm, scenario.radio
    limits = radio.subchannels, radio.tx_power_dbm
    if given.slot != slot:
        fault = f"an answer for slot {given.slot}"
    elif not len(subchannel) == len(power_dbm) == len(pending):
        fault = (
            f"{len(subchannel)} sub-channels and {len(power_dbm)} powers "
            f"for {len(pending)} pending transmissions"
        )
    elif (i := first_illegal(packets, pending, subchannel, power_dbm, *limits)) >= 0:
        fault = (
            f"sub-channel {subchannel[i]} at {power_dbm[i]:g} dBm, but the pool has 0 to "
            f"{radio.subchannels - packets['width'][pending[i]]} for it, "
            f"and powers up to {radio.tx_power_dbm:g} dBm"
        )
    elif not (fault := _reservation_fault(given, packets, pending, scenario)):
        return
    raise RunFailed(f"allocator '{scenario.allocator}' in slot {slot}: it gave {fault}")


def reservations_made(given: Allocations, packets: Packets, pending: Ints) -> Reservations:
    sent = np.flatnonzero(given.subchannel != WAIT)
    rows, announced = pending[sent], (given.period_slots, given.next_slots, given.next_subchannel)
    return Reservations(
        given.subchannel[sent],
        packets["width"][rows],
        packets["priority"][rows],
        *(column[sent] if len(column) else np.zeros_like(sent) for column in announced),
    )


def _reservation_fault(
    given: Allocations, packets: Packets, pending: Ints, scenario: Scenario
) -> str:
    radio, columns = scenario.radio, (given.period_slots, given.next_slots, given.next_subchannel)
    if not (len(columns[0]) or len(columns[1]) or len(columns[2])):
        return ""
    if radio.pool == "shared":
        return "reservations, which only a sidelink pool has"
    if {len(column) for column in columns} != {len(pending)}:
        return "period_slots, next_slots and next_subchannel of the wrong lengths"
    period, furthest = radio.slots_in(scenario.messages.period_ms), FURTHEST_NEXT_SLOTS[radio.pool]
    sent = np.flatnonzero(given.subchannel != WAIT)
    rows = zip(*(column[sent].tolist() for column in columns), strict=True)
    for (every, after, at), width in zip(
        rows, packets["width"][pending[sent]].tolist(), strict=True
    ):
        if every not in (0, period):
            return f"a period of {every} slots, but the pool allows 0 and {period}"
        if not (0 <= after <= furthest and 0 <= at <= radio.subchannels - width):
            return f"a next resource {after} slots on at sub-channel {at}, which no SCI can name"
    return ""
