"""In-band emissions: what a transmission leaks into the other sub-channels."""

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.scenario.nr import MCS
from v2x_nodes.scenario.pool import Pool

EVM_LIMITS = {2: 0.175, 4: 0.125, 6: 0.08}  # By bits per symbol
NO_LEAKAGE = np.ones(1)


def leakage(pool: Pool, subchannels: int, relief_db: tuple[float, float]) -> Floats:
    """Return the share of one sub-channel's power that lies 0, 1, 2, … sub-channels away.

    This is the general mask of TS 38.101-1 6.4.2.3, for L of N PRBs and a PRB that is Δ away:
    max(−25 − 10 log(N / L), 20 log EVM − 3 − 5 (Δ − 1) / L) dB. It leaves out the IQ image and
    the carrier. A wider transmission leaks as its single sub-channels would, and every one has the
    EVM of the pool's lowest modulation. `relief_db` comes off the two terms.
    """
    evm = EVM_LIMITS[MCS[min(pool.mcs, default=0)].bits_per_symbol]
    prbs = pool.subchannel_prbs
    floor_less_db, slope_less_db = relief_db
    gap = np.arange((subchannels - 1) * prbs)
    mask_db = np.maximum(
        -25 - 10 * np.log10(pool.carrier_prbs / prbs) - floor_less_db,
        20 * np.log10(evm) - 3 - 5 * gap / prbs - slope_less_db,
    )
    return np.append(1, (10 ** (mask_db / 10)).reshape(-1, prbs).mean(axis=1))
