"""The kernels that run after the allocator: interference, then what each receiver gets of it."""

import math
from typing import Any

import numpy as np

from v2x_nodes.arrays import Floats, Floats2D, Ints, Singles
from v2x_nodes.kernel import helper, kernel
from v2x_nodes.radio.bler import bler_at
from v2x_nodes.radio.contract import PAYLOAD, WAIT
from v2x_nodes.radio.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.records import (
    NEVER,
    OUTCOME,
    Listeners,
    Outcomes,
    Packets,
    Pool,
    Radios,
    Uplinks,
)
from v2x_nodes.radio.tally import Tally


@helper
def milliwatts(power_dbm: float) -> float:
    return math.exp(power_dbm * (math.log(10) / 10))


@helper
def shannon_bps(bandwidth_hz: float, sinr: float) -> float:
    return bandwidth_hz * math.log2(1 + sinr)


@kernel
def first_illegal(
    subchannel: Ints, power_dbm: Floats, subchannels: int, max_power_dbm: float
) -> int:
    """Return the first allocation that the pool does not allow, or -1."""
    for i in range(len(subchannel)):
        if not (WAIT <= subchannel[i] < subchannels and -math.inf < power_dbm[i] <= max_power_dbm):
            return i
    return -1


@helper
def _spread(
    total_mw: Floats2D, faded: Singles, pair: Ints, receiver_row: Ints, gain: Singles,
    first: int, end: int, key: int, subchannel: int, power_mw: float,
) -> None:  # fmt: skip
    """Add one transmission to its neighbours. Drawing has a loop of its own, which vectorises."""
    count, offset = np.uint64(end - first), np.uint64(first)  # Unsigned indices need no wrapping
    for k in range(count):
        faded[k] = gain[offset + k] * fading(key, subchannel, pair[offset + k] & 0xFFFFFFFF)
    for k in range(count):
        total_mw[np.uint64(subchannel), np.uint64(receiver_row[offset + k])] += power_mw * faded[k]


@kernel
def radiate(
    pool: Pool,
    packets: Packets,
    radios: Radios,
    uplinks: Uplinks,
    sensed_mw: Floats2D,
    vehicle: Ints,
    start: Ints,
    pair: Ints,
    receiver_row: Ints,
    gain: Singles,
    v2i_gain: Singles,
    pending: Ints,
    subchannel: Ints,
    power_dbm: Floats,
    slot: int,
) -> None:
    """Sum, at the base station and at each vehicle that listens, all power on each sub-channel."""
    settings = pool[0]
    total_mw = np.full((len(uplinks), len(radios)), settings.noise_mw)
    faded = np.empty(len(radios), np.float32)
    for radio in radios:
        radio.deaf = False

    for used, uplink in enumerate(uplinks):
        uplink.signal_mw, uplink.interference_mw = 0.0, settings.noise_mw
        row = uplink.row
        if row >= 0:
            key, power_mw = sender_key(settings.fading_key, slot, vehicle[row]), uplink.power_mw
            uplink.signal_mw = power_mw * (v2i_gain[row] * fading(key, used, BASE_STATION))
            _spread(
                total_mw,
                faded,
                pair,
                receiver_row,
                gain,
                start[row],
                start[row + 1],
                key,
                used,
                power_mw,
            )

    for i, index in enumerate(pending):
        used = subchannel[i]
        if used != WAIT:
            row = packets[index].sender_row
            key, power_mw = (
                sender_key(settings.fading_key, slot, vehicle[row]),
                milliwatts(power_dbm[i]),
            )
            uplinks[used].interference_mw += power_mw * (
                v2i_gain[row] * fading(key, used, BASE_STATION)
            )
            _spread(
                total_mw,
                faded,
                pair,
                receiver_row,
                gain,
                start[row],
                start[row + 1],
                key,
                used,
                power_mw,
            )
            radios[row].deaf = settings.half_duplex

    if not settings.interference:
        total_mw[:] = settings.noise_mw
        for uplink in uplinks:
            uplink.interference_mw = settings.noise_mw

    for row, radio in enumerate(radios):
        if not radio.deaf:
            busy = 0
            for used in range(len(uplinks)):
                sensed_mw[row, used] = total_mw[used, row]
                busy += total_mw[used, row] > settings.busy_mw
            radio.heard_slot = slot
            radio.sensed += len(uplinks)
            radio.busy += busy


@helper
def _close_if_done(packet: Any, listeners: Listeners, outcome: Any, slot: int) -> None:
    addressees = missing = 0
    for k in range(packet.first_listener, packet.end_listener):
        if listeners[k].addressee:
            addressees += 1
            missing += listeners[k].decoded_slot == NEVER
    delivered = packet.attempts > 0 and missing == 0
    spent = packet.kind != PAYLOAD and packet.attempts == packet.max_attempts
    if delivered or spent or slot + 1 == packet.deadline_slot:
        packet.closed_slot = slot
        outcome.closed, outcome.lost = True, missing / max(addressees, 1)


@kernel
def receive(
    pool: Pool,
    packets: Packets,
    listeners: Listeners,
    radios: Radios,
    uplinks: Uplinks,
    sensed_mw: Floats2D,
    v2i_gain: Singles,
    curves: Floats2D,
    tally: Tally,
    pending: Ints,
    subchannel: Ints,
    power_dbm: Floats,
    slot: int,
) -> Outcomes:
    """Turn each SINR into bits or decoded blocks, and close the packets that are done."""
    settings, sums = pool[0], tally[0]
    bandwidth_hz, slot_s = settings.bandwidth_hz, settings.slot_s
    counted = 1.0 if settings.interference else 0.0  # The share of a signal that is in the totals
    v2i_bps = np.empty(len(uplinks))
    for used, uplink in enumerate(uplinks):
        v2i_bps[used] = shannon_bps(bandwidth_hz, uplink.signal_mw / uplink.interference_mw)
    sums.v2i_bits += v2i_bps.sum() * slot_s

    outcomes = np.zeros(len(pending), OUTCOME)
    for i, index in enumerate(pending):
        packet, outcome, used = packets[index], outcomes[i], subchannel[i]
        if used != WAIT:
            key, power_mw = (
                sender_key(settings.fading_key, slot, packet.sender),
                milliwatts(power_dbm[i]),
            )
            outcome.energy_mj = power_mw * slot_s
            packet.energy_mj += power_mw * slot_s
            packet.attempts += 1
            sums.transmissions += 1
            sums.power_mw += power_mw

            own_mw = (
                counted * power_mw * (v2i_gain[packet.sender_row] * fading(key, used, BASE_STATION))
            )
            sinr_without = uplinks[used].signal_mw / (uplinks[used].interference_mw - own_mw)
            outcome.v2i_mbps = v2i_bps[used] / 1e6
            outcome.v2i_harm_mbps = (shannon_bps(bandwidth_hz, sinr_without) - v2i_bps[used]) / 1e6

            for k in range(packet.first_listener, packet.end_listener):
                listener = listeners[k]
                if listener.decoded_slot != NEVER or radios[listener.receiver_row].deaf:
                    continue
                listener.listened = True
                signal_mw = power_mw * (listener.gain * fading(key, used, listener.receiver))
                sinr = signal_mw / (sensed_mw[listener.receiver_row, used] - counted * signal_mw)
                if packet.kind == PAYLOAD:
                    rate_bps = shannon_bps(bandwidth_hz, sinr)
                    outcome.rate_mbps = rate_bps / 1e6
                    sums.v2v_bits += rate_bps * slot_s
                    packet.bits_left -= rate_bps * slot_s
                    packet.own_slot, packet.own_subchannel, packet.own_mw = (
                        slot,
                        used,
                        counted * signal_mw,
                    )
                    decoded = packet.bits_left <= 0
                else:
                    listener.sinr += sinr  # Chase combining
                    decoded = bler_at(curves, packet.curve, listener.sinr) < listener.draw
                if decoded:
                    listener.decoded_slot = slot
        _close_if_done(packet, listeners, outcome, slot)
    return outcomes
