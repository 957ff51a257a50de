"""What a vehicle expects of the coming slots, and the resources that this leaves it.

These are the exclusion rules of TS 38.214 8.1.4 and TS 36.213 14.1.1.6. A pool here allows one
reservation period, which is no shorter than the selection window. So a reservation is projected
once, and a candidate's own repeats can meet nothing that the candidate does not.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Ints, Layout, Singles, Singles2D, SmallInts
from v2x_nodes.core.draws import extend, unit
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.propagation.fading import log_single

Bools2D = Annotated[NDArray[np.bool_], Layout(np.bool_, 2)]
Singles3D = Annotated[NDArray[np.float32], Layout(np.float32, 3)]

RAISE_DB = 3
MAX_RAISES = 127
PRIORITY_BITS = 0b1111


class Forecast(NamedTuple):
    """Rings of slots. The second axis is the vehicle's seat, and the third the sub-channel."""

    unheard: Bools2D  # A period before, the vehicle was sending.
    # The highest RSRP of a reservation, times its priority's weight. Its last bits hold that
    # priority, so that one maximum keeps both.
    claim_mw: Singles3D
    rssi_mw: Singles3D  # Of past slots, for LTE; 0 where unheard


@helper
def _claim(claims: SmallInts, first: int, width: int, mw: float, priority: int) -> None:
    """Positive floats order as their bits do."""
    claim = np.int32(np.float32(mw).view(np.int32) & ~PRIORITY_BITS | priority)
    for place in range(np.uint64(first), np.uint64(first + width)):
        claims[place] = max(claims[place], claim)


@kernel
def note_slot(
    forecast: Forecast, seats: Ints, weights: Singles, slot: int, now: int, period: int,
    heard: Bools, sensed_mw: Singles2D,
    first: Ints, width: Ints, priority: Ints, every: Ints, after: Ints, at: Ints,
    entry: Ints, listener_row: Ints, rsrp_mw: Singles,
) -> None:  # fmt: skip
    """Take what was sensed in `slot`. Its `Reservations` and `Decoded` come as columns."""
    ring = len(forecast.unheard)
    forecast.unheard[(now - 1) % ring].fill(False)
    forecast.claim_mw[(now - 1) % ring].fill(0)
    claims, subchannels = forecast.claim_mw.ravel().view(np.int32), sensed_mw.shape[1]
    begin = 0
    for i in range(len(first)):
        end, weight = int(np.searchsorted(entry, i + 1)), weights[priority[i]]
        for ahead, lowest, holds in (
            (every[i], first[i], every[i] > 0),
            (after[i], at[i], (after[i] > 0) & (slot + after[i] >= now)),
            (every[i] + after[i], at[i], (every[i] > 0) & (after[i] > 0)),
        ):
            place = (slot + ahead) % ring * forecast.claim_mw.shape[1] * subchannels + lowest
            for k in range(np.uint64(begin), np.uint64(end * holds)):
                seat, mw = seats[np.uint64(listener_row[k])], rsrp_mw[k] * weight
                if seat >= 0:
                    _claim(claims, place + seat * subchannels, width[i], mw, priority[i])
        begin = end
    unheard = forecast.unheard[(slot + period) % ring]
    for row, seat in enumerate(seats):
        if seat >= 0:
            unheard[seat] = not heard[row]
    if len(forecast.rssi_mw):
        rssi_mw = forecast.rssi_mw[slot % len(forecast.rssi_mw)]
        for row, seat in enumerate(seats):
            for used in range(sensed_mw.shape[1] * (seat >= 0)):
                rssi_mw[seat, used] = sensed_mw[row, used] * heard[row]


@helper
def claim_on(forecast: Forecast, seat: int, slot: int, first: int, width: int) -> tuple[float, int]:
    """Return the highest claim on a run of sub-channels, and its priority."""
    place, mw = slot % len(forecast.unheard), np.float32(0)
    for used in range(first, first + width):
        mw = max(mw, forecast.claim_mw[place, seat, used])
    return float(mw), int(np.float32(mw).view(np.int32) & PRIORITY_BITS)


@helper
def _raises(claims_mw: Singles, threshold_mw: float) -> SmallInts:
    """Return how often the threshold must rise to let each claim pass."""
    raises, single = np.empty(len(claims_mw), np.int32), np.float32
    per_mw, per_neper = single(1 / threshold_mw), single(10 / math.log(10) / RAISE_DB)
    for k in range(np.uint64(len(raises))):
        over = log_single(max(claims_mw[k] * per_mw, single(1)))
        raises[k] = np.int32(min(np.ceil(over * per_neper), single(MAX_RAISES)))
    return raises


@kernel
def candidates(
    forecast: Forecast, seat: int, first_slot: int, end_slot: int,
    width: int, threshold_mw: float, share: float,
) -> Bools2D:  # fmt: skip
    """Return which runs survive, by slot and first sub-channel.

    Unheard slots go, unless that leaves under `share` of all runs. So do runs with a claim over
    the threshold, which rises by 3 dB until that share is left.
    """
    slots, starts = max(end_slot - first_slot, 0), forecast.claim_mw.shape[2] + 1 - width
    ring, wanted = len(forecast.unheard), share * slots * starts - 1e-9
    heard = np.array([not forecast.unheard[(first_slot + s) % ring, seat] for s in range(slots)])
    if heard.sum() * starts < wanted:
        heard[:] = True
    claim_mw, run_mw = forecast.claim_mw, np.zeros((slots, starts), np.float32)
    counts = np.zeros(MAX_RAISES + 2, np.int64)
    for s in range(slots):
        place = (first_slot + s) % ring
        for used in range(np.uint64(width)):
            for first in range(np.uint64(starts)):
                run_mw[s, first] = max(run_mw[s, first], claim_mw[place, seat, first + used])
    raises = _raises(run_mw.ravel(), threshold_mw).reshape(slots, starts)
    for s in range(slots):
        for first in range(np.uint64(starts)):
            raises[s, first] = raises[s, first] if heard[s] else MAX_RAISES + 1
            counts[np.uint32(raises[s, first])] += 1
    return raises <= np.searchsorted(np.cumsum(counts), wanted)


@kernel
def quietest(
    forecast: Forecast, seat: int, first_slot: int, width: int, survivors: Bools2D,
    share: float, spacing: int, key: int,
) -> Bools2D:  # fmt: skip
    """LTE's last step: keep the `share` of all runs with the least mean RSSI. Lots break ties.

    A slot's RSSI is sampled every `spacing` slots back through the sensing window.
    """
    ring, mean_mw = len(forecast.rssi_mw), np.full(survivors.shape, np.inf)
    for s, first in np.argwhere(survivors):
        summed_mw, samples = 0.0, 0
        for back in range(1, ring // spacing + 1):
            for used in range(first, first + width):
                mw = forecast.rssi_mw[(first_slot + s - back * spacing) % ring, seat, used]
                summed_mw, samples = summed_mw + mw, samples + (mw > 0)
        lot = unit(extend(key, s * survivors.shape[1] + first))
        mean_mw[s, first] = (summed_mw / max(samples, 1) + 1e-30) * (1 + 1e-9 * lot)
    return mean_mw <= np.sort(mean_mw.ravel())[math.ceil(share * survivors.size - 1e-9) - 1]
