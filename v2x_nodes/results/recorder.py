"""Write a run's results as it goes, so that whatever was finished stays readable."""

import contextlib
import importlib.metadata
import os
import platform
import time
from typing import Protocol

import numpy as np

from v2x_nodes.core.files import write_table
from v2x_nodes.radio.tally import Tally, new_tally
from v2x_nodes.results.notes import NO_VEHICLES, network_notes
from v2x_nodes.results.provenance import input_digests
from v2x_nodes.results.run_folder import FORMAT, RunFolder
from v2x_nodes.results.tables import Tables
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.sim.intervals import intervals
from v2x_nodes.sim.kpis import BAND_COLUMNS, Kpis, kpis_of, prr_by_distance, total
from v2x_nodes.sim.ring import StepRecord
from v2x_nodes.sim.stopwatch import Stopwatch

SAVE_EVERY_S = 0.5  # Of wall time
SAVE_AT_GROWTH = 1.2  # Of the steps, so that a crash costs a quick run a sixth at most


class Stream(Protocol):
    def add(self, record: StepRecord) -> None: ...
    def flush(self) -> None: ...
    def close(self) -> None: ...


class Recorder:
    """The files appear with the first step. The streams hold the first episode."""

    _tables: Tables

    def __init__(self, folder: RunFolder, scenario: Scenario, host: str, record: bool) -> None:
        self._folder, self._scenario, self._host, self._record = folder, scenario, host, record
        self._versions, self._open_files = _versions(host), contextlib.ExitStack()
        self._digests = input_digests(scenario)
        self._notes = network_notes(scenario)
        self._any_vehicle = False
        self._streams: list[Stream] = []
        self._episodes: list[Tally] = []
        self._episode, self._whole = new_tally(), new_tally()
        self._usage = self._last_usage = np.zeros((1, 1), np.int64)
        self._steps, self._saved_at = 0, -np.inf
        self._saved_steps = 0
        self.watch = Stopwatch()

    def add(self, record: StepRecord, seed: int) -> None:
        if not self._steps:
            self._open()
        self._steps, episode = self._steps + 1, len(self._episodes)
        self._episode = total([self._episode, record.tally])
        self._usage, self._last_usage = self._usage + record.results.usage, record.results.usage
        self._any_vehicle |= len(record.traffic.vehicle) > 0
        self._tables.add_step(record, episode)
        self._keep_live_events(record)
        for stream in self._streams if episode == 0 else ():
            stream.add(record)
        if record.traffic.step + 1 == self._scenario.steps:
            self._tables.add_episode(episode, seed, self._episode)
            self._episodes.append(self._episode)
            self._whole, self._episode = total([self._whole, self._episode]), new_tally()
        has_grown = self._steps > SAVE_AT_GROWTH * self._saved_steps
        if has_grown or time.monotonic() > self._saved_at + SAVE_EVERY_S:
            self._save(final=False)

    def kpis(self) -> Kpis:
        return kpis_of(total([self._whole, self._episode]))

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
        if self._record:
            from v2x_nodes.results.recording import Recording

            self._streams.append(Recording(path / "recording.mcap", scenario))
        if scenario.messages.etsi:
            from v2x_nodes.results.capture import Capture

            self._streams.append(Capture(path / "etsi.pcap", scenario))
        for stream in self._streams:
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

    def _save(self, final: bool) -> None:
        self._tables.flush()
        for stream in self._streams:
            stream.flush()
        whole = total([self._whole, self._episode])
        bands = [dict(zip(BAND_COLUMNS, band, strict=True)) for band in prr_by_distance(whole)]
        write_table(self._folder.path / "prr_by_distance.csv", bands, BAND_COLUMNS)
        complete = final and len(self._episodes) == self._scenario.episodes
        self._folder.write_summary(
            {
                "format": FORMAT,
                "complete": complete,
                "notes": self._notes if self._any_vehicle else [NO_VEHICLES],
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
        self._saved_steps = self._steps


def _versions(host: str) -> dict[str, str]:
    packages = ("v2x_nodes", "eclipse-sumo", "numpy", "numba", "scipy", "torch")
    versions = {name: importlib.metadata.version(name) for name in packages}
    versions["python"] = platform.python_version()
    if host == "ros":
        versions["ros"] = os.environ.get("ROS_DISTRO", "jazzy wheels")
    return versions
