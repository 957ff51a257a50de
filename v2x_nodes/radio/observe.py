"""The kernels that run before the allocator: what is pending, and what each sender knows."""

import numpy as np

from v2x_nodes.arrays import Bools, Floats, Floats2D, Ints, Singles, Singles2D
from v2x_nodes.kernel import kernel
from v2x_nodes.radio.contract import PAYLOAD
from v2x_nodes.radio.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.records import NEVER, Listeners, Packets, Pool, Radios


@kernel
def find_pending(pool: Pool, packets: Packets, slot: int, vehicles: int) -> Ints:
    """Return the packets that may be sent. In half duplex, that is each vehicle's most urgent."""
    one_each = pool[0].half_duplex
    chosen = np.full(vehicles if one_each else len(packets), -1)
    for index, packet in enumerate(packets):
        if packet.closed_slot != NEVER or packet.release_slot > slot:
            continue
        if packet.deadline_slot <= slot:
            packet.closed_slot = slot
            continue
        place = packet.sender_row if one_each else index
        rival = chosen[place]
        if rival < 0 or packet.priority < packets[rival].priority:
            chosen[place] = index
    return chosen[chosen >= 0]


@kernel
def describe_pending(
    packets: Packets, pending: Ints, slot: int
) -> tuple[Ints, Ints, Ints, Ints, Ints, Floats, Ints, Ints, Ints]:
    """Return the columns of `Observations` from `message` to `attempt`."""
    columns, bits = np.empty((8, len(pending)), np.int64), np.empty(len(pending))
    for i, index in enumerate(pending):
        packet = packets[index]
        columns[0, i], columns[1, i], columns[2, i] = packet.message, packet.sender, packet.link
        columns[3, i], columns[4, i], bits[i] = packet.kind, packet.partner, packet.bits_left
        columns[5, i] = packet.deadline_slot - slot
        columns[6, i], columns[7, i] = packet.priority, packet.attempts
    return (
        columns[0],
        columns[1],
        columns[2],
        columns[3],
        columns[4],
        bits,
        columns[5],
        columns[6],
        columns[7],
    )


@kernel
def sound_pending(
    pool: Pool,
    packets: Packets,
    listeners: Listeners,
    radios: Radios,
    sensed_mw: Floats2D,
    mean_v2i_gain: Singles,
    pending: Ints,
    slot: int,
) -> tuple[Bools, Singles2D, Singles2D, Singles2D]:
    """Return the columns of `Observations` from `partner_heard` to `v2i_gain`."""
    count, subchannels = len(pending), sensed_mw.shape[1]
    partner_heard = np.ones(count, np.bool_)
    gain = np.zeros((count, subchannels), np.float32)
    interference_mw, v2i_gain = np.empty_like(gain), np.empty_like(gain)
    for i, index in enumerate(pending):
        packet = packets[index]
        key, row = sender_key(pool[0].fading_key, slot, packet.sender), packet.sender_row
        mean = mean_v2i_gain[row]
        for subchannel in range(subchannels):
            v2i_gain[i, subchannel] = mean * fading(key, subchannel, BASE_STATION)
        if packet.kind == PAYLOAD:
            listener = listeners[packet.first_listener]
            row, mean, partner = listener.receiver_row, listener.gain, listener.receiver
            partner_heard[i] = not radios[row].deaf
            for subchannel in range(subchannels):
                gain[i, subchannel] = mean * fading(key, subchannel, partner)
        for subchannel in range(subchannels):
            interference_mw[i, subchannel] = sensed_mw[row, subchannel]
        if packet.own_slot != NEVER and packet.own_slot == radios[row].heard_slot:
            subchannel = packet.own_subchannel
            interference_mw[i, subchannel] = sensed_mw[row, subchannel] - packet.own_mw
    return partner_heard, gain, interference_mw, v2i_gain
