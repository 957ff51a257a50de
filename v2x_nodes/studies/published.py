"""Hold our PRR by distance against a published simulation and a published model."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.radio.tally import BAND_M, DECODED
from v2x_nodes.results.plots import BLUE, draw_estimates, new_figure
from v2x_nodes.sim.intervals import Estimate, mean_of
from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.findings import Check, Rows, columns_of

Curve = dict[int, Estimate]  # The PRR by distance
RED = "#d7191c"


def prr_curve(episodes: Sequence[Tally], distances_m: Iterable[int], width_m: int) -> Curve:
    """Each point pools the receivers within a band that is centred on it."""
    fates = np.array([tally[0]["band_fates"] for tally in episodes])
    curve = {}
    for distance_m in distances_m:
        first = round((distance_m - width_m / 2) / BAND_M)
        pooled = fates[:, first : first + round(width_m / BAND_M)].sum(axis=1)
        with np.errstate(invalid="ignore"):  # A short road leaves far bands empty.
            curve[distance_m] = mean_of(pooled[:, DECODED] / pooled.sum(axis=1))
    return curve


class Comparison(NamedTuple):
    """One setting. The published values are at `distances_m`, which the curve must have."""

    curve: Curve
    distances_m: Sequence[int]
    simulated: Sequence[float]
    analytical: Sequence[float]

    def furthest_outside(self) -> tuple[float, int]:
        """Return how far the curve leaves the range between the published values, and where."""
        ours = np.array([self.curve[distance_m].value for distance_m in self.distances_m])
        low, high = np.sort([self.simulated, self.analytical], axis=0)
        outside = np.abs(ours - ours.clip(low, high))
        return float(outside.max()), self.distances_m[outside.argmax()]

    def check(self, setting: object, tolerance: float) -> Check:
        outside, distance_m = self.furthest_outside()
        text = f"{setting}: at most {outside:.3f} outside, at {distance_m} m"
        return Check(text, outside <= tolerance)


def points_table(comparisons: Mapping[Any, Comparison]) -> Rows:
    """The keys are named tuples of settings."""
    return [
        setting._asdict()
        | {"distance_m": distance_m, "simulated": simulated, "analytical": analytical}
        | columns_of("prr", one.curve[distance_m])
        for setting, one in comparisons.items()
        for distance_m, simulated, analytical in zip(
            one.distances_m, one.simulated, one.analytical, strict=True
        )
    ]


def plot_comparisons(comparisons: Mapping[Any, Comparison], columns: int) -> Figure:
    rows = math.ceil(len(comparisons) / columns)
    figure, panels = new_figure(3.3 * columns, 2.4 * rows, rows, columns)
    for axes, (setting, one) in zip(panels, comparisons.items(), strict=False):
        draw_estimates(axes, one.curve, "v2x_nodes", BLUE, "-")
        axes.plot(
            one.distances_m, one.simulated, "ko", fillstyle="none", label="published simulation"
        )
        axes.plot(one.distances_m, one.analytical, "x", color=RED, label="published model")
        axes.set_title(str(setting), fontsize=9, loc="left")
    for axes in panels[len(comparisons) :]:
        axes.set_visible(False)
    label_prr_panels(figure)
    return figure


def label_prr_panels(figure: Figure, lowest: float = 0) -> None:
    """The legend is that of the first panel."""
    for axes in figure.axes:
        axes.set(xlim=0, ylim=(lowest, 1.03))
    figure.supxlabel("Distance, m", fontsize=10)
    figure.supylabel("Packet reception ratio", fontsize=10)
    lines, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(lines, labels, loc="outside upper center", ncols=len(labels), frameon=False)
