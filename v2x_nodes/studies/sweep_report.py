"""A sweep's tidy table, its paired comparisons and its report."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.files import write_table, write_whole
from v2x_nodes.radio.tally import new_tally
from v2x_nodes.results.labels import LABELS
from v2x_nodes.results.plots import BLUE, new_figure
from v2x_nodes.results.report import render
from v2x_nodes.sim.intervals import Estimate, mean_of
from v2x_nodes.sim.kpis import Kpis, kpis_of
from v2x_nodes.studies.findings import Rows
from v2x_nodes.studies.sweep import Sweep

KPI_NAMES = list(kpis_of(new_tally()))
MOST_SHOWN = 40  # Points, comparisons or failures in the report

Point = tuple[tuple[str, str], ...]  # Each key of the grid, and its value


def write_results(sweep: Sweep, folder: Path) -> None:
    rows: Rows = []
    by_point: defaultdict[Point, dict[int, Kpis]] = defaultdict(dict)
    for index, run in enumerate(sweep.runs):
        result, seeds = (
            sweep.results.get(index, {"error": "not run"}),
            by_point[tuple(run.point.items())],
        )
        rows.append(
            {key: _number_or_text(text) for key, text in run.point.items()}
            | {"seed": run.scenario.seed, "error": result.get("error", "")}
            | {name: result.get("kpis", {}).get(name) for name in KPI_NAMES}
        )
        if "kpis" in result:
            seeds[run.scenario.seed] = result["kpis"]
    write_table(folder / "results.csv", rows)

    means = {point: _estimates(seeds) for point, seeds in by_point.items()}
    gaps = {
        (point, base): _estimates(by_point[point], by_point[base])
        for point in by_point
        for base in _baselines(point, next(iter(by_point)))
    }
    write_table(
        folder / "comparisons.csv",
        [
            {"point": _label(point), "minus": _label(base), "kpi": name}
            | {
                "difference": gap.value,
                "ci95": None if math.isnan(gap.half_width) else gap.half_width,
            }
            for (point, base), found in gaps.items()
            for name, gap in found.items()
        ],
        ["point", "minus", "kpi", "difference", "ci95"],
    )
    shown = [name for name in LABELS if any(found.get(name, (0,))[0] for found in means.values())]
    page = render(
        "sweep.html",
        name=folder.resolve().name,
        runs=len(rows),
        failed=[
            (_label(tuple(run.point.items())), row)
            for run, row in zip(sweep.runs, rows, strict=True)
            if row["error"]
        ],
        plot=_plot(dict(list(means.items())[:MOST_SHOWN]), shown) if shown else None,
        labels={name: LABELS[name] for name in shown},
        gaps=[
            (_label(point), _label(set(base) - set(point)), found)
            for (point, base), found in gaps.items()
        ],
        most=MOST_SHOWN,
    )
    write_whole(folder / "report.html", page)


def _number_or_text(text: str) -> float | str:
    """A negative number must not be marked as text."""
    return float(text) if re.fullmatch(r"-\d+(\.\d+)?", text) else text


def _label(point: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{key}={value}" for key, value in point) or "all runs"


def _baselines(point: Point, first: Point) -> list[Point]:
    """Return the points that differ in one key only, by having its first value."""
    return [
        (*point[:i], first[i], *point[i + 1 :]) for i in range(len(point)) if point[i] != first[i]
    ]


def _estimates(seeds: dict[int, Kpis], base: dict[int, Kpis] | None = None) -> dict[str, Estimate]:
    """Return each KPI's mean over the seeds, or the mean of its difference from `base`."""
    found = {}
    for name in KPI_NAMES:
        values = np.array([kpis.get(name) for kpis in seeds.values()], float)
        if base is not None:
            values -= np.array([base.get(seed, {}).get(name) for seed in seeds], float)
        if len(defined := values[~np.isnan(values)]):
            found[name] = mean_of(defined)
    return found


def _plot(means: dict[Point, dict[str, Estimate]], names: list[str]) -> Figure:
    rows = math.ceil(len(names) / 3)
    figure, panels = new_figure(10, rows * (0.8 + 0.2 * len(means)), rows, 3)
    for place, (axes, name) in enumerate(zip(panels, names, strict=False)):
        values, errors = np.transpose(
            [found.get(name, (np.nan, np.nan)) for found in means.values()]
        )
        axes.errorbar(values, range(len(means)), xerr=errors, fmt="o", color=BLUE, markersize=4)
        labels = [_label(point)[:60] * (place % 3 == 0) for point in means]
        axes.set_yticks(range(len(means)), labels, fontsize=8, parse_math=False)
        axes.set_ylim(len(means) - 0.5, -0.5)
        axes.set_title(LABELS[name], fontsize=9, loc="left")
    for axes in panels[len(names) :]:
        axes.set_visible(False)
    return figure
