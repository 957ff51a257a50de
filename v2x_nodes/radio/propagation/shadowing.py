"""Log-normal shadowing that is correlated along the way that vehicles drive.

Values have unit variance, and the caller scales them. Links are not correlated with each other.
"""

import math

import numpy as np
from scipy.special import ndtri

from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.draws import extend
from v2x_nodes.core.kernel import helper, kernel

_LEVELS = 2**14
_QUANTILES = ndtri((np.arange(_LEVELS) + 0.5) / _LEVELS).astype(np.float32)
LARGEST_NORMAL = float(_QUANTILES[-1])  # About 4


@helper
def normal(key: int) -> float:
    return _QUANTILES[np.uint64(key & (_LEVELS - 1))]


@helper
def next_shadow(before: float, rho: float, key: int) -> float:
    """S' = ρ S + √(1 − ρ²) N(0, 1), with ρ = exp(−D / decorrelation) (TR 36.885 A.1.4)."""
    return rho * before + math.sqrt(1 - rho * rho) * normal(key)


@kernel
def next_shadows(before: Floats, rho: Floats, key: int, links: Ints) -> Floats:
    after = np.empty_like(before)
    for i, link in enumerate(links):
        after[i] = next_shadow(before[i], rho[i], extend(key, link))
    return after
