"""The channel busy ratio: each station's own measure, which slides over the last 100 ms.

It is the share of sub-channels above a threshold, in the slots in which the station listened
(TS 38.215 5.1.27).
"""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, SmallInts, TinyInts2D, carried_over
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.phy.air import Air


class BusyWindow(NamedTuple):
    threshold_mw: float
    # Rings of shape (slots, stations), which count sub-channels
    busy: TinyInts2D
    sensed: TinyInts2D
    # Their sums
    busy_sum: SmallInts
    sensed_sum: SmallInts


def new_window(slots: int, threshold_mw: float) -> BusyWindow:
    ring = np.zeros((slots, 0), np.int8)
    return BusyWindow(threshold_mw, ring, ring, np.zeros(0, np.int32), np.zeros(0, np.int32))


def carried_window(window: BusyWindow, row_before: Ints) -> BusyWindow:
    if np.array_equal(row_before, np.arange(len(window.busy_sum))):
        return window
    return window._replace(
        busy=carried_over(window.busy.T, row_before, 0).T.copy(),
        sensed=carried_over(window.sensed.T, row_before, 0).T.copy(),
        busy_sum=carried_over(window.busy_sum, row_before, 0),
        sensed_sum=carried_over(window.sensed_sum, row_before, 0),
    )


@helper
def slide(window: BusyWindow, air: Air, slot: int) -> None:
    subchannels, stations = air.total_mw.shape
    busy_now = np.zeros(stations, np.int32)
    for subchannel in range(subchannels):
        for row in range(np.uint64(stations)):
            busy_now[row] += air.total_mw[subchannel, row] > window.threshold_mw
    busy, sensed = window.busy[slot % len(window.busy)], window.sensed[slot % len(window.busy)]
    for row in range(np.uint64(stations)):
        window.busy_sum[row] -= busy[row]
        window.sensed_sum[row] -= sensed[row]
        busy[row] = 0 if air.deaf[row] else busy_now[row]
        sensed[row] = 0 if air.deaf[row] else subchannels
        window.busy_sum[row] += busy[row]
        window.sensed_sum[row] += sensed[row]


@helper
def cbr_of(window: BusyWindow, row: int) -> float:
    """It is NaN before the first measurement."""
    return window.busy_sum[row] / window.sensed_sum[row]


@helper
def all_cbrs(window: BusyWindow) -> Floats:
    return window.busy_sum / window.sensed_sum
