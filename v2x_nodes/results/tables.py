"""The CSV tables that grow as a run goes."""

import contextlib
import csv
import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from v2x_nodes.core.arrays import carried_over, rows_of
from v2x_nodes.core.files import as_cell, cut_to_whole_lines, quoted_cell
from v2x_nodes.scenario.behaviours import behaviour_names, risk_classes
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.kpis import KPI_NAMES, kpis_of
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.tables import EVENT_TABLES, episode_row, step_rows
from v2x_nodes.sim.tally import Tally, new_tally, total

COLUMNS = EVENT_TABLES | {
    # These hold only the first episode.
    "timeline": ["time_s", *KPI_NAMES],
    "block_sizes": ["time_s", "risk_class", "bits", "vehicle_steps"],
    "vehicles": [
        *("time_s", "vehicle", "x_m", "y_m", "yaw_rad", "speed_mps"),
        *("true_class", "behaviours", "risk_class", "detected", "block_bits"),
    ],
}
_MOTION = "%s,%s,%.3f,%.3f,%.3f,%.3f,%s\r\n"


class Tables:
    def __init__(self, folder: Path, scenario: Scenario) -> None:
        self._scenario = scenario
        self._files = {
            name: (folder / f"{name}.csv").open("x", newline="", encoding="utf-8")
            for name in COLUMNS
        }
        for name, columns in COLUMNS.items():
            self._write(name, [columns])
        self._second = new_tally()
        self._sizes = Counter[tuple[int, int]]()  # In that second, by class and size
        self._numbers = np.empty(0, np.int64)
        self._cells: list[str] = []  # The names of those vehicles

    def add_step(self, record: StepRecord, episode: int) -> None:
        for name, rows in step_rows(record, episode).items():
            self._write(name, rows)
        if episode == 0:
            self._add_vehicles(record, round(record.traffic.step * STEP_S, 1))
            self._add_to_second(record)

    def add_episode(self, episode: int, seed: int, tally: Tally) -> None:
        self._write("episodes", [episode_row(episode, seed, tally)])

    def flush(self) -> None:
        for file in self._files.values():
            file.flush()

    def close(self) -> None:
        """On a full disk, no table is left with half a row."""
        with contextlib.ExitStack() as each:
            for file in self._files.values():
                each.callback(cut_to_whole_lines, Path(file.name))
                each.callback(file.close)

    def _write(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        for row in rows:
            csv.writer(self._files[table]).writerow(map(as_cell, row))

    def _add_vehicles(self, record: StepRecord, time_s: float) -> None:
        """This table is by far the largest, so its lines are formatted by hand."""
        traffic, outbox, sizes = record.traffic, record.outbox, record.sizes
        if not np.array_equal(traffic.vehicle, self._numbers):
            self._numbers = traffic.vehicle
            self._cells = list(map(quoted_cell, traffic.name))
        order = sizes.vehicle.argsort()
        bits = carried_over(sizes.bits[order], rows_of(traffic.vehicle, sizes.vehicle[order]), 0)
        detected = carried_over(outbox.behaviours, rows_of(traffic.vehicle, outbox.vehicle), -1)
        bits = np.where(self._scenario.messages.enabled & (detected >= 0), bits, 0)
        self._sizes.update(
            zip(risk_classes(detected)[bits > 0].tolist(), bits[bits > 0].tolist(), strict=True)
        )
        contexts = map(_context, traffic.behaviours.tolist(), detected.tolist(), bits.tolist())
        motion = [
            one.tolist() for one in (traffic.x_m, traffic.y_m, traffic.yaw_rad, traffic.speed_mps)
        ]
        rows = zip([str(time_s)] * len(bits), self._cells, *motion, contexts, strict=True)
        self._files["vehicles"].write("".join(map(_MOTION.__mod__, rows)))

    def _add_to_second(self, record: StepRecord) -> None:
        self._second = total([self._second, record.tally])
        done = record.traffic.step + 1
        if done % steps_in(1) == 0 or done == self._scenario.steps:
            time_s = round(done * STEP_S, 1)
            self._write("timeline", [[time_s, *kpis_of(self._second).values()]])
            self._write(
                "block_sizes", [[time_s, *key, count] for key, count in sorted(self._sizes.items())]
            )
            self._second = new_tally()
            self._sizes.clear()


@functools.lru_cache(maxsize=4096)
def _context(true: int, detected: int, bits: int) -> str:
    """The last five cells of a vehicle's row. With no radio, `detected` is -1."""
    true_class, risk_class = risk_classes(np.array([true, detected]))
    known = f"{risk_class},{' '.join(behaviour_names(detected))},{bits}" if detected >= 0 else ",,0"
    return f"{true_class},{' '.join(behaviour_names(true))},{known}"
