"""What a frame does at the stations around its sender: interference, locking and decoding.

A frame fades in five parts of about 1.6 MHz, as a sidelink's block does by sub-channel, and is
judged by the SINR with their capacity, at the most interference that it met.
"""

import math
from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Singles, SmallInts
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.dsrc.state import CCA_US, NONE, Band, Rules
from v2x_nodes.radio.packets import NEVER, receivers_of
from v2x_nodes.radio.propagation.fading import fading, log_single, sender_key

PARTS = 5
# The link level has noise in all 64 sub-carriers, whereas a frame's power lies in 52.
INTERFERENCE_DENSITY = 64 / 52


@helper
def frame_key(rules: Rules, start_us: int, sender: int) -> int:
    return sender_key(rules.fading_key, start_us, sender)


@helper
def mean_fading(key: int, receiver: int) -> np.float32:
    summed = np.float32(0)
    for part in range(PARTS):
        summed += fading(key, part, receiver)
    return summed * np.float32(1 / PARTS)


@helper
def radiate(band: Band, row: int) -> None:
    """Write the power with which a station's frame arrives over each of its links.

    That is the mean power times `mean_fading`, summed part by part so that the loops vectorise.
    """
    links, sender = band.links, band.stations[row]
    key = frame_key(band.rules, sender.start_us, links.station[row])
    first, end = np.uint64(links.start[row]), np.uint64(links.start[row + 1])
    arriving_mw, receiver = band.arriving_mw[first:end], links.receiver[first:end]
    count = np.uint64(len(receiver))
    for k in range(count):
        arriving_mw[k] = 0 if band.rules.fades else PARTS
    for part in range(PARTS if band.rules.fades else 0):
        for k in range(count):
            arriving_mw[k] += fading(key, part, receiver[k])
    gain, part_mw = links.gain[first:end], np.float32(sender.power_mw / PARTS)
    for k in range(count):
        arriving_mw[k] *= part_mw * gain[k]


@helper
def add_power(rules: Rules, station: Any, power_mw: float) -> None:
    """A negative power takes a frame away."""
    station.total_mw += power_mw
    station.sensed_mw += power_mw if abs(power_mw) >= rules.sensitivity_mw else 0.0


@helper
def hear_start(rules: Rules, station: Any, sender_row: int, power_mw: float, now_us: int) -> None:
    """Among frames that begin within the time of detection, the strongest takes the receiver."""
    others_mw = station.total_mw
    add_power(rules, station, power_mw)
    outshines = (now_us < station.locked_us + CCA_US) & (power_mw > station.signal_mw)
    is_open = (station.locked == NONE) | outshines
    needed_sinr = rules.preamble_sinr if is_open else rules.capture_sinr
    least_mw = max(rules.sensitivity_mw, needed_sinr * (rules.noise_mw + others_mw))
    if power_mw >= least_mw and not station.is_sending:
        station.locked = sender_row
        station.locked_us = now_us
        station.signal_mw = power_mw
        station.interference_mw = others_mw
    else:
        station.interference_mw = max(station.interference_mw, station.total_mw - station.signal_mw)


@helper
def hear_end(rules: Rules, station: Any, sender_row: int, power_mw: float) -> None:
    add_power(rules, station, -power_mw)
    if station.locked == sender_row:
        station.locked = NONE


@helper
def senses_busy(rules: Rules, station: Any) -> bool:
    has_preamble = (station.locked != NONE) & (station.signal_mw >= rules.busy_mw)
    return station.is_sending | has_preamble | (station.sensed_mw >= rules.energy_mw)


@helper
def measure_load(rules: Rules, station: Any, now_us: int) -> None:
    """The CBR counts the time above a power, and a station's own frames (EN 302 571 4.2.10)."""
    is_loaded = station.is_sending | (station.sensed_mw >= rules.busy_mw)
    if is_loaded != station.is_loaded:
        if station.is_loaded:
            station.loaded_us += now_us - station.loaded_since_us
        station.is_loaded = is_loaded
        station.loaded_since_us = now_us


@helper
def mean_sinr(rules: Rules, mean_mw: float, others_mw: float) -> float:
    """Curves that hold the fading go by the plain ratio of the powers."""
    return mean_mw / (rules.noise_mw + (INTERFERENCE_DENSITY if rules.fades else 1.0) * others_mw)


@subroutine
def fade_sinrs(key: int, receiver: SmallInts, sinr: Singles) -> None:
    """Turn each mean SINR into the one with the capacity of the frame's faded parts."""
    count = np.uint64(len(receiver))
    nats = np.zeros(len(receiver), np.float32)
    for part in range(PARTS):  # Each loop vectorises.
        for i in range(count):
            nats[i] += log_single(np.float32(1) + sinr[i] * fading(key, part, receiver[i]))
    for i in range(count):
        if sinr[i]:
            sinr[i] = math.exp(nats[i] * np.float32(1 / PARTS)) - 1


@helper
def decode(band: Band, row: int, slot: int) -> None:
    """At the end of a station's frame. A receiver that is locked on to another has no SINR."""
    rules, links, receivers = band.rules, band.links, band.receivers
    sender = band.stations[row]
    packet = band.packets[sender.packet]
    detectable_mw = max(rules.sensitivity_mw, rules.preamble_sinr * rules.noise_mw)
    for i in receivers_of(packet):
        station = band.stations[np.uint32(receivers.row[i])]
        receivers.listened[i] = listened = station.end_us <= sender.start_us
        link = np.uint64(links.start[row] + max(receivers.link[i], 0))
        is_present = (receivers.link[i] >= 0) & (receivers.decoded_slot[i] == NEVER)
        is_audible = is_present & listened & (band.arriving_mw[link] >= detectable_mw)
        mean_mw = sender.power_mw * links.gain[link] * is_audible
        is_locked = (station.locked == row) | (not rules.interference)
        receivers.snr[i] = mean_sinr(rules, mean_mw, 0.0)
        receivers.sinr[i] = mean_sinr(rules, mean_mw, station.interference_mw) * is_locked
    if rules.fades:
        own = slice(packet.first_receiver, packet.end_receiver)
        key = frame_key(rules, sender.start_us, packet.source)
        fade_sinrs(key, receivers.station[own], receivers.snr[own])
        fade_sinrs(key, receivers.station[own], receivers.sinr[own])
    for i in receivers_of(packet):
        if receivers.sinr[i] >= receivers.needed_sinr[i]:
            receivers.decoded_slot[i] = slot
            packet.missing -= receivers.is_addressee[i]
