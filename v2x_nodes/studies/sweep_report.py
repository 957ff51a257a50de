"""A sweep's tidy table, its paired comparisons and its report."""

import math
import re
from collections.abc import Iterable

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.core.files import as_cell, write_table, write_whole
from v2x_nodes.results.labels import LABELS
from v2x_nodes.results.plots import BLUE, new_figure
from v2x_nodes.results.redaction import without_directories
from v2x_nodes.results.report import render
from v2x_nodes.sim.intervals import Estimate, mean_of
from v2x_nodes.sim.kpis import KPI_NAMES, Kpis
from v2x_nodes.sim.tables import POOLED_TABLES, pooled_rows
from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.findings import Rows
from v2x_nodes.studies.sweep import Sweep
from v2x_nodes.studies.sweep_folder import SweepFolder

MOST_SHOWN = 40  # Points, comparisons or failures in the report

Point = tuple[tuple[str, str], ...]  # Each key of the grid, and its value


def would_drop_results(sweep: Sweep, folder: SweepFolder) -> bool:
    """Say whether results.csv has a finished run that the sweep, as it stands, does not."""
    kept = {
        tuple("" if value is None else str(as_cell(value)) for value in row.values())
        for row in _rows(sweep)
    }
    finished = (row for row in folder.read_rows() if not row.get("error"))
    return any(tuple(map(str, row.values())) not in kept for row in finished)


def write_results(sweep: Sweep, folder: SweepFolder) -> None:
    rows = _rows(sweep)
    write_table(folder.results_file, rows)
    _write_pooled_tables(sweep, folder)

    by_point: dict[Point, dict[int, Kpis]] = {}
    for index, run in enumerate(sweep.runs):
        seeds = by_point.setdefault(tuple(run.point.items()), {})
        if index in sweep.kpis:
            seeds[run.scenario.seed] = sweep.kpis[index]
    means = {point: _estimates(seeds) for point, seeds in by_point.items()}
    gaps = {
        (point, base): _estimates(by_point[point], by_point[base])
        for point in by_point
        for base in _baselines(point, next(iter(by_point)))
    }
    write_table(
        folder.comparisons_file,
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
        name=folder.path.resolve().name,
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
    write_whole(folder.report_file, page)


def _write_pooled_tables(sweep: Sweep, folder: SweepFolder) -> None:
    """Pool each point's runs. An interval is across its seeds."""
    by_point: dict[Point, list[Tally]] = {}
    for index, tally in sorted(sweep.tallies.items()):
        by_point.setdefault(tuple(sweep.runs[index].point.items()), []).append(tally)
    pooled = {point: pooled_rows(tallies) for point, tallies in by_point.items()}
    for name, columns in POOLED_TABLES.items():
        rows = [
            {key: _number_or_text(text) for key, text in point}
            | dict(zip(columns, row, strict=True))
            for point, tables in pooled.items()
            for row in tables[name]
        ]
        write_table(folder.table_file(name), rows, [*sweep.runs[0].point, *columns])


def _rows(sweep: Sweep) -> Rows:
    return [
        {key: _number_or_text(text) for key, text in run.point.items()}
        | {"seed": run.scenario.seed, "error": _error_of(sweep, index)}
        | {name: sweep.kpis.get(index, {}).get(name) for name in KPI_NAMES}
        for index, run in enumerate(sweep.runs)
    ]


def _error_of(sweep: Sweep, index: int) -> str:
    """Tables and reports get passed on, so they name files without this machine's folders."""
    if index not in sweep.errors:
        return "" if index in sweep.kpis else "not run"
    return without_directories(sweep.errors[index])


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
        labels = [_label(point)[:60] if place % 3 == 0 else "" for point in means]
        axes.set_yticks(range(len(means)), labels, fontsize=8, parse_math=False)
        axes.set_ylim(len(means) - 0.5, -0.5)
        axes.set_title(LABELS[name], fontsize=9, loc="left")
    for axes in panels[len(names) :]:
        axes.set_visible(False)
    return figure
