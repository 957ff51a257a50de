"""The first kernels after the allocator: what its transmissions put on the air."""

import math
from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, Ints2D, Singles, Singles2D
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import WAIT
from v2x_nodes.radio.propagation.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.records import Air, Packets


@helper
def milliwatts(power_dbm: float) -> float:
    return math.exp(power_dbm * (math.log(10) / 10))


@helper
def _fade(air: Air, links: Links, faded: Singles, row: int, key: int, used: int) -> tuple[Any, Any]:
    """Write the present gain of each of a sender's links, in a loop that vectorises.

    Return the first link and their count, unsigned, because such indices need no wrapping.
    """
    first, gain, receiver = np.uint64(links.start[row]), links.gain, links.receiver
    count = np.uint64(links.start[row + 1]) - first
    if air.rules[0].fades:
        for k in range(count):
            faded[k] = gain[first + k] * fading(key, used, receiver[first + k])
    else:
        for k in range(count):
            faded[k] = gain[first + k]
    return first, count


@helper
def _spread(
    air: Air, links: Links, faded: Singles, row: int, key: int, used: int, power_mw: float
) -> None:
    """Add one transmission to its neighbours."""
    (first, count), total_mw = _fade(air, links, faded, row, key, used), air.total_mw[used]
    if count == len(total_mw):  # With everyone in range, this vectorises too.
        for k in range(count):
            total_mw[k] += power_mw * faded[k]
    else:
        for k in range(count):
            total_mw[np.uint32(links.receiver_row[first + k])] += power_mw * faded[k]


@helper
def _leak(air: Air) -> None:
    """Add to each sub-channel its share of all the others."""
    total_mw, own_mw = air.total_mw, air.total_mw.copy()
    for source in range(len(total_mw)):
        if air.uplinks[source].interference_mw > 0:  # Else nobody sent there.
            for used in range(len(total_mw)):
                if used != source:
                    share = air.leakage[abs(used - source)]
                    for row in range(np.uint64(total_mw.shape[1])):
                        total_mw[used, row] += share * own_mw[source, row]


@helper
def _sense(air: Air, slot: int) -> None:
    rules, total_mw = air.rules[0], air.total_mw
    for row, radio in enumerate(air.radios):
        if not radio.deaf:
            busy = 0
            for used in range(np.uint64(len(total_mw))):
                audible = total_mw[used, row] >= rules.sensitivity_mw
                air.sensed_mw[row, used] = total_mw[used, row] if audible else rules.noise_mw
                busy += total_mw[used, row] > rules.busy_mw
            radio.heard_slot = slot
            radio.sensed += len(total_mw)
            radio.busy += busy


@kernel
def radiate(
    air: Air, links: Links, packets: Packets,
    pending: Ints, subchannel: Ints, power_dbm: Floats, slot: int,
) -> None:  # fmt: skip
    """Sum, at the base station and at each vehicle, all power on each sub-channel."""
    rules, uplinks, faded = air.rules[0], air.uplinks, np.empty(len(air.radios), np.float32)
    air.total_mw.fill(0)
    for radio in air.radios:
        radio.deaf = False

    for used, uplink in enumerate(uplinks):
        row, uplink.signal_mw, uplink.interference_mw = uplink.row, 0.0, 0.0
        if row >= 0:
            key = sender_key(rules.fading_key, slot, links.vehicle[row])
            fade = fading(key, used, BASE_STATION)
            uplink.signal_mw = uplink.power_mw * (links.v2i_gain[row] * fade)
            _spread(air, links, faded, row, key, used, uplink.power_mw)

    for i, first in enumerate(subchannel):
        if first != WAIT:
            row, width = packets[pending[i]].sender_row, packets[pending[i]].width
            key = sender_key(rules.fading_key, slot, links.vehicle[row])
            power_mw = milliwatts(power_dbm[i]) / width
            for used in range(first, first + width):
                fade = fading(key, used, BASE_STATION)
                uplinks[used].interference_mw += power_mw * (links.v2i_gain[row] * fade)
                air.usage[slot % len(air.usage), used] += 1
                _spread(air, links, faded, row, key, used, power_mw)
            air.radios[row].deaf = rules.half_duplex

    if len(air.leakage) > 1:
        _leak(air)
    counted, noise_mw, flat_mw = 1.0 * rules.interference, rules.noise_mw, air.total_mw.ravel()
    for k in range(np.uint64(len(flat_mw))):
        flat_mw[k] = counted * flat_mw[k] + noise_mw
    for uplink in uplinks:
        uplink.interference_mw = counted * uplink.interference_mw + noise_mw
    _sense(air, slot)


@helper
def _sci_needs(air: Air) -> Singles2D:
    """Return the power that an SCI needs, by sub-channel and vehicle, as its share of the total."""
    total_mw, share = air.total_mw, 1 / (1 + 1 / air.rules[0].control_sinr)
    needed_mw = np.empty(total_mw.shape, np.float32)
    for used in range(np.uint64(len(total_mw))):
        for row in range(np.uint64(total_mw.shape[1])):
            needed_mw[used, row] = share * total_mw[used, row]
    for row, radio in enumerate(air.radios):
        if radio.deaf:
            needed_mw[:, row] = np.inf
    return needed_mw


@kernel
def decode_control(
    air: Air, links: Links, packets: Packets, subcarriers: int, every: Ints, after: Ints, at: Ints,
    pending: Ints, subchannel: Ints, power_dbm: Floats, slot: int,
) -> tuple[Ints2D, Ints, Ints, Singles]:  # fmt: skip
    """Return the columns of `Reservations` as rows, and those of `Decoded`.

    An SCI has the SINR of its first sub-channel.
    """
    rules, sent, room = air.rules[0], np.flatnonzero(subchannel != WAIT), 1
    said = np.zeros((6, len(sent)), np.int64)
    for entry, i in enumerate(sent):
        packet = packets[pending[i]]
        room += links.start[packet.sender_row + 1] - links.start[packet.sender_row]
        said[0, entry], said[1, entry], said[2, entry] = (
            subchannel[i],
            packet.width,
            packet.priority,
        )
        if len(every):
            said[3, entry], said[4, entry], said[5, entry] = every[i], after[i], at[i]
    found, rsrp_mw, count = np.empty((2, room), np.int64), np.empty(room, np.float32), np.uint64(0)
    faded, needed_mw, rows = (
        np.empty(len(air.radios), np.float32),
        _sci_needs(air),
        links.receiver_row,
    )
    for entry, i in enumerate(sent):
        packet, used, begin = packets[pending[i]], np.uint64(subchannel[i]), count
        key = sender_key(rules.fading_key, slot, packet.sender)
        first, neighbours = _fade(air, links, faded, packet.sender_row, key, subchannel[i])
        power_mw = np.float32(milliwatts(power_dbm[i]) / packet.width)
        least_mw = np.float32(rules.sensitivity_mw / packet.width)
        for k in range(neighbours):  # Each is written, and only those that decode are kept.
            row, signal_mw = np.uint32(rows[first + k]), power_mw * faded[k]
            found[1, count], rsrp_mw[count] = row, signal_mw
            count += np.uint64((signal_mw >= least_mw) & (signal_mw >= needed_mw[used, row]))
        for k in range(begin, count):
            found[0, k], rsrp_mw[k] = entry, rsrp_mw[k] / np.float32(subcarriers)
    return said, found[0, :count], found[1, :count], rsrp_mw[:count]
