"""`v2x run`."""

import contextlib
import gc
import math
from dataclasses import dataclass
from pathlib import Path

from v2x_nodes.cli.incomplete import report_incomplete
from v2x_nodes.cli.notes import print_notes
from v2x_nodes.cli.terminal import print_table, progress
from v2x_nodes.cli.watchdog import watching
from v2x_nodes.core.draws import episode_seed
from v2x_nodes.core.errors import BadInput, as_v2x_error
from v2x_nodes.core.files import reserving, writing_to
from v2x_nodes.core.interrupts import interruptible
from v2x_nodes.radio.phy.bler import needed_sinrs
from v2x_nodes.results.labels import LABELS, kpi_text
from v2x_nodes.results.recorder import Recorder
from v2x_nodes.results.report import write_report
from v2x_nodes.results.run_folder import RunFolder, claim_folder
from v2x_nodes.ros.job import Job, check_pace, prepare_ros
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import WITHOUT_DRIVERS
from v2x_nodes.sim.embedded import run_episode
from v2x_nodes.traffic.drivers.onsets import check_events
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.maps.sumo_files import Configuration
from v2x_nodes.traffic.sumo.process import require_display

SUMMARY_BYTES = 16_384  # More than summary.json takes beside its scenario


@dataclass
class Hosting:
    """How a run is carried out. None of it changes the results."""

    ros: bool
    gui: bool
    pace: float
    namespace: str
    timeout_s: float
    record: bool
    open_network: bool = False


def run_scenario(scenario: Scenario, name: str, out: Path | None, hosting: Hosting) -> None:
    _check(scenario, hosting)
    print_notes([scenario], Use.TOPICS if hosting.ros or hosting.record else Use.EMBEDDED)
    with claim_folder(out, name) as path, watching(path):
        folder = RunFolder(path)
        summary_bytes = SUMMARY_BYTES + 4 * len(scenario.model_dump_json())
        try:
            with reserving(path, summary_bytes), writing_to(path):
                with interruptible():
                    (_run_over_ros if hosting.ros else _run_embedded)(scenario, folder, hosting)
                write_report(folder)
        except Exception as cause:
            error = as_v2x_error(cause)
            report_incomplete(folder, error)
            raise error from None
    _print_summary(folder)


def _check(scenario: Scenario, hosting: Hosting) -> None:
    check_pace(hosting.pace)
    if not 1 <= hosting.timeout_s < math.inf:
        raise BadInput(f"--timeout: {hosting.timeout_s} is out of range; give 1 or more")
    if hosting.namespace and not hosting.ros:
        raise BadInput("--namespace needs --ros")
    if hosting.open_network and not hosting.ros:
        raise BadInput("--open-network needs --ros")
    if hosting.ros and scenario.episodes > 1:
        raise BadInput("episodes: a run over ROS 2 has one episode; give --episodes 1")
    if hosting.gui and scenario.traffic.source in WITHOUT_DRIVERS:
        raise BadInput(f"--gui opens SUMO-GUI, and {scenario.traffic.source} runs without SUMO")
    if scenario.traffic.egos and not hosting.ros:
        raise BadInput("traffic.egos: an ego's pose comes in on a topic, so it needs --ros")
    site_of(scenario.traffic)
    check_events(scenario)
    if scenario.traffic.is_users:
        Configuration(Path(scenario.traffic.source)).inputs()
    needed_sinrs(scenario)
    if hosting.gui:
        require_display()
    if hosting.ros:
        prepare_ros(hosting.namespace, hosting.open_network)


def _run_embedded(scenario: Scenario, folder: RunFolder, hosting: Hosting) -> None:
    with (
        progress("Simulating", scenario.duration_s * scenario.episodes) as show,
        contextlib.closing(Recorder(folder, scenario, "embedded", hosting.record)) as recorder,
    ):
        for episode in range(scenario.episodes):
            seed = episode_seed(scenario.seed, episode)
            keep_in = None if episode else folder.path
            with contextlib.closing(
                run_episode(scenario, seed, recorder.watch, hosting.gui, hosting.pace, keep_in)
            ) as steps:
                for record in steps:
                    if episode == record.traffic.step == 0:
                        gc.freeze()  # The collector need not go through the libraries again.
                    recorder.add(record, seed)
                    show((episode * scenario.steps + record.traffic.step + 1) * STEP_S)


def _run_over_ros(scenario: Scenario, folder: RunFolder, hosting: Hosting) -> None:
    from v2x_nodes.ros.supervisor import Graph

    def on_poll() -> None:
        if folder.summary_file.exists():
            show(folder.read_summary()["sim_s"])

    job = Job(
        scenario=scenario,
        folder=folder.path,
        namespace=hosting.namespace,
        gui=hosting.gui,
        pace=hosting.pace,
        timeout_s=hosting.timeout_s,
        record=hosting.record,
    )
    with Graph(job) as graph, progress("Simulating", scenario.duration_s) as show:
        graph.wait(on_poll)
        on_poll()


def _print_summary(folder: RunFolder) -> None:
    summary = folder.read_summary()
    print_table(
        ["KPI", "Value"],
        [
            (label, kpi_text(summary, name))
            for name, label in LABELS.items()
            if summary["kpis"][name] is not None
        ],
    )
    for event in folder.read_table("events"):
        if event["outcome"] != "began" and event["source"] in ("scenario", "live"):
            print(f"The event at {event['asked_s']} s did not happen: {event['outcome']}")
    for note in summary["notes"]:
        print(note)
    host = "over ROS 2" if summary["host"] == "ros" else "embedded"
    speed = summary["sim_s"] / summary["wall_s"]
    print(f"Simulated {summary['sim_s']:g} s {host}, at {speed:.1f}× real time.")
    print(f"Report: {folder.report_file.absolute()}")
