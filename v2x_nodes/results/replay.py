"""The data of the report's map replay, thinned to a fixed budget."""

import base64
import csv
import math
from typing import Any

import numpy as np
import shapely

from v2x_nodes.results.plots import risk_colour
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.results.tables import COLUMNS
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.roadside import placed_units

MOST_SAMPLES = 400_000  # A sample is one vehicle at one time.
MOST_MARKS = 5000
MARGIN_M = 50.0


def replay_of(folder: RunFolder, scenario: Scenario, steps: int, vehicles: float) -> dict[str, Any]:
    """A sample is five float32s: x, y, yaw, true class and the index of the name."""
    site = site_of(scenario.traffic)
    stride = max(math.ceil(steps * vehicles / MOST_SAMPLES), 1)
    wanted = {str(round(step * STEP_S, 1)): step // stride for step in range(0, steps, stride)}
    counts = [0] * len(wanted)
    samples = []
    names: dict[str, int] = {}
    path = folder.path / "vehicles.csv"
    with path.open(newline="", encoding="utf-8", errors="replace") as file:
        for row in csv.reader(line for line in file if line.partition(",")[0] in wanted):
            if len(row) != len(COLUMNS["vehicles"]):
                continue  # A run that was killed may end in half a line.
            time_s, name, x_m, y_m, yaw_rad, _, true_class, *_ = row
            counts[wanted[time_s]] += 1
            index = names.setdefault(name, len(names))
            samples.append((float(x_m), float(y_m), float(yaw_rad), float(true_class), index))

    def marks(table: str, *columns: str) -> list[list[int]]:
        return [
            [steps_in(float(row["time_s"])), *(names.get(row[column], -1) for column in columns)]
            for row in folder.read_table(table, MOST_MARKS)
            if row["episode"] == "0"
        ]

    def outlines(shapes: list[Any]) -> list[Any]:
        lines = (shapely.LineString(shape).simplify(0.5) for shape in shapes)
        return [shapely.get_coordinates(line).round(1).ravel().tolist() for line in lines]

    bounds_m = site.bounds_m
    if not site.lanes:  # A trace with no map
        points_m = np.vstack([bounds_m, *(sample[:2] for sample in samples[::10])])
        bounds_m = np.array([points_m.min(axis=0) - MARGIN_M, points_m.max(axis=0) + MARGIN_M])

    return {
        "bounds": bounds_m.ravel().tolist(),
        "lanes": outlines(site.lanes),
        "buildings": outlines(site.buildings),
        "units": [[unit.name, unit.x_m, unit.y_m] for unit in placed_units(scenario)],
        "stride": stride,
        "counts": counts,
        "samples": base64.b64encode(np.array(samples, "<f4").tobytes()).decode(),
        "names": list(names),
        "colours": {risk: risk_colour(risk) for risk in RISK_CLASSES},
        "warnings": marks("warnings", "vehicle", "other"),
        "crashes": marks("collisions", "first"),
    }
