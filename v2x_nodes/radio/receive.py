"""The last kernel of a slot: what each receiver gets of what is on the air."""

import math
from typing import Any

import numpy as np

from v2x_nodes.arrays import Floats, Ints, Singles
from v2x_nodes.kernel import helper, kernel
from v2x_nodes.radio.contract import PAYLOAD, WAIT
from v2x_nodes.radio.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.radiate import milliwatts
from v2x_nodes.radio.records import (
    ACK_NACK,
    NACK_ONLY,
    NEVER,
    OUTCOME,
    Air,
    Listeners,
    Outcomes,
    Packets,
)
from v2x_nodes.radio.tally import Tally


@helper
def shannon_bps(bandwidth_hz: float, sinr: float) -> float:
    return bandwidth_hz * math.log2(1 + sinr)


@helper
def _signal_mw(rules: Any, listener: Any, key: int, used: int, power_mw: float) -> float:
    fade = fading(key, used, listener.receiver) if rules.fades else np.float32(1)
    return power_mw * (listener.gain * fade)


@helper
def _wide_quality(
    air: Air, listener: Any, key: int, first: int, width: int, power_mw: float
) -> tuple[float, float, float]:
    """Return the power, and the SINR and SNR with the capacity of all sub-channels together."""
    rules, summed_mw, with_others, alone = air.rules[0], 0.0, 1.0, 1.0
    for used in range(first, first + width):
        signal_mw, own_mw = _signal_mw(rules, listener, key, used, power_mw), 0.0
        for source in range(first, first + width):
            if rules.interference and abs(used - source) < len(air.leakage):
                leaked = air.leakage[abs(used - source)]
                own_mw += leaked * _signal_mw(rules, listener, key, source, power_mw)
        summed_mw += signal_mw
        with_others *= 1 + signal_mw / (air.total_mw[used, listener.receiver_row] - own_mw)
        alone *= 1 + signal_mw / rules.noise_mw
    return summed_mw, with_others ** (1 / width) - 1, alone ** (1 / width) - 1


@helper
def _send_block(
    air: Air, packet: Any, listeners: Listeners, key: int, first: int, power_mw: float, slot: int
) -> None:
    """A listener that decodes the SCI adds this attempt's SINR to the others: Chase combining."""
    rules, total_mw, width = air.rules[0], air.total_mw[first], packet.width
    counted, packet.complaints = 1.0 * rules.interference, 0
    for k in range(np.uint64(packet.first_listener), np.uint64(packet.end_listener)):
        listener = listeners[k]
        row = np.uint32(listener.receiver_row)
        if listener.decoded_slot != NEVER or (air.radios[row].deaf and not rules.perfect):
            continue
        listener.listened = True
        signal_mw = _signal_mw(rules, listener, key, first, power_mw / width)
        sinr, snr = signal_mw / (total_mw[row] - counted * signal_mw), signal_mw / rules.noise_mw
        told, told_alone = sinr >= rules.control_sinr, snr >= rules.control_sinr
        if width > 1:
            signal_mw, sinr, snr = _wide_quality(air, listener, key, first, width, power_mw / width)
        audible = signal_mw >= rules.sensitivity_mw
        listener.snr += snr * (audible & told_alone)
        listener.sinr += sinr * (audible & told)
        if listener.sinr >= listener.needed or rules.perfect:
            listener.decoded_slot = slot
            packet.missing -= listener.addressee
        else:
            packet.complaints += listener.addressee & audible & told


@helper
def _send_payload(
    air: Air, packet: Any, listener: Any, key: int, used: int, power_mw: float, slot: int
) -> float:
    """Return the Shannon rate."""
    rules = air.rules[0]
    if air.radios[listener.receiver_row].deaf:
        return 0.0
    signal_mw = _signal_mw(rules, listener, key, used, power_mw)
    own_mw = signal_mw * rules.interference
    sinr = signal_mw / (air.total_mw[used, listener.receiver_row] - own_mw)
    rate_bps = shannon_bps(rules.bandwidth_hz, sinr)
    packet.bits_left -= rate_bps * rules.slot_s
    packet.own_slot, packet.own_subchannel, packet.own_mw = slot, used, own_mw
    if packet.bits_left <= 0:
        listener.decoded_slot, packet.missing = slot, 0
    return rate_bps


@helper
def _needs_no_more(rules: Any, packet: Any, slot: int) -> bool:
    """Apply HARQ to a block that was just sent. A repeat must wait for the feedback's slot."""
    if rules.harq == ACK_NACK or rules.harq == NACK_ONLY:
        period = rules.feedback_period
        packet.ready_slot = -(-(slot + rules.feedback_gap) // period) * period + 1
        if (packet.missing if rules.harq == ACK_NACK else packet.complaints) == 0:
            return True
    return packet.attempts == packet.max_attempts or packet.ready_slot >= packet.deadline_slot


@kernel
def receive(
    air: Air, v2i_gain: Singles, packets: Packets, listeners: Listeners, tally: Tally,
    pending: Ints, subchannel: Ints, power_dbm: Floats, slot: int,
) -> Outcomes:  # fmt: skip
    """Turn each SINR into bits or decoded blocks, and close the packets that are done."""
    rules, uplinks, sums = air.rules[0], air.uplinks, tally[0]
    bandwidth_hz, slot_s = rules.bandwidth_hz, rules.slot_s
    v2i_bps = np.empty(len(uplinks))
    for used, uplink in enumerate(uplinks):
        v2i_bps[used] = shannon_bps(bandwidth_hz, uplink.signal_mw / uplink.interference_mw)
    sums.v2i_bits += v2i_bps.sum() * slot_s

    outcomes = np.zeros(len(pending), OUTCOME)
    for i, used in enumerate(subchannel):
        packet, outcome, done = packets[pending[i]], outcomes[i], False
        if used != WAIT:
            key, power_mw = (
                sender_key(rules.fading_key, slot, packet.sender),
                milliwatts(power_dbm[i]),
            )
            outcome.energy_mj = power_mw * slot_s
            packet.energy_mj += power_mw * slot_s
            packet.attempts += 1
            packet.sent_slot = slot
            sums.transmissions += 1
            sums.occupied += packet.width
            sums.power_mw += power_mw

            if uplinks[used].row >= 0:
                fade = fading(key, used, BASE_STATION) * np.float32(rules.interference)
                own_mw = power_mw * (v2i_gain[packet.sender_row] * fade)
                sinr_without = uplinks[used].signal_mw / (uplinks[used].interference_mw - own_mw)
                outcome.v2i_mbps = v2i_bps[used] / 1e6
                outcome.v2i_harm_mbps = (
                    shannon_bps(bandwidth_hz, sinr_without) - v2i_bps[used]
                ) / 1e6

            if packet.kind == PAYLOAD:
                partner = listeners[packet.first_listener]
                rate_bps = _send_payload(air, packet, partner, key, used, power_mw, slot)
                outcome.rate_mbps, done = rate_bps / 1e6, packet.missing == 0
                sums.v2v_bits += rate_bps * slot_s
            else:
                _send_block(air, packet, listeners, key, used, power_mw, slot)
                done = _needs_no_more(rules, packet, slot)
        if done or slot + 1 == packet.deadline_slot:
            packet.closed_slot = slot
            outcome.closed, outcome.lost = True, packet.missing / max(packet.addressees, 1)
    return outcomes
