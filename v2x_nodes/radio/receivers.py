"""The kernels that list each packet's receivers, and read off what they got."""

from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Floats2D, Ints
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.draws import extend
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import GROUP
from v2x_nodes.radio.packets import (
    DELIVERED,
    DEPARTED,
    NEVER,
    QueuedPackets,
    Receivers,
    close,
    receivers_of,
)
from v2x_nodes.radio.propagation.links import Links, link_to


class Reach(NamedTuple):
    addressee_m: float
    receiver_m: float
    needed_sinrs: Floats2D  # Quantiles for each curve
    decoding_key: int


class Decodings(NamedTuple):
    """One entry for each groupcast and each station that decoded it."""

    packet: Ints
    receiver: Ints
    slot: Ints


@kernel
def most_receivers(packets: QueuedPackets, links: Links, reach: Reach) -> int:
    count = len(packets)
    for packet in packets:
        if packet.destination == GROUP:
            row = packet.source_row
            for k in range(np.uint64(links.start[row]), np.uint64(links.start[row + 1])):
                count += links.distance_m[k] <= reach.receiver_m
    return count


@helper
def _list_group(packet: Any, links: Links, reach: Reach, receivers: Receivers) -> None:
    """List everyone near enough to count in the PRR, and draw the SINR that each needs."""
    row = packet.source_row
    first_link = np.uint64(links.start[row])
    end = np.uint64(packet.first_receiver)
    for k in range(first_link, np.uint64(links.start[row + 1])):  # A branch-free filter
        receivers.link[end] = k - first_link
        end += np.uint64((links.distance_m[k] <= reach.receiver_m) & (links.receiver_row[k] != row))
    packet.end_receiver = end

    quantiles = reach.needed_sinrs[packet.curve]
    key = extend(extend(reach.decoding_key, packet.release_slot), packet.source)
    addressees = 0
    for i in receivers_of(packet):
        link = first_link + np.uint64(receivers.link[i])
        receivers.station[i] = links.receiver[link]
        receivers.row[i] = links.receiver_row[link]
        receivers.distance_m[i] = links.distance_m[link]
        receivers.is_addressee[i] = links.distance_m[link] <= reach.addressee_m
        draw = extend(key, links.receiver[link]) & (len(quantiles) - 1)
        receivers.needed_sinr[i] = quantiles[np.uint64(draw)]
        addressees += receivers.is_addressee[i]
    packet.addressees = addressees


@helper
def _list_destination(packet: Any, links: Links, receivers: Receivers) -> None:
    i = packet.first_receiver
    link = link_to(links, packet.source_row, packet.destination)
    receivers.station[i] = packet.destination
    receivers.row[i] = np.searchsorted(links.station, packet.destination)
    receivers.link[i] = link
    in_list = links.start[packet.source_row] + link
    receivers.distance_m[i] = links.distance_m[in_list] if link >= 0 else np.nan
    receivers.is_addressee[i] = True
    packet.end_receiver = i + 1
    packet.addressees = 1


@kernel
def list_receivers(
    packets: QueuedPackets, links: Links, reach: Reach, receivers: Receivers, first: int
) -> int:
    """Write the receivers of new packets from `first` on, and return where they end."""
    links, reach, receivers = borrowed((links, reach, receivers))
    end = first
    for packet in packets:
        packet.first_receiver = end
        if packet.destination == GROUP:
            _list_group(packet, links, reach, receivers)
        else:
            _list_destination(packet, links, receivers)
        packet.missing = packet.addressees
        end = packet.end_receiver
    receivers.sinr[first:end] = 0
    receivers.snr[first:end] = 0
    receivers.listened[first:end] = False
    receivers.decoded_slot[first:end] = NEVER
    return end


@helper
def _find_links(packet: Any, links: Links, receivers: Receivers) -> None:
    """Merge the packet's receivers with its sender's links. Both ascend."""
    first = links.start[packet.source_row]
    end = links.start[packet.source_row + 1]
    if end - first == len(links.station):  # With everyone in range, a link's place is its row.
        for i in receivers_of(packet):
            receivers.link[i] = receivers.row[i]
        return
    link = first
    for i in receivers_of(packet):
        while link < end and links.receiver[link] < receivers.station[i]:
            link += 1
        in_range = link < end and links.receiver[link] == receivers.station[i]
        receivers.link[i] = link - first if in_range else -1


@kernel
def follow_receivers(packets: QueuedPackets, links: Links, receivers: Receivers) -> None:
    """Give the receivers of earlier packets this step's rows and links, and drop those who left."""
    links, receivers = borrowed((links, receivers))
    for packet in packets:
        for i in receivers_of(packet):
            if receivers.decoded_slot[i] == DEPARTED:
                continue
            row = links.row_now[np.uint32(receivers.row[i])]
            receivers.row[i] = max(row, 0)
            if row < 0:
                if receivers.is_addressee[i]:
                    packet.addressees -= 1
                    packet.missing -= receivers.decoded_slot[i] == NEVER
                receivers.is_addressee[i] = False
                receivers.decoded_slot[i] = DEPARTED
        if packet.closed_slot == NEVER:
            _find_links(packet, links, receivers)


@kernel
def deliver_at_release(packets: QueuedPackets, receivers: Receivers) -> None:
    """A perfect channel: each groupcast reaches all its receivers at once, on no resource."""
    for packet in packets:
        if packet.destination == GROUP:
            for i in receivers_of(packet):
                receivers.decoded_slot[i] = packet.release_slot
            packet.missing = 0
            packet.sent_slot = packet.release_slot
            close(packet, packet.release_slot, DELIVERED)


@kernel
def decoded_since(groupcasts: QueuedPackets, receivers: Receivers, first_slot: int) -> Decodings:
    room = 1 + (groupcasts["end_receiver"] - groupcasts["first_receiver"]).sum()
    found = Decodings(np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.int64))
    count = np.uint64(0)
    for index, packet in enumerate(groupcasts):
        for i in receivers_of(packet):  # A branch-free filter
            found.packet[count] = index
            found.receiver[count] = receivers.station[i]
            found.slot[count] = receivers.decoded_slot[i]
            count += np.uint64(receivers.decoded_slot[i] >= first_slot)
    return Decodings(found.packet[:count], found.receiver[:count], found.slot[:count])


@kernel
def weakest_gains(
    groupcasts: QueuedPackets, links: Links, receivers: Receivers, first_slot: int
) -> Floats:
    """Return each station's mean gain to the weakest sender that it decoded as an addressee."""
    weakest = np.full(len(links.station), np.inf)
    for packet in groupcasts:
        gain = links.gain[links.start[packet.source_row] :]
        for i in receivers_of(packet):
            if receivers.is_addressee[i] & (receivers.decoded_slot[i] >= first_slot):
                row = receivers.row[i]
                weakest[row] = min(weakest[row], gain[receivers.link[i]])
    return weakest


@kernel
def missed_addressees(packets: QueuedPackets, receivers: Receivers) -> tuple[Ints, Ints]:
    """Return the source and the addressee wherever one lacks a packet."""
    source = np.empty(packets["missing"].sum(), np.int64)
    addressee = np.empty_like(source)
    count = 0
    for packet in packets:
        if packet.missing:
            for i in receivers_of(packet):
                if receivers.is_addressee[i] & (receivers.decoded_slot[i] == NEVER):
                    source[count] = packet.source
                    addressee[count] = receivers.station[i]
                    count += 1
    return source, addressee
