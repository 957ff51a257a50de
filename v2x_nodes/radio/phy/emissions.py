"""In-band emissions: what a transmission leaks into the other sub-channels."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats2D
from v2x_nodes.scenario.nr import MCS
from v2x_nodes.scenario.pool import Pool

EVM_LIMITS = {2: 0.175, 4: 0.125, 6: 0.08}  # By bits per symbol
IMAGE_AND_CARRIER_DB = -25.0
NO_LEAKAGE = np.ones((1, 1))


class Relief(NamedTuple):
    """What comes off each term of the mask, in dB."""

    floor_db: float = 0
    slope_db: float = 0
    image_and_carrier_db: float = 0


def leakage(pool: Pool, subchannels: int, relief: Relief) -> Floats2D:
    """Return the share of power in each sub-channel (rows) that one in use (columns) puts there.

    This is the mask of TS 38.101-1 6.4.2.3, for L of N PRBs and a PRB that is Δ away:
    max(−25 − 10 log(N / L), 20 log EVM − 3 − 5 (Δ − 1) / L) dB. The IQ image adds to the PRBs
    mirrored about the carrier, and the carrier to those that it touches. A wider transmission leaks
    as its single sub-channels would, and every one has the EVM of the pool's lowest modulation.
    """
    prbs = pool.subchannel_prbs
    evm = EVM_LIMITS[MCS[min(pool.mcs, default=0)].bits_per_symbol]
    gap = np.arange((subchannels - 1) * prbs)
    mask_db = np.maximum(
        -25 - 10 * np.log10(pool.carrier_prbs / prbs) - relief.floor_db,
        20 * np.log10(evm) - 3 - 5 * gap / prbs - relief.slope_db,
    )
    by_distance = (10 ** (mask_db / 10)).reshape(-1, prbs).mean(axis=1)
    index = np.arange(subchannels)
    shares = np.append(0, by_distance)[np.abs(index[:, None] - index)]

    first_prb = prbs * index
    image_first_prb = pool.carrier_prbs - prbs - first_prb
    overlap = np.maximum(1 - np.abs(first_prb[:, None] - image_first_prb) / prbs, 0)
    carrier_prb = np.unique([(pool.carrier_prbs - 1) // 2, pool.carrier_prbs // 2])
    touched = (carrier_prb // prbs == index[:, None]).sum(axis=1, keepdims=True) / prbs
    shares += (overlap + touched) * 10 ** (
        (IMAGE_AND_CARRIER_DB - relief.image_and_carrier_db) / 10
    )
    np.fill_diagonal(shares, 1)
    return shares
