"""What a frame does at the stations around its sender: interference, locking and decoding.

A frame fades in five parts of about 1.6 MHz, as a sidelink's block does by sub-channel, and is
judged by the SINR with their capacity, at the most interference that it met.
"""

from typing import Any

import numpy as np

from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.access.dsrc.state import CCA_US, NONE, Band, Rules
from v2x_nodes.radio.packets import NEVER, receivers_of
from v2x_nodes.radio.propagation.fading import fading, sender_key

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
    """Write the power with which a station's frame arrives over each of its links."""
    links, sender = band.links, band.stations[row]
    key = frame_key(band.rules, sender.start_us, links.station[row])
    power_mw = np.float32(sender.power_mw)
    own = range(np.uint64(links.start[row]), np.uint64(links.start[row + 1]))
    if band.rules.fades:  # Each loop vectorises.
        for k in own:
            band.arriving_mw[k] = power_mw * links.gain[k] * mean_fading(key, links.receiver[k])
    else:
        for k in own:
            band.arriving_mw[k] = power_mw * links.gain[k]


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
def effective_sinr(
    rules: Rules, key: int, receiver: int, mean_mw: float, others_mw: float
) -> float:
    """Curves that hold the fading go by the plain ratio of the mean powers."""
    if not rules.fades:
        return mean_mw / (rules.noise_mw + others_mw)
    mean_sinr = mean_mw / (rules.noise_mw + INTERFERENCE_DENSITY * others_mw)
    capacity = 1.0
    for part in range(PARTS):
        capacity *= 1 + mean_sinr * float(fading(key, part, receiver))
    return capacity ** (1 / PARTS) - 1


@helper
def decode(band: Band, row: int, slot: int) -> None:
    """At the end of a station's frame. A receiver that is locked on to another has no SINR."""
    rules, links, receivers = band.rules, band.links, band.receivers
    sender = band.stations[row]
    packet = band.packets[sender.packet]
    key = frame_key(rules, sender.start_us, packet.source)
    detectable_mw = max(rules.sensitivity_mw, rules.preamble_sinr * rules.noise_mw)
    for i in receivers_of(packet):
        station = band.stations[receivers.row[i]]
        if receivers.decoded_slot[i] != NEVER or station.end_us > sender.start_us:
            continue
        receivers.listened[i] = True
        link = links.start[row] + receivers.link[i]
        if receivers.link[i] < 0 or band.arriving_mw[link] < detectable_mw:
            continue
        receiver, mean_mw = receivers.station[i], sender.power_mw * links.gain[link]
        receivers.snr[i] = effective_sinr(rules, key, receiver, mean_mw, 0.0)
        if not rules.interference:
            receivers.sinr[i] = receivers.snr[i]
        elif station.locked == row:
            receivers.sinr[i] = effective_sinr(
                rules, key, receiver, mean_mw, station.interference_mw
            )
        if receivers.sinr[i] >= receivers.needed_sinr[i]:
            receivers.decoded_slot[i] = slot
            packet.missing -= receivers.is_addressee[i]
