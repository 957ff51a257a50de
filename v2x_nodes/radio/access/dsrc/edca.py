"""EDCA for broadcasts (IEEE 802.11-2020 10.23.2), with the parameters of EN 302 663 annex C.

A frame goes at once if the channel has been idle for its AIFS, or stays so until it has. Otherwise
the station draws 0 to CWmin slots, and counts them while the channel is idle beyond the AIFS.
Nothing is acknowledged, so the window never grows. It leaves out the EIFS and the post-backoff.

A station acts only when the channel falls idle. It then works out how far it had counted.
"""

from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.draws import extend, unit
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.dsrc.state import (
    CATEGORIES,
    CCA_US,
    LONG_AGO_US,
    NONE,
    NOT_DUE_US,
    Band,
)
from v2x_nodes.radio.packets import CONGESTION, OUT_OF_TIME, close

SLOT_US = 13
SIFS_US = 32
PREAMBLE_US = 40  # With the SIGNAL field
SYMBOL_US = 8
SERVICE_AND_TAIL_BITS = 22

# For voice, video, best effort and background
CW_MIN = np.array([3, 7, 15, 15])
AIFS_US = SIFS_US + SLOT_US * np.array([2, 3, 6, 9])
VOICE = 0  # Only alerts use it, so none queues behind a frame that congestion control holds back.
CATEGORY_OF_PRIORITY = np.array([NONE, 1, 1, 1, 1, 2, 3, 3, 3])


def airtime_us(frame_bits: Ints, rate_mbps: float, whole_symbols: bool = True) -> Ints:
    if not whole_symbols:
        return PREAMBLE_US + np.rint(frame_bits / rate_mbps).astype(np.int64)
    symbols = -((SERVICE_AND_TAIL_BITS + frame_bits) // -round(rate_mbps * SYMBOL_US))
    return PREAMBLE_US + SYMBOL_US * symbols


@helper
def count_down(station: Any) -> None:
    """Take off the slots that passed before the channel last turned busy."""
    sensed_idle_us = station.busy_since_us + CCA_US - 1 - station.idle_since_us
    for category in range(CATEGORIES):
        slots = (sensed_idle_us - AIFS_US[category]) // SLOT_US
        if slots >= station.backoff[category]:  # It was sent, or lost to a more urgent category.
            station.backoff[category] = NONE
        elif station.backoff[category] != NONE:
            station.backoff[category] -= max(slots, 0)


@helper
def may_start(station: Any, now_us: int) -> bool:
    """A station that is due cannot yet have sensed a frame that has only just begun."""
    senses = station.is_busy and now_us >= station.busy_since_us + CCA_US
    return station.due_us == now_us and not (senses or station.is_sending)


@subroutine
def plan(band: Band, row: int, now_us: int) -> None:
    """Set when a station sends next. At one instant, the most urgent category wins."""
    band = borrowed(band)
    station = band.stations[row]
    station.due_us = station.eligible_us = NOT_DUE_US
    for category in range(CATEGORIES):
        start_us = _first_start_us(band, row, category, now_us)
        if start_us < station.due_us:
            station.due_us = start_us
            station.due_category = category


@helper
def _first_start_us(band: Band, row: int, category: int, now_us: int) -> int:
    """Drop the frames of a queue that could not end by their deadline, and plan the next."""
    station = band.stations[row]
    while station.head[category] != NONE:
        frame, packet = band.frames[station.head[category]], band.packets[station.head[category]]
        gate_us = LONG_AGO_US if packet.is_alert else station.gate_us
        eligible_us = max(frame.release_us, gate_us)
        backoff = _backoff(band, row, category, eligible_us)
        idle_enough_us = station.idle_since_us + AIFS_US[category] + backoff * SLOT_US
        start_us = max(eligible_us, idle_enough_us, now_us)
        last_start_us = packet.deadline_slot * band.rules.slot_us - frame.airtime_us
        if start_us <= last_start_us:
            station.eligible_us = min(station.eligible_us, eligible_us)
            return start_us
        ending = CONGESTION if gate_us > last_start_us else OUT_OF_TIME
        close(packet, packet.deadline_slot - 1, ending)
        station.head[category] = frame.next
    station.backoff[category] = NONE
    return NOT_DUE_US


@helper
def _backoff(band: Band, row: int, category: int, eligible_us: int) -> int:
    """Return the slots that are left to count. A frame that met a busy channel draws them."""
    station = band.stations[row]
    if eligible_us >= station.idle_since_us:
        station.backoff[category] = NONE
        return 0
    if station.backoff[category] == NONE:
        key = extend(extend(band.rules.backoff_key, station.idle_since_us), band.links.station[row])
        station.backoff[category] = int(unit(extend(key, category)) * (CW_MIN[category] + 1))
    return station.backoff[category]
