"""Write a run's results as it goes, so that whatever was finished stays readable."""

import csv
import importlib.metadata
import os
import platform
import time
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

import numpy as np

from v2x_nodes.files import write_whole
from v2x_nodes.radio.tally import Tally, new_tally
from v2x_nodes.results.run_folder import FORMAT, RunFolder
from v2x_nodes.scenario.behaviours import behaviour_names, risk_classes
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.scenario.yaml_text import to_yaml
from v2x_nodes.sim.intervals import intervals
from v2x_nodes.sim.kpis import BAND_COLUMNS, Kpis, kpis_of, prr_by_distance, total
from v2x_nodes.sim.ring import StepRecord
from v2x_nodes.sim.stopwatch import Stopwatch

SAVE_EVERY_S = 0.5  # Of wall time
_KPI_NAMES = list(kpis_of(new_tally()))
TABLES = {
    "timeline": ["time_s", *_KPI_NAMES],
    "episodes": ["episode", "seed", *_KPI_NAMES],
    "vehicles": [
        "time_s",
        "vehicle",
        "x_m",
        "y_m",
        "yaw_rad",
        "speed_mps",
        "risk_class",
        "behaviours",
        "block_bits",
    ],
    "events": ["episode", "time_s", "vehicle", "behaviour", "duration_s", "source", "outcome"],
    "collisions": ["episode", "time_s", "first", "second"],
}


class Recorder:
    """The files appear with the first step. `vehicles` and `timeline` hold the first episode."""

    def __init__(self, folder: RunFolder, scenario: Scenario, host: str) -> None:
        self._folder, self._scenario, self._host = folder, scenario, host
        self._versions = _versions(host)
        self._files: dict[str, TextIO] = {}
        self._episodes: list[Tally] = []
        self._episode, self._second = new_tally(), new_tally()
        self._steps, self._saved_at = 0, -np.inf
        self.watch = Stopwatch()

    def add(self, record: StepRecord, seed: int) -> None:
        if not self._files:
            self._open()
        step, episode = record.traffic.step, len(self._episodes)
        time_s, last = round(step * STEP_S, 1), step + 1 == self._scenario.steps
        self._steps += 1
        self._episode = total([self._episode, record.tally])
        self._add_incidents(record, episode, time_s)
        if episode == 0:
            self._add_vehicles(record, time_s)
            self._second = total([self._second, record.tally])
            if last or (step + 1) % steps_in(1) == 0:
                self._write(
                    "timeline", [[round(time_s + STEP_S, 1), *kpis_of(self._second).values()]]
                )
                self._second = new_tally()
        if last:
            self._write("episodes", [[episode, seed, *kpis_of(self._episode).values()]])
            self._episodes.append(self._episode)
            self._episode = new_tally()
        if time.monotonic() > self._saved_at + SAVE_EVERY_S:
            self._save(final=False)

    def kpis(self) -> Kpis:
        return kpis_of(self._total())

    def close(self) -> None:
        if self._files:
            self._save(final=True)
        for file in self._files.values():
            file.close()

    def _total(self) -> Tally:
        return total([*self._episodes, self._episode])

    def _open(self) -> None:
        for name, columns in TABLES.items():
            self._files[name] = (self._folder.path / f"{name}.csv").open("x", newline="")
            self._write(name, [columns])
        self._save_scenario()

    def _write(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        csv.writer(self._files[table]).writerows(rows)

    def _add_incidents(self, record: StepRecord, episode: int, time_s: float) -> None:
        traffic = record.traffic
        self._write(
            "collisions", [[episode, time_s, hit.first, hit.second] for hit in traffic.collisions]
        )
        self._write(
            "events", [[episode, time_s, *vars(event).values()] for event in traffic.events]
        )
        for event in traffic.events:
            if event.source == "live":
                replay = Event(
                    at_s=time_s,
                    vehicle=event.vehicle,
                    behaviour=event.behaviour,
                    duration_s=event.duration_s,
                )
                self._scenario = self._scenario.model_copy(
                    update={"events": (*self._scenario.events, replay)}
                )
                self._save_scenario()

    def _add_vehicles(self, record: StepRecord, time_s: float) -> None:
        traffic = record.traffic
        motion = [
            column.round(3).tolist()
            for column in (traffic.x_m, traffic.y_m, traffic.yaw_rad, traffic.speed_mps)
        ]
        behaviours = [
            " ".join(behaviour_names(mask)) if mask else "" for mask in traffic.behaviours.tolist()
        ]
        risk = risk_classes(traffic.behaviours).tolist()
        columns = [
            [time_s] * len(risk),
            traffic.name,
            *motion,
            risk,
            behaviours,
            record.sizes.bits.tolist() if self._scenario.messages.enabled else [0] * len(risk),
        ]
        self._write("vehicles", zip(*columns, strict=True))

    def _save_scenario(self) -> None:
        write_whole(
            self._folder.scenario_file, to_yaml(self._scenario.model_dump(mode="json")).encode()
        )

    def _save(self, final: bool) -> None:
        for file in self._files.values():
            file.flush()
        whole = self._total()
        bands = [BAND_COLUMNS, *prr_by_distance(whole)]
        text = "".join(",".join(map(str, row)) + "\r\n" for row in bands)
        write_whole(self._folder.path / "prr_by_distance.csv", text.encode())
        complete = final and len(self._episodes) == self._scenario.episodes
        self._folder.write_summary(
            {
                "format": FORMAT,
                "complete": complete,
                "seed": self._scenario.seed,
                "host": self._host,
                "sim_s": round(self._steps * STEP_S, 1),
                "wall_s": sum(self.watch.seconds.values()),
                "wall_s_by_part": self.watch.seconds,
                "kpis": kpis_of(whole),
                "ci95": intervals(self._episodes if complete else [whole]),
                "scenario": self._scenario.model_dump(mode="json"),
                "versions": self._versions,
            }
        )
        self._saved_at = time.monotonic()


def _versions(host: str) -> dict[str, str]:
    packages = ("v2x_nodes", "eclipse-sumo", "numpy", "numba", "scipy", "torch")
    versions = {name: importlib.metadata.version(name) for name in packages}
    versions["python"] = platform.python_version()
    if host == "ros":
        versions["ros"] = os.environ.get("ROS_DISTRO", "jazzy wheels")
    return versions
