"""The resources that sensing leaves a flow: TS 38.214 8.1.4, and TS 36.213 14.1.1.6 for LTE."""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Bools2D, Ints, Singles, Singles2D, SmallInts
from v2x_nodes.core.draws import extend, unit
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.sidelink.history import History, count_since, recall
from v2x_nodes.radio.access.sidelink.sensing import Reserved, Window
from v2x_nodes.radio.propagation.fading import log_single

RAISE_DB = 3
MAX_RAISES = 127


class Exclusion(NamedTuple):
    subchannels: int
    periods: Ints  # That the pool allows, in slots
    per_threshold_mw: Singles2D  # One over the RSRP threshold, by own priority and the rival's
    share: float  # X
    aligned: bool  # Whether runs begin only at multiples of their width
    ranks_by_rssi: bool
    key: int


@helper
def stride_of(exclusion: Exclusion, width: int) -> int:
    return width if exclusion.aligned else 1


@helper
def unheard_slots(exclusion: Exclusion, history: History, window: Window) -> Bools:
    """Mark the slots that any period could have reserved while the station was sending."""
    unheard = np.zeros(window.slots, np.bool_)
    for period in exclusion.periods:
        for back in range(count_since(history, window.station, window.now - period)):
            sent_slot = recall(history, window.station, back).slot
            if sent_slot < window.now:
                for slot in range(sent_slot + period, window.first_slot + window.slots, period):
                    if slot >= window.first_slot:
                        unheard[slot - window.first_slot] = True
    return unheard


@helper
def excess_over_threshold(
    exclusion: Exclusion, reserved: Reserved, window: Window, priority: int
) -> Singles2D:
    """Return, by slot and sub-channel, the highest ratio of an RSRP to its threshold."""
    excess = np.zeros((window.slots, exclusion.subchannels), np.float32)
    for resource in reserved:
        ratio = resource.rsrp_mw * exclusion.per_threshold_mw[priority, resource.priority]
        s = np.uint64(resource.slot - window.first_slot)
        for subchannel in range(resource.subchannel, resource.subchannel + resource.width):
            excess[s, np.uint64(subchannel)] = max(excess[s, np.uint64(subchannel)], ratio)
    return excess


@subroutine
def survivors(excess: Singles2D, unheard: Bools, width: int, stride: int, share: float) -> Bools2D:
    """Return which runs of `width` sub-channels are left, by slot and first sub-channel.

    A run begins at every multiple of `stride`. Unheard slots go, unless that leaves under `share`
    of all runs. So do runs with an RSRP over its threshold, which rises by 3 dB until that share
    is left.
    """
    slots, starts = len(excess), excess.shape[1] + 1 - width
    runs_per_slot = len(range(0, starts, stride))
    wanted = share * slots * runs_per_slot - 1e-9
    drops_unheard = (slots - unheard.sum()) * runs_per_slot >= wanted
    run_excess = np.zeros((slots, starts), np.float32)
    for s in range(slots):
        for part in range(np.uint64(width)):
            for first in range(np.uint64(starts)):
                run_excess[s, first] = max(run_excess[s, first], excess[s, first + part])
    raises = _raises(run_excess.ravel()).reshape(slots, starts)
    for first in range(starts):
        if first % stride:
            raises[:, first] = MAX_RAISES + 1
    counts = np.zeros(MAX_RAISES + 2, np.int64)
    for s in range(slots):
        if drops_unheard and unheard[s]:
            raises[s] = MAX_RAISES + 1
        for first in range(np.uint64(starts)):
            counts[np.uint32(raises[s, first])] += 1
    return raises <= np.searchsorted(np.cumsum(counts), wanted)


@helper
def _raises(excess: Singles) -> SmallInts:
    """Return how often the threshold must rise to let each pass."""
    raises = np.empty(len(excess), np.int32)
    per_neper = np.float32(10 / math.log(10) / RAISE_DB)
    for k in range(np.uint64(len(raises))):
        nepers = log_single(max(excess[k], np.float32(1)))
        raises[k] = np.int32(min(np.ceil(nepers * per_neper), np.float32(MAX_RAISES)))
    return raises


@subroutine
def quietest(left: Bools2D, rssi_mw: Singles2D, stride: int, share: float, key: int) -> Bools2D:
    """LTE's last step: keep the `share` of all runs with the least mean RSSI. Draws break ties."""
    slots, starts = left.shape
    width = rssi_mw.shape[1] + 1 - starts
    ranking = np.full(left.shape, np.inf)
    for s in range(slots):
        for first in range(starts):
            if left[s, first]:
                draw = unit(extend(key, s * starts + first))
                summed_mw = np.float64(rssi_mw[s, first : first + width].sum())
                ranking[s, first] = (summed_mw + 1e-30) * (1 + 1e-9 * draw)
    wanted = math.ceil(share * left[:, ::stride].size - 1e-9)
    return ranking <= np.sort(ranking.ravel())[wanted - 1]
