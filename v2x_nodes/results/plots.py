"""What all figures share."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from v2x_nodes.scenario.behaviours import RISK_COLOURS
from v2x_nodes.sim.intervals import Estimate
from v2x_nodes.traffic.maps.site import Site

BLUE = "#2c7bb6"
SIZE_COLOURS = ("#9ecae1", "#4292c6", "#08519c", "#081d58")


def risk_colour(risk_class: int) -> str:
    return "#{:02x}{:02x}{:02x}".format(*RISK_COLOURS[risk_class])


def new_figure(
    width: float, height: float, rows: int = 1, columns: int = 1
) -> tuple[Figure, list[Axes]]:
    figure = Figure((width, height), layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.set_axisbelow(True)
    return figure, panels


def draw_estimates(
    axes: Axes, points: Mapping[Any, Estimate], label: str, colour: str, style: str = "o-"
) -> None:
    """Draw a curve with its 95% band."""
    values, half_widths = np.transpose(list(points.values()))
    axes.plot(list(points), values, style, color=colour, label=label, markersize=3.5)
    axes.fill_between(
        list(points), values - half_widths, values + half_widths, color=colour, alpha=0.2, lw=0
    )


def draw_streets(axes: Axes, site: Site) -> None:
    axes.add_collection(PolyCollection(site.buildings, color="#e9e6df"))
    axes.add_collection(LineCollection(site.lanes, color="#c4c4c4", linewidth=1))
    axes.set(aspect="equal", xlabel="x, m", ylabel="y, m")
    axes.grid(False)


def curves(rows: list[dict[str, Any]], x_name: str, x_label: str, labels: dict[str, str]) -> Figure:
    """Plot each non-empty column of `labels` against the column `x_name`, in its own panel."""
    names = [name for name in labels if any(row[name] not in ("", None) for row in rows)]
    columns = min(len(names), 3) or 1
    panel_rows = math.ceil(len(names) / columns)
    figure, panels = new_figure(10, 2.5 * panel_rows or 1, panel_rows or 1, columns)
    for axes, name in zip(panels, names, strict=False):
        values = [np.nan if row[name] in ("", None) else float(row[name]) for row in rows]
        axes.plot([float(row[x_name]) for row in rows], values, ".-", color=BLUE, markersize=3)
        axes.set_title(labels[name], fontsize=10, loc="left")
        axes.set_xlabel(x_label)
    for axes in panels[len(names) :]:
        axes.set_visible(False)
    return figure
