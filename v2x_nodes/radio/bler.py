"""The chance that a block is lost, against the SINR of the moment."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from v2x_nodes.arrays import Floats, Floats2D
from v2x_nodes.kernel import helper

CRC_BITS = 24
SYMBOLS_PER_PRB = 12 * 9  # Sub-carriers times data symbols

# Every curve is sampled on this grid, and holds its end values beyond it.
LOWEST_DB, GRID_DB, GRID_POINTS = -20.0, 0.05, 1601
SINR_GRID_DB = LOWEST_DB + GRID_DB * np.arange(GRID_POINTS)


def finite_blocklength_bler(sinr: Floats, bits: int, symbols: int) -> Floats:
    """The normal approximation of Polyanskiy, Poor and Verdú for a complex Gaussian channel.

    BLER = Q((n C − k + ½ log₂ n) / √(n V)), with C = log₂(1 + s) and V = (1 − (1 + s)⁻²) log₂² e.
    It describes the best code with perfect channel knowledge, so a real modem does worse.
    """
    capacity = np.log2(1 + sinr)
    dispersion = (1 - (1 + sinr) ** -2.0) * np.log2(np.e) ** 2
    return ndtr(-(symbols * capacity - bits + np.log2(symbols) / 2) / np.sqrt(symbols * dispersion))


def finite_blocklength_curves(sizes_bits: Sequence[int], prbs: int) -> Floats2D:
    """Return one curve on `SINR_GRID_DB` for each block size."""
    sinr = 10 ** (SINR_GRID_DB / 10)
    return np.array(
        [
            finite_blocklength_bler(sinr, bits + CRC_BITS, prbs * SYMBOLS_PER_PRB)
            for bits in sizes_bits
        ]
    )


@helper
def bler_at(curves: Floats2D, curve: int, sinr: float) -> float:
    """Interpolate a curve at a linear SINR."""
    place = min(max((10 * math.log10(sinr) - LOWEST_DB) / GRID_DB, 0.0), GRID_POINTS - 1.0)
    left = min(int(place), GRID_POINTS - 2)
    return curves[curve, left] + (place - left) * (curves[curve, left + 1] - curves[curve, left])
