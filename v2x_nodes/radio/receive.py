"""The last kernel of a slot: what each receiver gets of what is on the air."""

import math
from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Floats, Floats2D, Ints, Singles, SmallInts
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import PAYLOAD, WAIT
from v2x_nodes.radio.propagation.fading import BASE_STATION, fading, sender_key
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
def _listening(air: Air, listeners: Listeners) -> SmallInts:
    """Return those who still lack the block and are not sending. Each is written, and some kept."""
    radios, perfect = air.radios, air.rules[0].perfect
    found, count = np.empty(len(listeners) + 1, np.int32), np.uint64(0)
    for k in range(np.uint64(len(listeners))):
        deaf, found[count] = radios[np.uint32(listeners[k].receiver_row)].deaf, k
        count += np.uint64((listeners[k].decoded_slot == NEVER) & (deaf <= perfect))
    return found[:count]


@helper
def _qualities(
    air: Air, listeners: Listeners, chosen: SmallInts, key: int, used: int, power_mw: float
) -> Floats2D:
    """Return the rows power, SINR and SNR on one sub-channel. The second loop vectorises."""
    rules, total_mw, count = air.rules[0], air.total_mw[used], len(chosen)
    receivers, gain = np.empty(count, np.int32), np.empty(count, np.float32)
    heard_mw, found = np.empty(count), np.empty((3, count))
    for i in range(np.uint64(count)):
        listener = listeners[np.uint32(chosen[i])]
        receivers[i], gain[i] = listener.receiver, listener.gain
        heard_mw[i] = total_mw[np.uint32(listener.receiver_row)]
    fades, counted, per_noise = rules.fades, 1.0 * rules.interference, 1 / rules.noise_mw
    for i in range(np.uint64(count)):
        fade = fading(key, used, receivers[i])
        signal_mw = power_mw * (gain[i] * (fade if fades else np.float32(1)))
        found[0, i], found[2, i] = signal_mw, signal_mw * per_noise
        found[1, i] = signal_mw / (heard_mw[i] - counted * signal_mw)
    return found


@helper
def _send_block(
    air: Air, packet: Any, listeners: Listeners, key: int, first: int, power_mw: float, slot: int
) -> None:
    """A listener that decodes the SCI adds this attempt's SINR to the others: Chase combining."""
    rules, width = air.rules[0], packet.width
    own, packet.complaints = listeners[packet.first_listener : packet.end_listener], 0
    chosen = _listening(air, own)
    block = control = _qualities(air, own, chosen, key, first, power_mw / width)
    if width > 1:
        block = np.empty_like(control)
        for i, k in enumerate(chosen):
            wide = _wide_quality(air, own[k], key, first, width, power_mw / width)
            block[0, i], block[1, i], block[2, i] = wide
    perfect, control_sinr, least_mw = rules.perfect, rules.control_sinr, rules.sensitivity_mw
    added = np.empty((2, len(chosen)), np.float32)
    for i in range(np.uint64(len(chosen))):
        audible, sinr, snr = block[0, i] >= least_mw, block[1, i], block[2, i]
        added[0, i] = sinr if audible & (control[1, i] >= control_sinr) else 0
        added[1, i] = snr if audible & (control[2, i] >= control_sinr) else 0
    for i in range(np.uint64(len(chosen))):
        listener = own[np.uint32(chosen[i])]
        listener.listened = True
        listener.snr += added[1, i]
        if added[0, i] > 0 or perfect:
            listener.sinr += added[0, i]
            if listener.sinr >= listener.needed or perfect:
                listener.decoded_slot = slot
                packet.missing -= listener.addressee
            else:
                packet.complaints += listener.addressee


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
