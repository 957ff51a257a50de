"""95% intervals across episodes, by the jackknife with Student's t."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from v2x_nodes.core.arrays import Floats, Floats2D, Ints
from v2x_nodes.sim.kpis import KPI_NAMES, QUANTILE_KPIS, kpis_of
from v2x_nodes.sim.tally import TALLY, Tally, as_numbers, total


class Estimate(NamedTuple):
    """NaN stands for what is undefined."""

    value: float
    half_width: float

    @property
    def low(self) -> float:
        return self.value - self.half_width

    @property
    def high(self) -> float:
        return self.value + self.half_width

    def __str__(self) -> str:
        return f"{float(f'{self.value:.3g}'):g} ± {float(f'{self.half_width:.2g}'):g}"


def mean_of(samples: Sequence[float] | Floats | Ints) -> Estimate:
    return _around(float(np.mean(samples)), np.asarray(samples, float))


def half_widths_of_ratios(parts: Floats2D, wholes: Floats2D) -> Floats:
    """Each ratio is of two sums over episodes, which are the first axis."""
    if len(parts) < 2:
        return np.full(parts.shape[1], np.nan)
    with np.errstate(invalid="ignore"):
        without_one = (parts.sum(axis=0) - parts) / (wholes.sum(axis=0) - wholes)
    return np.array([_around(0, (1 - len(parts)) * one).half_width for one in without_one.T])


def share_of(share: float, trials: float) -> Estimate:
    """The half-width is the longer side of Wilson's interval."""
    z2 = ndtri(0.975) ** 2
    centre = (share + z2 / (2 * trials)) / (1 + z2 / trials)
    spread = np.sqrt(z2 * (share * (1 - share) + z2 / (4 * trials)) / trials) / (1 + z2 / trials)
    return Estimate(share, float(abs(centre - share) + spread))


def _around(value: float, samples: Floats) -> Estimate:
    if (count := len(samples)) < 2:
        return Estimate(value, np.nan)
    return Estimate(value, float(stdtrit(count - 1, 0.975) * samples.std(ddof=1) / np.sqrt(count)))


class Sample:
    """The episodes of one scenario. Those of two samples with the same seeds are paired."""

    def __init__(self, episodes: Sequence[Tally]) -> None:
        whole = total(episodes)
        count = len(episodes)
        self.kpis = kpis_of(whole)
        self._own = [kpis_of(one) for one in episodes]
        scale = count / max(count - 1, 1)
        self._without_one = [
            kpis_of(((as_numbers(whole) - as_numbers(one)) * scale).view(TALLY)) for one in episodes
        ]

    def estimate(self, kpi: str) -> Estimate:
        return _around(self._value(kpi), self._influence(kpi))

    def minus(self, other: "Sample", kpi: str) -> Estimate:
        return _around(
            self._value(kpi) - other._value(kpi), self._influence(kpi) - other._influence(kpi)
        )

    def _value(self, kpi: str) -> float:
        return np.nan if (value := self.kpis[kpi]) is None else value

    def _influence(self, kpi: str) -> Floats:
        """The jackknife fails for a quantile, so the episodes' own quantiles stand in."""
        if kpi in QUANTILE_KPIS:
            return np.array([one[kpi] for one in self._own], float)
        return (1 - len(self._own)) * np.array([rest[kpi] for rest in self._without_one], float)


def intervals(episodes: Sequence[Tally]) -> dict[str, tuple[float, float] | None]:
    """Return the low and high end for each KPI, or None where there is no interval."""
    if len(episodes) < 2:
        return dict.fromkeys(KPI_NAMES)
    sample = Sample(episodes)
    estimates = {kpi: sample.estimate(kpi) for kpi in sample.kpis}
    return {
        kpi: None if np.isnan(found.high) else (max(found.low, 0), found.high)
        for kpi, found in estimates.items()
    }
