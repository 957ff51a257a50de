"""`v2x run`."""

import gc
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from v2x_nodes.cli.graph_options import GraphOptions
from v2x_nodes.cli.notes import print_notes
from v2x_nodes.cli.terminal import print_table, progress
from v2x_nodes.cli.watchdog import watching
from v2x_nodes.core.display import display_fault
from v2x_nodes.core.errors import BadInput, V2xError
from v2x_nodes.core.interrupts import interruptible
from v2x_nodes.results.labels import LABELS, kpi_text
from v2x_nodes.results.recorder import Outputs
from v2x_nodes.results.run_folder import RunFolder, claim_folder
from v2x_nodes.results.running import record_episodes, reported
from v2x_nodes.ros.graph import BEGUN, injection_hint
from v2x_nodes.ros.job import Job, check_pace
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.plan import Plan, check_scenario
from v2x_nodes.sim.record import StepRecord


@dataclass
class Hosting:
    """How a run is carried out. None of it changes the results."""

    gui: bool
    pace: float
    outputs: Outputs
    graph: GraphOptions | None


def run_scenario(scenario: Scenario, name: str, out: Path | None, hosting: Hosting) -> None:
    _check(scenario, hosting)
    has_topics = hosting.graph or hosting.outputs.record
    printed = print_notes([scenario], Use.TOPICS if has_topics else Use.EMBEDDED)
    with claim_folder(out, name) as path, watching(path):
        folder = RunFolder(path)
        try:
            with reported(folder, scenario), interruptible():
                if hosting.graph:
                    _run_over_ros(scenario, folder, hosting, hosting.graph)
                else:
                    _run_embedded(scenario, folder, hosting)
        except (V2xError, KeyboardInterrupt):
            print_incomplete(folder)
            raise
    _print_summary(folder, printed)


def print_incomplete(folder: RunFolder) -> None:
    if folder.summary_file.exists():
        print(f"The run is incomplete. What it finished is in {folder.path.absolute()}")


def _check(scenario: Scenario, hosting: Hosting) -> None:
    check_pace(hosting.pace)
    if hosting.graph and scenario.episodes > 1:
        raise BadInput("episodes: a run over ROS 2 has one episode; give --episodes 1")
    traffic = scenario.traffic
    if hosting.gui and not traffic.has_drivers:
        raise BadInput(f"--gui opens SUMO-GUI, and {traffic.source_name} runs without SUMO")
    if hosting.outputs.trace:
        hosting.outputs.trace.check(scenario)
    check_scenario(scenario, over_ros=hosting.graph is not None)
    if hosting.gui and (fault := display_fault()):
        raise BadInput(f"SUMO-GUI needs a display, but {fault}. Run without the GUI.")
    if hosting.graph:
        hosting.graph.ros.prepare()


def _run_embedded(scenario: Scenario, folder: RunFolder, hosting: Hosting) -> None:
    steps = 0
    due = time.monotonic()

    def on_step(_: StepRecord) -> None:
        nonlocal steps, due
        if steps == 0:
            gc.freeze()  # The collector need not go through the libraries again.
        steps += 1
        show(steps * STEP_S)
        if hosting.pace:  # After a pause, catch up by one step at most.
            due = max(due + STEP_S / hosting.pace, time.monotonic() - STEP_S / hosting.pace)
            time.sleep(max(0, due - time.monotonic()))

    with progress("Simulating", scenario.duration_s * scenario.episodes) as show:
        record_episodes(Plan(scenario), folder, hosting.outputs, hosting.gui, on_step)


def _run_over_ros(
    scenario: Scenario, folder: RunFolder, hosting: Hosting, options: GraphOptions
) -> None:
    from v2x_nodes.ros.supervisor import Graph

    has_begun = False

    def on_poll() -> None:
        nonlocal has_begun
        if folder.summary_file.exists():
            if not has_begun:
                _announce(scenario, folder, options)
            has_begun = True
            show(folder.read_summary()["sim_s"])

    job = Job(
        scenario=scenario,
        folder=folder.path.absolute(),
        directory=Path.cwd(),
        record=hosting.outputs.record,
        trace=asdict(hosting.outputs.trace) if hosting.outputs.trace else None,
        gui=hosting.gui,
        pace=hosting.pace,
        paused=options.live.get("paused", False),
        timeout_s=options.timeout_s,
    )
    with (
        Graph(job, options.ros, options.without, options.launched) as graph,
        progress("Simulating", scenario.duration_s) as show,
    ):
        graph.wait(on_poll)
        on_poll()


def _announce(scenario: Scenario, folder: RunFolder, options: GraphOptions) -> None:
    print(f"{BEGUN} Its results go to {folder.path.absolute()}", file=sys.stderr, flush=True)
    if not options.launched and scenario.traffic.has_drivers:
        hint = injection_hint(options.ros.namespace, options.ros.open_network)
        print(hint, file=sys.stderr, flush=True)


def _print_summary(folder: RunFolder, printed_notes: list[str]) -> None:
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
        if note not in printed_notes:
            print(note)
    host = "over ROS 2" if summary["host"] == "ros" else "embedded"
    speed = summary["sim_s"] / summary["wall_s"]
    print(f"Simulated {summary['sim_s']:g} s {host}, at {speed:.1f}× real time.")
    print(f"Report: {folder.report_file.absolute()}")
