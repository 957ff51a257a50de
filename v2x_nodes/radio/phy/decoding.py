"""What a receiver makes of a transmission: its SCI, its block or its Shannon rate."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats, Singles, SmallInts
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.packets import NEVER, Receivers
from v2x_nodes.radio.phy.air import Air, Phy, Signal, leaked_share


class Quality(NamedTuple):
    """Of one signal, at each of a packet's receivers."""

    power_mw: Floats
    sinr: Floats
    snr: Floats


class SciDecoders(NamedTuple):
    row: SmallInts
    power_mw: Singles  # In the first sub-channel


@helper
def shannon_bps(bandwidth_hz: float, sinr: float) -> float:
    return bandwidth_hz * math.log2(1 + sinr)


@helper
def sinr_of(phy: Phy, signal_mw: float, own_mw: float, total_mw: float) -> float:
    """`own_mw` is the sender's share of the total, which is no interference."""
    return signal_mw / (total_mw - own_mw if phy.interference else total_mw)


@helper
def _gathered(values: NDArray[Any], indices: SmallInts, factor: float) -> Floats:
    """An index of -1 gives 0. With the gathering apart, the loops that follow vectorise."""
    found = np.empty(len(indices))
    for i in range(np.uint64(len(indices))):
        found[i] = factor * values[np.uint32(max(indices[i], 0))] * (indices[i] >= 0)
    return found


@helper
def control_quality(air: Air, signal: Signal, link: SmallInts, row: SmallInts) -> Quality:
    """Return that of the first sub-channel, which carries the SCI."""
    power_mw = _gathered(signal.gain[0], link, signal.power_mw)
    sinr = _gathered(air.total_mw[signal.subchannel], row, 1.0)
    snr = np.empty_like(sinr)
    for i in range(np.uint64(len(link))):
        sinr[i] = sinr_of(air.phy, power_mw[i], power_mw[i], sinr[i])
        snr[i] = power_mw[i] * (1 / air.phy.noise_mw)
    return Quality(power_mw, sinr, snr)


@helper
def _parts(signal: Signal, link: SmallInts) -> list[Floats]:
    return [_gathered(signal.gain[part], link, signal.power_mw) for part in range(len(signal.gain))]


@subroutine
def wide_quality(air: Air, signal: Signal, link: SmallInts, row: SmallInts) -> Quality:
    """Return the summed power, and the ratios with the capacity of all sub-channels together."""
    air, signal = borrowed((air, signal))
    phy = air.phy
    width = len(signal.gain)
    count = np.uint64(len(link))
    parts_mw = _parts(signal, link)
    found = Quality(np.zeros(len(link)), np.ones(len(link)), np.ones(len(link)))
    for part, part_mw in enumerate(parts_mw):
        own_mw = np.zeros(len(link))
        for source, source_mw in enumerate(parts_mw):
            share = leaked_share(phy, signal.subchannel + part, signal.subchannel + source)
            if share:
                for i in range(count):
                    own_mw[i] += share * source_mw[i]
        total_mw = _gathered(air.total_mw[signal.subchannel + part], row, 1.0)
        for i in range(count):
            found.power_mw[i] += part_mw[i]
            found.sinr[i] *= 1 + sinr_of(phy, part_mw[i], own_mw[i], total_mw[i])
            found.snr[i] *= 1 + part_mw[i] / phy.noise_mw
    for i in range(count):
        found.sinr[i] = found.sinr[i] ** (1 / width) - 1
        found.snr[i] = found.snr[i] ** (1 / width) - 1
    return found


@helper
def decode_block(air: Air, signal: Signal, packet: Any, receivers: Receivers, slot: int) -> None:
    """A receiver that decodes the SCI adds this attempt's SINR to the others: Chase combining."""
    phy, first = air.phy, np.uint64(packet.first_receiver)
    link = receivers.link[packet.first_receiver : packet.end_receiver]
    row = receivers.row[packet.first_receiver : packet.end_receiver]
    control = control_quality(air, signal, link, row)
    block = wide_quality(air, signal, link, row) if len(signal.gain) > 1 else control
    listens = np.empty(len(row), np.bool_)
    for i in range(np.uint64(len(row))):
        listens[i] = ~air.deaf[np.uint32(row[i])]

    # These loops have no branches, so that they vectorise.
    has_sci = np.empty_like(listens)
    for i in range(np.uint64(len(row))):
        tries = listens[i] & (receivers.decoded_slot[first + i] == NEVER)
        is_audible = tries & (block.power_mw[i] >= phy.sensitivity_mw) & (block.sinr[i] > 0)
        has_sci[i] = is_audible & (control.sinr[i] >= phy.control_sinr)
        would_have_sci = is_audible & (control.snr[i] >= phy.control_sinr)
        receivers.snr[first + i] += np.float32(block.snr[i] if would_have_sci else 0)
    for i in range(np.uint64(len(row))):
        receivers.listened[first + i] |= listens[i]
        receivers.sinr[first + i] += np.float32(block.sinr[i] if has_sci[i] else 0)
    decoded = nacks = 0
    for i in range(np.uint64(len(row))):
        has_block = has_sci[i] & (receivers.sinr[first + i] >= receivers.needed_sinr[first + i])
        receivers.decoded_slot[first + i] += (slot - NEVER) * has_block
        decoded += receivers.is_addressee[first + i] & has_block
        nacks += receivers.is_addressee[first + i] & has_sci[i] & ~has_block
    packet.missing -= decoded
    packet.last_nacks = nacks


@helper
def decode_sci(air: Air, signal: Signal, rows: SmallInts) -> SciDecoders:
    """Return those of a sender's neighbours, whose rows are given, that decode its SCI."""
    phy = air.phy
    gain = signal.gain[0]
    total_mw = air.total_mw[signal.subchannel]
    if len(rows) < len(total_mw):
        total_mw = _gathered(total_mw, rows, 1.0)
    least_mw = phy.sensitivity_mw / len(signal.gain)
    # An SINR of s takes the share s / (1 + s) of a total that holds the signal too.
    share = phy.control_sinr / (1 + phy.control_sinr) if phy.interference else phy.control_sinr
    spared_mw = phy.noise_mw * (1 - 1 / len(signal.gain)) if phy.wide_control else 0.0
    is_clear = np.empty(len(rows), np.bool_)
    for k in range(np.uint64(len(rows))):
        is_clear[k] = signal.power_mw * gain[k] >= max(least_mw, share * (total_mw[k] - spared_mw))

    places = np.empty(len(rows) + 1, np.uint32)
    clear = np.uint64(0)
    for k in range(np.uint64(len(rows))):  # Two branch-free filters
        places[clear] = k
        clear += np.uint64(is_clear[k])
    found = SciDecoders(np.empty(len(places), np.int32), np.empty(len(places), np.float32))
    count = np.uint64(0)
    for k in places[:clear]:
        found.row[count] = rows[k]
        found.power_mw[count] = signal.power_mw * gain[k]
        count += np.uint64(~air.deaf[np.uint32(rows[k])])
    return SciDecoders(found.row[:count], found.power_mw[:count])
