"""The kernel that runs before the allocator: what is pending, and what each sender knows."""

from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Bools, Ints, Singles, Singles2D
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import PAYLOAD
from v2x_nodes.radio.propagation.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.records import NEVER, Air, Listeners, Packets


@helper
def _find_pending(air: Air, packets: Packets, slot: int) -> Ints:
    """Return the packets that may be sent. In half duplex, that is each vehicle's most urgent."""
    one_each = air.rules[0].half_duplex
    chosen = np.full(len(air.radios) if one_each else len(packets), -1)
    for index, packet in enumerate(packets):
        if packet.closed_slot != NEVER or packet.ready_slot > slot:
            continue
        if packet.deadline_slot <= slot:
            packet.closed_slot = slot
            continue
        place = packet.sender_row if one_each else index
        rival = chosen[place]
        if rival < 0 or packet.priority < packets[rival].priority:
            chosen[place] = index
    return chosen[chosen >= 0]


@helper
def _sound(
    air: Air, mean_v2i_gain: Singles, packets: Packets, listeners: Listeners,
    pending: Ints, slot: int,
) -> tuple[Bools, Singles2D, Singles2D, Singles2D]:  # fmt: skip
    rules, radios, sensed_mw = air.rules[0], air.radios, air.sensed_mw
    count, subchannels = len(pending), np.uint32(sensed_mw.shape[1])
    partner_heard = np.ones(count, np.bool_)
    gain = np.zeros((count, sensed_mw.shape[1]), np.float32)
    interference_mw, v2i_gain = np.empty_like(gain), np.zeros_like(gain)
    for i, index in enumerate(pending):
        packet = packets[index]
        row = packet.sender_row
        if not rules.sidelink:
            key, mean = sender_key(rules.fading_key, slot, packet.sender), mean_v2i_gain[row]
            for used in range(subchannels):
                v2i_gain[i, used] = mean * fading(key, used, BASE_STATION)
            if packet.kind == PAYLOAD:
                listener = listeners[packet.first_listener]
                row, mean, partner = listener.receiver_row, listener.gain, listener.receiver
                partner_heard[i] = not radios[row].deaf
                for used in range(subchannels):
                    gain[i, used] = mean * fading(key, used, partner) if rules.fades else mean
        for used in range(subchannels):
            interference_mw[i, used] = sensed_mw[row, used]
        if packet.own_slot != NEVER and packet.own_slot == radios[row].heard_slot:
            own = packet.own_subchannel
            interference_mw[i, own] = sensed_mw[row, own] - packet.own_mw
    return partner_heard, gain, interference_mw, v2i_gain


@kernel
def observe(
    air: Air, vehicle: Ints, v2i_gain: Singles, packets: Packets, listeners: Listeners, slot: int
) -> tuple[Any, ...]:
    """Return the pending packets, then `Observations` from `message` to `sensed_mw`."""
    pending = _find_pending(air, packets, slot)
    c, bits = np.empty((9, len(pending)), np.int64), np.empty(len(pending))
    for i, index in enumerate(pending):
        packet = packets[index]
        c[0, i], c[1, i], c[2, i], c[3, i] = packet.message, packet.sender, packet.link, packet.kind
        c[4, i], bits[i], c[5, i] = packet.partner, packet.bits_left, packet.width
        c[6, i], c[7, i], c[8, i] = packet.deadline_slot - slot, packet.priority, packet.attempts
    station_mw, heard = (
        np.empty((2, len(air.uplinks)), np.float32),
        np.empty(len(vehicle), np.bool_),
    )
    for used, uplink in enumerate(air.uplinks):
        station_mw[0, used], station_mw[1, used] = uplink.signal_mw, uplink.interference_mw
    for row, radio in enumerate(air.radios):
        heard[row] = not radio.deaf
    sensed_mw = air.sensed_mw.ravel().astype(np.float32).reshape(air.sensed_mw.shape)
    return (
        pending, c[0], c[1], c[2], c[3], c[4], bits, c[5], c[6], c[7], c[8],
        *_sound(air, v2i_gain, packets, listeners, pending, slot),
        station_mw[0], station_mw[1], vehicle.copy(), heard, sensed_mw,
    )  # fmt: skip
