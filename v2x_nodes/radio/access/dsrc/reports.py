"""Reception reports: the feedback that a broadcast lacks. They are no part of the standard.

Each safety message lists those that its sender decoded, as an addressee, in the step before. So a
station learns the fate of its own message at each addressee that it hears in the next step.
"""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Ints, carried_over, rows_of
from v2x_nodes.core.draws import pair
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.radio.packets import NEVER, PACKET, QueuedPackets, Receivers, receivers_of

ENTRY_BITS = 16


class _Outcomes(NamedTuple):
    """One entry for each packet and addressee."""

    packet: Ints
    addressee: Ints
    is_decoded: Bools


class Reports:
    def __init__(self, slots_per_step: int) -> None:
        self._slots = slots_per_step
        self._packets: QueuedPackets = np.zeros(0, PACKET)  # Those of the last step
        self._outcomes = _Outcomes(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, bool))

    def bits(self, packets: QueuedPackets) -> Ints:
        """Return the size of the report that each packet carries."""
        outcomes = self._outcomes
        station, entries = np.unique(outcomes.addressee[outcomes.is_decoded], return_counts=True)
        listed = carried_over(entries, rows_of(packets["source"], station), 0)
        return np.where(packets["is_safety"], ENTRY_BITS * listed, 0)

    def feedback(
        self, step: int, station: Ints, sent: QueuedPackets, receivers: Receivers
    ) -> Feedback:
        """Take a step's safety packets, and return what they said of the last step's."""
        packets, told = self._packets, self._outcomes
        self._packets, self._outcomes = sent, _outcomes(sent, receivers)
        now = self._outcomes
        heard = pair(sent["source"][now.packet], now.addressee)[now.is_decoded]
        replies = np.isin(pair(told.addressee, packets["source"][told.packet]), heard)
        acks = np.bincount(told.packet[replies & told.is_decoded], minlength=len(packets))
        nacks = np.bincount(told.packet[replies & ~told.is_decoded], minlength=len(packets))
        sent_step = packets["release_slot"] // self._slots
        # The bandit remembers a message's context for one more step.
        is_known = (sent_step == step - 1) & (rows_of(packets["source"], station) >= 0)
        return Feedback(
            step=step,
            vehicle=packets["source"][is_known],
            sent_step=sent_step[is_known],
            bits=packets["bits"][is_known],
            cost=packets["attempts"][is_known],
            acks=acks[is_known],
            nacks=nacks[is_known],
        )


@kernel
def _outcomes(packets: QueuedPackets, receivers: Receivers) -> _Outcomes:
    room = packets["addressees"].sum()
    found = _Outcomes(np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.bool_))
    count = 0
    for index, packet in enumerate(packets):
        for i in receivers_of(packet):
            if receivers.is_addressee[i]:
                found.packet[count] = index
                found.addressee[count] = receivers.station[i]
                found.is_decoded[count] = receivers.decoded_slot[i] != NEVER
                count += 1
    return found
