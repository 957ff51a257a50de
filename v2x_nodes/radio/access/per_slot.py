"""The kernels behind the `Allocator` contract: what is pending, and what came of its choices."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats, Floats2D, Ints, Layout, carried_over
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.access.medium import Medium, most_urgent
from v2x_nodes.radio.contract import GROUP, PAYLOAD, SAFETY, WAIT, Allocations
from v2x_nodes.radio.packets import NEVER, OUT_OF_TIME, QueuedPackets, close
from v2x_nodes.radio.phy.air import TRANSMISSION, Air, Transmissions, milliwatts, sensed_power

# What came of one pending transmission in a slot. Trainers build rewards from it.
OUTCOME = np.dtype(
    [
        ("energy_mj", "f8"),
        ("rate_mbps", "f8"),  # A payload's Shannon rate
        ("v2i_mbps", "f8"),  # Of the uplink on its sub-channel
        ("v2i_harm_mbps", "f8"),  # What that uplink would gain without it
        ("v2i_sum_mbps", "f8"),  # Of all uplinks
        ("closed", "?"),
        ("lost", "f8"),  # Once closed, the share of addressees that do not have it
    ],
    align=True,
)
Outcomes = Annotated[NDArray[Any], Layout(OUTCOME)]


class PendingColumns(NamedTuple):
    """The fields of `Observations` that describe the pending packets, in their order."""

    message: Ints
    vehicle: Ints
    link: Ints
    kind: Ints
    partner: Ints
    bits: Floats
    width: Ints
    slots_left: Ints
    priority: Ints
    attempt: Ints


class Choices(NamedTuple):
    """`Allocations`, as a kernel takes them."""

    packet: Ints  # Its index in the queue
    subchannel: Ints
    power_dbm: Floats
    period_slots: Ints
    next_slots: Ints
    next_subchannel: Ints

    @classmethod
    def of(cls, pending: Ints, answer: Allocations) -> "Choices":
        """The kernels rely on these types, and convert nothing."""
        return cls(
            pending,
            np.ascontiguousarray(answer.subchannel, np.int64),
            np.ascontiguousarray(answer.power_dbm, np.float64),
            answer.period_slots,
            answer.next_slots,
            answer.next_subchannel,
        )


class LastHeard(NamedTuple):
    """The last slot in which each station listened."""

    slot: Ints
    power_mw: Floats2D  # Shape (stations, sub-channels)

    def carried(self, row_before: Ints, noise_mw: float) -> "LastHeard":
        return LastHeard(
            carried_over(self.slot, row_before, NEVER),
            carried_over(self.power_mw, row_before, noise_mw),
        )


@helper
def note_heard(last: LastHeard, air: Air, slot: int) -> None:
    for row in range(np.uint64(len(air.deaf))):
        if not air.deaf[row]:
            last.slot[row] = slot
            for subchannel in range(np.uint64(len(air.total_mw))):
                last.power_mw[row, subchannel] = sensed_power(
                    air.phy, air.total_mw[subchannel, row]
                )


@helper
def find_pending(medium: Medium, slot: int) -> Ints:
    """Return the indices of the packets that may be sent in a slot."""
    ready = np.empty(len(medium.packets), np.int64)
    count = 0
    for index, packet in enumerate(medium.packets):
        if packet.closed_slot == NEVER and packet.ready_slot <= slot < packet.deadline_slot:
            ready[count] = index
            count += 1
    return most_urgent(medium, ready[:count])


@helper
def pending_columns(packets: QueuedPackets, pending: Ints, slot: int) -> PendingColumns:
    columns = PendingColumns(
        message=np.empty_like(pending),
        vehicle=np.empty_like(pending),
        link=np.empty_like(pending),
        kind=np.empty_like(pending),
        partner=np.empty_like(pending),
        bits=np.empty(len(pending)),
        width=np.empty_like(pending),
        slots_left=np.empty_like(pending),
        priority=np.empty_like(pending),
        attempt=np.empty_like(pending),
    )
    for i, index in enumerate(pending):
        packet = packets[index]
        columns.message[i] = packet.number
        columns.vehicle[i] = packet.source
        columns.link[i] = -1 if packet.destination == GROUP else packet.flow
        columns.kind[i] = SAFETY if packet.destination == GROUP else PAYLOAD
        columns.partner[i] = packet.destination
        columns.bits[i] = packet.bits_left
        columns.width[i] = packet.width
        columns.slots_left[i] = packet.deadline_slot - slot
        columns.priority[i] = packet.priority
        columns.attempt[i] = packet.attempts
    return columns


@helper
def chosen_transmissions(packets: QueuedPackets, choices: Choices, first: int) -> Transmissions:
    """Return those that do not wait, after `first` records that the caller fills."""
    transmissions = np.zeros(first + len(choices.packet), TRANSMISSION)
    count = first
    for i, index in enumerate(choices.packet):
        if choices.subchannel[i] == WAIT:
            continue
        sent = transmissions[count]
        count += 1
        sent.row = packets[index].source_row
        sent.packet = index
        sent.subchannel = choices.subchannel[i]
        sent.width = packets[index].width
        sent.power_mw = milliwatts(choices.power_dbm[i])
        if len(choices.period_slots):
            sent.period_slots = choices.period_slots[i]
            sent.next_slots = choices.next_slots[i]
            sent.next_subchannel = choices.next_subchannel[i]
    return transmissions[:count]


@helper
def conclude(medium: Medium, choices: Choices, outcomes: Outcomes, slot: int) -> None:
    """Close the packets whose last slot this was, and write each one's energy and loss."""
    for i, index in enumerate(choices.packet):
        packet = medium.packets[index]
        if packet.sent_slot == slot:
            outcomes[i].energy_mj = packet.last_mj
        if packet.closed_slot == NEVER and slot + 1 == packet.deadline_slot:
            close(packet, slot, OUT_OF_TIME)
        if packet.closed_slot != NEVER:
            outcomes[i].closed = True
            outcomes[i].lost = packet.missing / max(packet.addressees, 1)
