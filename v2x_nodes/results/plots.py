"""The report's figures."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from v2x_nodes.results.labels import LABELS
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.behaviours import RISK_COLOURS, SAFE_CLASS
from v2x_nodes.sim.intervals import Estimate
from v2x_nodes.traffic.site import Site

BLUE = "#2c7bb6"
SIZE_COLOURS = ("#9ecae1", "#4292c6", "#08519c", "#081d58")
TRAIL_S = 60.0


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


class VehicleDigest:
    """What the figures need of vehicles.csv, gathered in one pass."""

    def __init__(self, folder: RunFolder, end_s: float) -> None:
        self.messages: defaultdict[int, Counter[int]] = defaultdict(Counter)  # By class and size
        self.trails: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
        self.last: list[tuple[float, float, int]] = []
        now = ""
        for row in folder.read_table("vehicles"):
            if row["block_bits"] is None:  # The last line of a run that was killed
                break
            risk_class, place = int(row["risk_class"]), (float(row["x_m"]), float(row["y_m"]))
            if row["time_s"] != now:
                now, self.last = row["time_s"], []
            self.last.append((*place, risk_class))
            self.messages[risk_class][int(row["block_bits"])] += 1
            if risk_class != SAFE_CLASS and float(now) >= end_s - TRAIL_S:
                self.trails[risk_class].append(place)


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


def street_map(digest: VehicleDigest, site: Site) -> Figure:
    figure, [axes] = new_figure(4.6, 7.2)
    draw_streets(axes, site)
    for risk_class, trail in digest.trails.items():
        x_m, y_m = np.transpose(trail)
        axes.scatter(x_m, y_m, s=5, color=risk_colour(risk_class), linewidth=0, zorder=3)
    for risk_class in sorted({row[2] for row in digest.last} | set(digest.trails), reverse=True):
        x_m, y_m = np.reshape([row[:2] for row in digest.last if row[2] == risk_class], (-1, 2)).T
        style: dict[str, Any] = {
            "color": risk_colour(risk_class),
            "edgecolor": "white",
            "zorder": 4,
        }
        axes.scatter(x_m, y_m, s=34, label=f"class {risk_class}", **style)
    axes.plot(*site.base_station_m, "k^", label="base station")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def prr_by_distance(folder: RunFolder, addressee_range_m: float) -> Figure:
    figure, [axes] = new_figure(5.2, 3.2)
    bands = list(folder.read_table("prr_by_distance"))
    axes.axvspan(0, addressee_range_m, color=BLUE, alpha=0.08, label="addressees")
    axes.plot(
        [float(band["distance_m"]) for band in bands],
        [float(band["prr"]) for band in bands],
        "o-",
        color=BLUE,
        markersize=4,
    )
    axes.set(xlabel="Distance, m", ylabel=LABELS["prr"], xlim=(0, None), ylim=(0, 1.03))
    axes.legend(frameon=False)
    return figure


def block_sizes(digest: VehicleDigest, sizes_bits: tuple[int, ...]) -> Figure:
    figure, [axes] = new_figure(5.2, 3.2)
    classes = sorted(digest.messages)
    labels, left = [f"class {risk_class}" for risk_class in classes], np.zeros(len(classes))
    for bits, shade in zip(sizes_bits, SIZE_COLOURS, strict=False):
        shares = [digest.messages[risk][bits] / digest.messages[risk].total() for risk in classes]
        axes.barh(labels, shares, left=left, color=shade, label=f"{bits} bits")
        left += shares
    axes.invert_yaxis()
    axes.set(xlabel="Share of safety messages", xlim=(0, 1))
    figure.legend(
        loc="outside upper center", ncols=4, frameon=False, columnspacing=1, handlelength=1
    )
    return figure


def curves(rows: list[dict[str, Any]], x_name: str, x_label: str, labels: dict[str, str]) -> Figure:
    """Plot each labelled column that has values against one other, in panels of their own."""
    names = [name for name in labels if any(row[name] not in ("", None) for row in rows)]
    columns = min(len(names), 3) or 1
    figure, panels = new_figure(
        10, 2.5 * -(-len(names) // columns) or 1, -(-len(names) // columns) or 1, columns
    )
    for axes, name in zip(panels, names, strict=False):
        values = [np.nan if row[name] in ("", None) else float(row[name]) for row in rows]
        axes.plot([float(row[x_name]) for row in rows], values, ".-", color=BLUE, markersize=3)
        axes.set_title(labels[name], fontsize=10, loc="left")
        axes.set_xlabel(x_label)
    for axes in panels[len(names) :]:
        axes.set_visible(False)
    return figure
