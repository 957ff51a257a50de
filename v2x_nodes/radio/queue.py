"""All stations' transmit queues. A packet stays from its step until its deadline."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Floats2D, joined_records, records, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.contract import GROUP, Packets
from v2x_nodes.radio.packets import NEVER, OUT_OF_TIME, PACKET, QueuedPackets, new_receivers
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.receivers import (
    Reach,
    deliver_at_release,
    follow_receivers,
    list_receivers,
    most_receivers,
)
from v2x_nodes.scenario.settings import Scenario


class ErrorCurves(NamedTuple):
    needed_sinrs: Floats2D  # Quantiles for each curve
    hold_fading: bool
    edges_bits: Floats | None = None  # The sizes between curves, or None for a curve for each arm


class TransmitQueue:
    """The packets are in the order of their admission, and so are their receivers.

    Select records with `compress` or `take`. Indexing copies them field by field, which is slow.
    """

    def __init__(self, scenario: Scenario, seed: int, curves: ErrorCurves) -> None:
        needed_sinrs = curves.needed_sinrs
        self._edges_bits = curves.edges_bits
        self._blocks_bits = np.array(scenario.pool.blocks_bits)
        self._is_perfect = scenario.radio.delivery == "all"
        if scenario.radio.delivery == "none":
            needed_sinrs = np.full_like(needed_sinrs, np.inf)
        self._reach = Reach(
            addressee_m=float(scenario.messages.addressee_range_m),
            receiver_m=float(scenario.messages.range_m),
            needed_sinrs=needed_sinrs,
            decoding_key=draws.key_of(seed, Stream.DECODING),
        )
        self._admitted = 0
        self._end_receiver = 0
        self.packets: QueuedPackets = np.zeros(0, PACKET)
        self.receivers = new_receivers(0)

    def admit(self, packets: Packets, links: Links, first_slot: int) -> None:
        """Take a step's new packets. What a departed station sent or was sent counts nowhere."""
        old = self.packets
        stays = (old["deadline_slot"] > first_slot) & (links.row_now[old["source_row"]] >= 0)
        stays &= (old["destination"] == GROUP) | (rows_of(old["destination"], links.station) >= 0)
        self.packets = joined_records(old.compress(stays), self._queued(packets))
        self.packets["source_row"] = rows_of(self.packets["source"], links.station)
        kept, new = self.packets[: stays.sum()], self.packets[stays.sum() :]

        self._list_receivers(kept, new, links)
        if self._is_perfect:
            deliver_at_release(new, self.receivers)

    def expire(self, next_slot: int) -> QueuedPackets:
        """Return the packets whose deadline has come, and close those that are still open."""
        is_due = self.packets["deadline_slot"] <= next_slot
        is_open = is_due & (self.packets["closed_slot"] == NEVER)
        self.packets["closed_slot"][is_open] = next_slot - 1
        self.packets["ending"][is_open] = OUT_OF_TIME
        return self.packets.compress(is_due)

    def _queued(self, packets: Packets) -> QueuedPackets:
        """A groupcast takes the narrowest block that holds it, of a larger arm if need be."""
        block_bits = np.where(packets.destination == GROUP, packets.bits, 0)
        arm = np.maximum(packets.arm, np.searchsorted(self._blocks_bits[:-1, -1], block_bits))
        curve = arm if self._edges_bits is None else self._edges_bits.searchsorted(block_bits)
        number = self._admitted + np.arange(len(arm))
        self._admitted += len(arm)
        return records(
            PACKET,
            len(arm),
            **vars(packets) | {"arm": arm},
            number=number,
            curve=curve,
            width=1 + (self._blocks_bits[arm] >= block_bits[:, None]).argmax(axis=1),
            bits_left=packets.bits,
            ready_slot=packets.release_slot,
            wake_slot=packets.release_slot,
            closed_slot=NEVER,
            sent_slot=NEVER,
            own_slot=NEVER,
        )

    def _list_receivers(self, kept: QueuedPackets, new: QueuedPackets, links: Links) -> None:
        """The second thread takes the kept packets, and the first third of the new ones."""
        stations, reach = len(links.station), self._reach
        early, late = new[: len(new) // 3], new[len(new) // 3 :]
        early_room = most_receivers(early, links, reach)
        self._make_room(kept, early_room + most_receivers(late, links, reach))
        receivers, first = self.receivers, self._end_receiver
        followed = submit(stations, follow_receivers, kept, links, receivers)
        listed = submit(stations, list_receivers, early, links, reach, receivers, first)
        self._end_receiver = list_receivers(late, links, reach, receivers, first + early_room)
        followed()
        listed()

    def _make_room(self, kept: QueuedPackets, wanted: int) -> None:
        """When the columns are full, move their live end to the front. Fresh memory costs more."""
        capacity = len(self.receivers.station)
        if self._end_receiver + wanted <= capacity:
            return
        first = kept["first_receiver"].min(initial=self._end_receiver)
        live = self._end_receiver - first
        old = self.receivers
        if live + wanted > capacity * 3 // 4:
            self.receivers = new_receivers(2 * (live + wanted))
        for column, old_column in zip(self.receivers, old, strict=True):
            column[:live] = old_column[first : self._end_receiver]
        kept["first_receiver"] -= first
        kept["end_receiver"] -= first
        self._end_receiver = live
