"""The kernels that keep each packet's listeners, and read off what they got."""

from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Floats2D, Ints
from v2x_nodes.core.draws import extend
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import PAYLOAD
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.records import NEVER, Listeners, Packets
from v2x_nodes.radio.tally import BANDS, PRR_BAND_M


class Reach(NamedTuple):
    addressee_m: float
    listener_m: float
    needed_sinrs: Floats2D  # Quantiles for each arm
    decoding_key: int


@helper
def _fresh(listener: Any, receiver: int, row: int, gain: float) -> None:
    listener.decoded_slot, listener.receiver, listener.receiver_row = NEVER, receiver, row
    listener.gain, listener.sinr, listener.snr, listener.listened = gain, 0, 0, False


@helper
def _gather(packet: Any, links: Links, reach: Reach, listeners: Listeners, count: int) -> int:
    """List everyone near enough to count in the PRR, and draw what each needs."""
    row, needed = packet.sender_row, reach.needed_sinrs[packet.arm]
    key = extend(extend(reach.decoding_key, packet.release_slot), packet.sender)
    for k in range(np.uint64(links.start[row]), np.uint64(links.start[row + 1])):
        distance_m = links.distance_m[k]
        if distance_m <= reach.listener_m and links.receiver_row[k] != row:
            listener = listeners[np.uint64(count)]
            _fresh(listener, links.receiver[k], links.receiver_row[k], links.gain[k])
            listener.needed = needed[np.uint64(extend(key, links.receiver[k]) & (len(needed) - 1))]
            # A band holds its far edge, so that the very end of the range begins no further one.
            listener.band = min(int(distance_m * ((1 - 1e-12) / PRR_BAND_M)), BANDS - 1)
            listener.addressee = distance_m <= reach.addressee_m
            packet.addressees += listener.addressee
            count += 1
    packet.missing = packet.addressees
    return count


@helper
def _tie(packet: Any, links: Links, listeners: Listeners) -> None:
    """Give the listeners this step's gains. Both lists ascend."""
    link, end = links.start[packet.sender_row], links.start[packet.sender_row + 1]
    for k in range(packet.first_listener, packet.end_listener):
        listener = listeners[k]
        while link < end and links.receiver[link] < listener.receiver:
            link += 1
        in_range = link < end and links.receiver[link] == listener.receiver
        listener.gain = links.gain[link] if in_range else 0


@kernel
def room_for(packets: Packets, links: Links, reach: Reach) -> int:
    """Return a bound on the listeners of new packets."""
    room = 0
    for packet in packets:
        if packet.kind == PAYLOAD:
            room += 1
        else:
            first, end = links.start[packet.sender_row], links.start[packet.sender_row + 1]
            for k in range(np.uint64(first), np.uint64(end)):
                room += links.distance_m[k] <= reach.listener_m
    return room


@kernel
def carry_over(
    packets: Packets, old: Listeners, row_now: Ints, links: Links, listeners: Listeners
) -> None:
    """Copy the listeners of the last step's packets to the start, less those who left."""
    count = 0
    for packet in packets:
        first = count
        for k in range(np.uint64(packet.first_listener), np.uint64(packet.end_listener)):
            row = row_now[np.uint32(old[k].receiver_row)]
            if row >= 0:
                listeners[np.uint64(count)] = old[k]
                listeners[np.uint64(count)].receiver_row = row
                count += 1
            elif old[k].addressee:
                packet.addressees -= 1
                packet.missing -= old[k].decoded_slot == NEVER
        packet.first_listener, packet.end_listener = first, count
        if packet.closed_slot == NEVER:
            _tie(packet, links, listeners)


@kernel
def enrol(packets: Packets, links: Links, reach: Reach, listeners: Listeners, count: int) -> None:
    """List the listeners of new packets, after the first `count`."""
    for packet in packets:
        packet.first_listener = count
        if packet.kind == PAYLOAD:
            row = np.searchsorted(links.vehicle, packet.partner)
            _fresh(listeners[count], packet.partner, row, 0)
            listeners[count].addressee, packet.addressees, packet.missing = True, 1, 1
            packet.end_listener = count + 1
            _tie(packet, links, listeners)
        else:
            packet.end_listener = _gather(packet, links, reach, listeners, count)
        count = packet.end_listener


@kernel
def decoded_since(
    packets: Packets, listeners: Listeners, first_slot: int, vehicles: int
) -> tuple[Ints, Ints, Ints, Floats]:
    """Return the packet, receiver and slot of each block decoded, and each receiver's least gain.

    That is the mean gain of the weakest sender that it decoded as an addressee, or infinity.
    """
    found, count, weakest = np.empty((3, len(listeners)), np.int64), 0, np.full(vehicles, np.inf)
    for i, packet in enumerate(packets):
        if packet.kind != PAYLOAD and packet.sent_slot >= first_slot:
            for k in range(np.uint64(packet.first_listener), np.uint64(packet.end_listener)):
                listener = listeners[k]
                if listener.decoded_slot >= first_slot:
                    found[0, count], found[1, count] = i, listener.receiver
                    found[2, count] = listener.decoded_slot
                    count += 1
                    if listener.addressee:
                        row = listener.receiver_row
                        weakest[row] = min(weakest[row], listener.gain)
    return found[0, :count], found[1, :count], found[2, :count], weakest


@kernel
def count_nacks(packets: Packets, listeners: Listeners) -> Ints:
    """Count the addressees that decoded a packet's SCI at some time, but never its block."""
    nacks = np.zeros(len(packets), np.int64)
    for i, packet in enumerate(packets):
        if packet.missing:
            for k in range(np.uint64(packet.first_listener), np.uint64(packet.end_listener)):
                listener = listeners[k]
                nacks[i] += (
                    listener.addressee & (listener.sinr > 0) & (listener.decoded_slot == NEVER)
                )
    return nacks


@kernel
def missed(packets: Packets, listeners: Listeners, next_slot: int) -> tuple[Ints, Ints]:
    """Return the sender and the addressee wherever a safety message fell due undecoded."""
    found, count = np.empty((2, len(listeners)), np.int64), 0
    for packet in packets:
        if packet.kind != PAYLOAD and packet.missing and packet.deadline_slot <= next_slot:
            for k in range(np.uint64(packet.first_listener), np.uint64(packet.end_listener)):
                if listeners[k].addressee & (listeners[k].decoded_slot == NEVER):
                    found[0, count], found[1, count] = packet.sender, listeners[k].receiver
                    count += 1
    return found[0, :count], found[1, :count]
