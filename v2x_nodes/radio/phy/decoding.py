"""What a receiver makes of a transmission: its SCI, its block or its Shannon rate."""

import math
from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Singles, SmallInts
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.packets import NEVER, Receivers, receivers_of
from v2x_nodes.radio.phy.air import Air, Signal

Index = int | np.uint32  # numba need not check an unsigned one for being negative.


class Quality(NamedTuple):
    """Of one signal at one receiver. The SCI has the ratios of the first sub-channel."""

    power_mw: float
    sinr: float
    snr: float
    control_sinr: float
    control_snr: float


class SciDecoders(NamedTuple):
    row: SmallInts
    power_mw: Singles  # In the first sub-channel


@helper
def shannon_bps(bandwidth_hz: float, sinr: float) -> float:
    return bandwidth_hz * math.log2(1 + sinr)


@helper
def quality_at(air: Air, signal: Signal, link: Index, row: Index) -> Quality:
    """Over several sub-channels, a ratio is the one with the capacity that they have together."""
    phy = air.phy
    width = len(signal.gain)
    first_mw = signal.power_mw * signal.gain[0, link]
    own_mw = first_mw if phy.interference else 0.0
    control_sinr = first_mw / (air.total_mw[np.uint64(signal.subchannel), row] - own_mw)
    control_snr = first_mw * (1 / phy.noise_mw)
    if width == 1:
        return Quality(first_mw, control_sinr, control_snr, control_sinr, control_snr)

    summed_mw = 0.0
    with_others = alone = 1.0
    for part in range(width):
        signal_mw = signal.power_mw * signal.gain[part, link]
        own_mw = 0.0  # What it leaks into its own sub-channels is no interference.
        for source in range(width):
            if phy.interference and abs(part - source) < len(phy.leakage):
                source_mw = signal.power_mw * signal.gain[source, link]
                own_mw += phy.leakage[abs(part - source)] * source_mw
        summed_mw += signal_mw
        with_others *= 1 + signal_mw / (air.total_mw[signal.subchannel + part, row] - own_mw)
        alone *= 1 + signal_mw / phy.noise_mw
    sinr = with_others ** (1 / width) - 1
    return Quality(summed_mw, sinr, alone ** (1 / width) - 1, control_sinr, control_snr)


@helper
def decode_block(air: Air, signal: Signal, packet: Any, receivers: Receivers, slot: int) -> None:
    """A receiver that decodes the SCI adds this attempt's SINR to the others: Chase combining.

    Neither loop branches on the data, because such branches would be mispredicted half the time.
    """
    trying = np.empty(packet.end_receiver - packet.first_receiver + 1, np.uint64)
    count = np.uint64(0)
    for i in receivers_of(packet):
        listens = not air.deaf[np.uint32(receivers.row[i])]
        receivers.listened[i] |= listens
        trying[count] = i
        count += np.uint64(
            listens & (receivers.decoded_slot[i] == NEVER) & (receivers.link[i] >= 0)
        )

    phy = air.phy
    decoded = nacks = 0
    for i in trying[:count]:
        quality = quality_at(air, signal, np.uint32(receivers.link[i]), np.uint32(receivers.row[i]))
        is_audible = quality.power_mw >= phy.sensitivity_mw
        has_sci = is_audible & (quality.control_sinr >= phy.control_sinr) & (quality.sinr > 0)
        would_have_sci = is_audible & (quality.control_snr >= phy.control_sinr)
        receivers.sinr[i] += np.float32(quality.sinr if has_sci else 0)
        receivers.snr[i] += np.float32(quality.snr if would_have_sci else 0)
        has_block = has_sci & (receivers.sinr[i] >= receivers.needed_sinr[i])
        receivers.decoded_slot[i] = slot if has_block else NEVER
        decoded += receivers.is_addressee[i] & has_block
        nacks += receivers.is_addressee[i] & has_sci & ~has_block
    packet.missing -= decoded
    packet.last_nacks = nacks


@helper
def decode_sci(air: Air, signal: Signal, rows: SmallInts) -> SciDecoders:
    """Return those of a sender's neighbours, whose rows are given, that decode its SCI."""
    phy = air.phy
    total_mw = air.total_mw[signal.subchannel]
    gain = signal.gain[0]
    least_mw = phy.sensitivity_mw / len(signal.gain)
    # An SINR of s takes the share s / (1 + s) of a total that holds the signal too.
    share = phy.control_sinr / (1 + phy.control_sinr) if phy.interference else phy.control_sinr
    found = SciDecoders(np.empty(len(rows) + 1, np.int32), np.empty(len(rows) + 1, np.float32))
    count = np.uint64(0)
    for k in range(np.uint64(len(rows))):  # A branch-free filter
        row = np.uint32(rows[k])
        signal_mw = signal.power_mw * gain[k]
        found.row[count] = row
        found.power_mw[count] = signal_mw
        is_clear = (signal_mw >= least_mw) & (signal_mw >= share * total_mw[row])
        count += np.uint64(is_clear & ~air.deaf[row])
    return SciDecoders(found.row[:count], found.power_mw[:count])
