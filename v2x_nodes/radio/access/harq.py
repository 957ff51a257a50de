"""HARQ for groupcasts: when a block is sent again, and what its sender learns. No ACK is lost."""

from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.packets import (
    DELIVERED,
    NEVER,
    OUT_OF_ATTEMPTS,
    OUT_OF_TIME,
    QueuedPackets,
    Receivers,
    close,
    receivers_of,
)

HARQ_MODES = ("ack_nack", "nack_only", "blind")
ACK_NACK, NACK_ONLY, BLIND = range(len(HARQ_MODES))


class Harq(NamedTuple):
    """Times are in slots. With the defaults, a repeat can follow at once."""

    mode: int
    feedback_period: int = 1
    feedback_gap: int = 0  # The least from a block to its feedback
    preparing: int = 0  # From the feedback to a repeat

    @property
    def round_trip(self) -> int:
        """The most slots that a repeat must wait."""
        if self.mode == BLIND:
            return 1
        return self.feedback_gap + self.feedback_period + self.preparing


@helper
def after_attempt(harq: Harq, packet: Any, slot: int) -> None:
    """Close a block that was just sent, or set when it may be sent again."""
    packet.ready_slot = slot + 1
    if harq.mode != BLIND:
        period = harq.feedback_period
        feedback_slot = (slot + harq.feedback_gap + period - 1) // period * period
        packet.ready_slot = feedback_slot + 1 + harq.preparing
        unsatisfied = packet.missing if harq.mode == ACK_NACK else packet.last_nacks
        if unsatisfied == 0:
            close(packet, slot, DELIVERED)
            return
    if packet.attempts == packet.max_attempts:
        close(packet, slot, OUT_OF_ATTEMPTS)
    elif packet.ready_slot >= packet.deadline_slot:
        close(packet, slot, OUT_OF_TIME)


@helper
def acks_and_nacks(harq: Harq, packet: Any, receivers: Receivers) -> tuple[int, int]:
    """Return what the sender knows of a block that it has finished with."""
    if harq.mode == BLIND or packet.sent_slot == NEVER:
        return 0, 0
    if harq.mode == NACK_ONLY:  # All NACKs share one resource, and silence counts as success.
        return (0, 1) if packet.last_nacks else (1, 0)
    nacks = 0
    if packet.missing:
        for i in receivers_of(packet):
            has_sci = receivers.sinr[i] > 0
            nacks += receivers.is_addressee[i] & has_sci & (receivers.decoded_slot[i] == NEVER)
    return packet.addressees - packet.missing, nacks


@kernel
def feedback_on(harq: Harq, packets: QueuedPackets, receivers: Receivers) -> tuple[Ints, Ints]:
    acks = np.empty(len(packets), np.int64)
    nacks = np.empty_like(acks)
    for i, packet in enumerate(packets):
        acks[i], nacks[i] = acks_and_nacks(harq, packet, receivers)
    return acks, nacks
