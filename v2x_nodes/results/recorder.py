"""Write a run's results as it goes, so that whatever was finished stays readable."""

import contextlib
import importlib.metadata
import os
import platform
import time
from collections.abc import Mapping
from typing import NamedTuple, Protocol

import numpy as np

from v2x_nodes.core.files import write_table
from v2x_nodes.results.provenance import input_digests
from v2x_nodes.results.run_folder import FORMAT, RunFolder
from v2x_nodes.results.tables import Tables
from v2x_nodes.results.trace_file import TraceFile
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.sim.intervals import intervals
from v2x_nodes.sim.kpis import kpis_of
from v2x_nodes.sim.notes import NO_VEHICLES, network_notes, unsent_notes, untraced_notes
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.stopwatch import Stopwatch
from v2x_nodes.sim.tables import POOLED_TABLES, Rows, pooled_rows, prr_by_distance
from v2x_nodes.sim.tally import Tally, as_numbers, new_tally, total
from v2x_nodes.sim.trace import TRACE_FILE, Trace, awaited_vehicles

SAVE_EVERY_S = 0.5  # Of wall time
SAVE_AT_GROWTH = 1.2  # Of the steps, so that a crash costs a quick run a sixth at most


class Stream(Protocol):
    def add(self, record: StepRecord) -> None: ...
    def flush(self) -> None: ...
    def close(self) -> None: ...


class Outputs(NamedTuple):
    """The files that a run writes only when asked."""

    record: bool = False
    trace: Trace | None = None


class Recorder:
    """The files appear with the first step. Recordings hold only the first episode."""

    _tables: Tables

    def __init__(self, folder: RunFolder, scenario: Scenario, host: str, outputs: Outputs) -> None:
        self._folder = folder
        self._scenario = scenario
        self._host = host
        self._outputs = outputs
        self._versions = _versions(host)
        self._digests = input_digests(scenario)
        self._notes = network_notes(scenario)
        self._unseen = awaited_vehicles(outputs.trace, scenario)
        self._any_vehicle = False
        self._open_files = contextlib.ExitStack()
        self._recordings: list[Stream] = []
        self._traces: list[Stream] = []
        self._episodes: list[Tally] = []
        self._finished = new_tally()  # Their sum
        self._episode = new_tally()
        self._usage = self._last_usage = np.zeros((1, 1), np.int64)
        self._steps = self._saved_steps = 0
        self._saved_at = -np.inf
        self.watch = Stopwatch()

    def add(self, record: StepRecord, seed: int) -> None:
        if not self._steps:
            self._open()
        self._steps += 1
        episode = len(self._episodes)
        as_numbers(self._episode)[:] += as_numbers(record.tally)
        self._usage = self._usage + record.usage
        self._last_usage = record.usage
        self._any_vehicle |= len(record.traffic.vehicle) > 0
        if self._unseen:
            self._unseen.difference_update(record.traffic.name)
        self._tables.add_step(record, episode)
        self._keep_live_events(record)
        for stream in self._traces + (self._recordings if episode == 0 else []):
            stream.add(record)
        if record.traffic.step + 1 == self._scenario.steps:
            self._tables.add_episode(episode, seed, self._episode)
            self._episodes.append(self._episode)
            self._finished = total([self._finished, self._episode])
            self._episode = new_tally()
        has_grown = self._steps > SAVE_AT_GROWTH * self._saved_steps
        if has_grown or time.monotonic() > self._saved_at + SAVE_EVERY_S:
            self._save(final=False)

    def close(self) -> None:
        with self._open_files:
            if self._saved_at > -np.inf:
                self._save_usage()
                self._save(final=True)

    def _open(self) -> None:
        path, scenario = self._folder.path, self._scenario
        self._save_scenario()
        self._tables = self._open_files.enter_context(contextlib.closing(Tables(path, scenario)))
        # These two load libraries that other runs are spared.
        if self._outputs.record:
            from v2x_nodes.results.recording import Recording

            self._recordings.append(Recording(self._folder.recording_file, scenario))
        if scenario.has_etsi_messages:
            from v2x_nodes.results.capture import Capture

            self._recordings.append(Capture(path / "etsi.pcap", scenario))
        if self._outputs.trace:
            self._traces.append(TraceFile(path / TRACE_FILE))
        for stream in self._recordings + self._traces:
            self._open_files.callback(stream.close)

    def _keep_live_events(self, record: StepRecord) -> None:
        for event in record.traffic.events:
            if event.source == "live":
                given = {key: getattr(event, key) for key in Event.model_fields if key != "at_s"}
                self._scenario = self._scenario.with_live_event(Event(at_s=event.asked_s, **given))
                self._save_scenario()

    def _save_scenario(self) -> None:
        self._folder.write_scenario(self._scenario, self._digests)

    def _save_usage(self) -> None:
        rows = [
            {"slot": slot, "subchannel": used, "last_step": count}
            | {"mean": round(self._usage.item(slot, used) / self._steps, 4)}
            for (slot, used), count in np.ndenumerate(self._last_usage)
        ]
        write_table(self._folder.path / "resource_grid.csv", rows)

    def _save_tables(self, tables: Mapping[str, Rows]) -> None:
        for name, rows in tables.items():
            columns = POOLED_TABLES[name]
            named = [dict(zip(columns, row, strict=True)) for row in rows]
            write_table(self._folder.path / f"{name}.csv", named, columns)

    def _save(self, final: bool) -> None:
        self._tables.flush()
        for stream in self._recordings + self._traces:
            stream.flush()
        whole = total([self._finished, self._episode])
        complete = final and len(self._episodes) == self._scenario.episodes
        samples = self._episodes if complete else [whole]  # Only a whole run has intervals.
        self._save_tables(
            pooled_rows(samples) if final else {"prr_by_distance": prr_by_distance(samples)}
        )
        notes = self._notes if self._any_vehicle else [NO_VEHICLES]
        notes = notes + untraced_notes(self._unseen if final else ()) + unsent_notes(whole)
        self._folder.write_summary(
            {
                "format": FORMAT,
                "complete": complete,
                "notes": notes,
                "seed": self._scenario.seed,
                "host": self._host,
                "sim_s": round(self._steps * STEP_S, 1),
                "wall_s": sum(self.watch.seconds.values()),
                "wall_s_by_part": self.watch.seconds,
                "kpis": kpis_of(whole),
                "ci95": intervals(samples),
                "scenario": self._scenario.model_dump(mode="json"),
                "versions": self._versions,
            }
        )
        self._saved_at = time.monotonic()
        self._saved_steps = self._steps


def _versions(host: str) -> dict[str, str]:
    packages = ("v2x_nodes", "eclipse-sumo", "numpy", "numba", "scipy", "torch")
    versions = {name: importlib.metadata.version(name) for name in packages}
    versions["python"] = platform.python_version()
    if host == "ros":
        versions["ros"] = os.environ.get("ROS_DISTRO", "jazzy wheels")
    return versions
