"""The first kernels after the allocator: what its transmissions put on the air."""

import math

import numpy as np

from v2x_nodes.arrays import Floats, Ints, Ints2D, Singles, Singles2D
from v2x_nodes.kernel import helper, kernel
from v2x_nodes.radio.contract import WAIT
from v2x_nodes.radio.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.links import Links
from v2x_nodes.radio.records import Air, Packets

NOBODY = -1


@helper
def milliwatts(power_dbm: float) -> float:
    return math.exp(power_dbm * (math.log(10) / 10))


@kernel
def first_illegal(
    packets: Packets, pending: Ints, subchannel: Ints, power_dbm: Floats,
    subchannels: int, max_power_dbm: float,
) -> int:  # fmt: skip
    """Return the first allocation that the pool does not allow, or -1."""
    for i, first in enumerate(subchannel):
        fits = first == WAIT or 0 <= first <= subchannels - packets[pending[i]].width
        if not (fits and -math.inf < power_dbm[i] <= max_power_dbm):
            return i
    return -1


@helper
def _spread(
    air: Air, links: Links, faded: Singles, row: int, key: int, used: int, power_mw: float
) -> None:
    """Add one transmission to its neighbours. Drawing has a loop of its own, which vectorises."""
    first, total_mw = np.uint64(links.start[row]), air.total_mw[used]
    count = np.uint64(links.start[row + 1]) - first  # Unsigned indices need no wrapping.
    gain, receiver, receiver_row = links.gain, links.receiver, links.receiver_row
    if air.rules[0].fades:
        for k in range(count):
            faded[k] = gain[first + k] * fading(key, used, receiver[first + k])
    else:
        for k in range(count):
            faded[k] = gain[first + k]
    if count == len(total_mw):  # With everyone in range, this one vectorises too.
        for k in range(count):
            total_mw[k] += power_mw * faded[k]
    else:
        for k in range(count):
            total_mw[np.uint32(receiver_row[first + k])] += power_mw * faded[k]


@helper
def _note_loudest(
    loudest: Ints, links: Links, faded: Singles, row: int, power_mw: float, number: int
) -> None:
    """Positive floats order as their bits do, so one maximum finds both power and sender."""
    first = np.uint64(links.start[row])
    for k in range(np.uint64(links.start[row + 1]) - first):
        bits = np.int64(np.float32(power_mw * faded[k]).view(np.int32))
        receiver = np.uint32(links.receiver_row[first + k])
        loudest[receiver] = max(loudest[receiver], bits << 32 | number)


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
                air.sensed_mw[row, used] = total_mw[used, row]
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
    air.loudest.fill(0)
    for radio in air.radios:
        radio.deaf = False

    for used, uplink in enumerate(uplinks):
        row, uplink.signal_mw, uplink.interference_mw = uplink.row, 0.0, 0.0
        if row >= 0:
            key = sender_key(rules.fading_key, slot, links.vehicle[row])
            fade = fading(key, used, BASE_STATION)
            uplink.signal_mw = uplink.power_mw * (links.v2i_gain[row] * fade)
            _spread(air, links, faded, row, key, used, uplink.power_mw)

    sent = 0
    for i, first in enumerate(subchannel):
        if first != WAIT:
            row, width = packets[pending[i]].sender_row, packets[pending[i]].width
            key = sender_key(rules.fading_key, slot, links.vehicle[row])
            power_mw = milliwatts(power_dbm[i]) / width
            for used in range(first, first + width):
                fade = fading(key, used, BASE_STATION)
                uplinks[used].interference_mw += power_mw * (links.v2i_gain[row] * fade)
                _spread(air, links, faded, row, key, used, power_mw)
                if rules.sidelink and used == first:
                    _note_loudest(air.loudest[used], links, faded, row, power_mw, sent)
            air.radios[row].deaf = rules.half_duplex
            sent += 1

    if len(air.leakage) > 1:
        _leak(air)
    counted, noise_mw, flat_mw = 1.0 * rules.interference, rules.noise_mw, air.total_mw.ravel()
    for k in range(np.uint64(len(flat_mw))):
        flat_mw[k] = counted * flat_mw[k] + noise_mw
    for uplink in uplinks:
        uplink.interference_mw = counted * uplink.interference_mw + noise_mw
    _sense(air, slot)


@kernel
def decode_control(air: Air, width: Ints, subcarriers: int) -> tuple[Ints2D, Singles2D]:
    """Return whose SCI each vehicle decoded on each sub-channel, and its RSRP.

    A receiver tries only the loudest that begins there. `width` is that of each transmission.
    """
    rules, (subchannels, vehicles) = air.rules[0], air.loudest.shape
    decoded = np.full((vehicles, subchannels), NOBODY)
    rsrp_mw = np.zeros((vehicles, subchannels), np.float32)
    for used in range(subchannels):
        if not air.loudest[used].any():
            continue
        for row in range(np.uint64(vehicles)):
            sent = air.loudest[used, row] & 0xFFFFFFFF
            signal_mw = np.int32(air.loudest[used, row] >> 32).view(np.float32)
            if (
                signal_mw >= rules.control_sinr * (air.total_mw[used, row] - signal_mw)
                and signal_mw * width[sent] >= rules.sensitivity_mw
                and not air.radios[row].deaf
            ):
                decoded[row, used], rsrp_mw[row, used] = sent, signal_mw / subcarriers
    return decoded, rsrp_mw
