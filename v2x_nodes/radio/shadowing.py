"""Log-normal shadowing that is correlated along the way that vehicles drive."""

import numpy as np

from v2x_nodes import draws
from v2x_nodes.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.draws import Stream


class Shadowing:
    """S' = ρ S + √(1 − ρ²) N(0, 1), with ρ = exp(−D / decorrelation) (TR 36.885 A.1.4).

    Values have unit variance, and the caller scales them. Links are not correlated with each other.
    """

    def __init__(self, seed: int, stream: Stream, decorrelation_m: float) -> None:
        self._seed, self._stream, self._decorrelation_m = seed, stream, decorrelation_m
        self._links = np.empty(0, np.int64)
        self._values = np.empty(0)

    def update(self, step: int, links: Ints, moved_m: Floats) -> Floats:
        """Return the values of `links`, which ascend. A new one starts afresh."""
        before = rows_of(links, self._links)
        rho = np.where(before < 0, 0, np.exp(-moved_m / self._decorrelation_m))
        fresh = draws.normal(draws.key_of(self._seed, self._stream, step), links)
        self._values = rho * carried_over(self._values, before, 0) + np.sqrt(1 - rho**2) * fresh
        self._links = links
        return self._values
