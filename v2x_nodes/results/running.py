"""Run a scenario's episodes in this process, and write their folder if one is wanted."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from v2x_nodes.core.errors import RunFailed, V2xError, as_v2x_error
from v2x_nodes.core.files import reserving, writing_to
from v2x_nodes.results.recorder import Outputs, Recorder
from v2x_nodes.results.run_folder import RunFolder, claim_folder
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.plan import Options, Plan, PolicyLike, ScenarioLike, plan_of
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.result import EpisodeLog, Result
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.sim.trace import Trace, trace_of

SUMMARY_BYTES = 16_384  # More than summary.json takes beside its scenario


def run(
    scenario: ScenarioLike,
    seed: int | None = None,
    episodes: int | None = None,
    *,
    allocator: PolicyLike = None,
    allocator_options: Options = None,
    tbs: PolicyLike = None,
    tbs_options: Options = None,
    trace: bool | Trace = False,
    out: str | os.PathLike[str] | None = None,
) -> Result:
    """Run a scenario, with exactly the results of `v2x run`.

    Args:
        scenario: What `load` returns or takes.
        seed: In place of the scenario's.
        episodes: The same. Two or more give the intervals.
        allocator: A name, an `Allocator` or `Scheduler` class, or a factory that is called as such
            a class is. The default is the scenario's.
        allocator_options: Keyword arguments for that class or factory.
        tbs: The same for the block-size policy.
        tbs_options: Its keyword arguments.
        trace: True or a `Trace`, for the table "packets".
        out: A new or empty folder to write the run's files and report into.

    Raises:
        BadInput: If a setting or a file is invalid.
        RunFailed: If a policy, SUMO or the disk fails.
    """
    plan = plan_of(
        scenario,
        seed=seed,
        episodes=episodes,
        allocator=allocator,
        allocator_options=allocator_options,
        tbs=tbs,
        tbs_options=tbs_options,
    )
    traced = trace_of(trace, plan.scenario)
    if out is None:
        logs = [episode_log(plan, episode, traced) for episode in range(plan.scenario.episodes)]
        return Result(plan.scenario, logs)
    with claim_folder(Path(out).expanduser(), "", "out") as path:
        with reported(RunFolder(path), plan.scenario):
            logs = record_episodes(plan, RunFolder(path), Outputs(trace=traced))
        return Result(plan.scenario, logs, path.absolute())


def episode_log(plan: Plan, episode: int, trace: Trace | None = None) -> EpisodeLog:
    with Simulation.on_host(plan.scenario, plan.host(episode), episode, trace) as simulation:
        if trace:
            simulation.log.packets = []
        while not simulation.done:
            simulation.step()
    return simulation.log


def record_episodes(
    plan: Plan,
    folder: RunFolder,
    outputs: Outputs,
    gui: bool = False,
    on_step: Callable[[StepRecord], None] = lambda record: None,
) -> list[EpisodeLog]:
    """The time that `on_step` takes counts as pacing."""
    scenario, logs = plan.scenario, []
    with contextlib.closing(Recorder(folder, scenario, "embedded", outputs)) as recorder:
        for episode in range(scenario.episodes):
            host = plan.host(episode, gui, folder.path if episode == 0 else None)
            with Simulation.on_host(scenario, host, episode, outputs.trace, recorder.watch) as sim:
                for record in sim:
                    recorder.add(record, host.seed)
                    recorder.watch.lap("results")
                    on_step(record)
                    recorder.watch.lap("pacing")
            logs.append(sim.log)
    return logs


@contextlib.contextmanager
def reported(folder: RunFolder, scenario: Scenario) -> Iterator[None]:
    """Write the report when the block ends. If it fails, put the cause into the folder too."""
    summary_bytes = SUMMARY_BYTES + 4 * len(scenario.model_dump_json())
    try:
        with reserving(folder.path, summary_bytes), writing_to(folder.path):
            yield
            _report(folder)
    except KeyboardInterrupt:
        _report(folder, RunFailed("interrupted"))
        raise
    except Exception as cause:
        error: V2xError = as_v2x_error(cause)
        _report(folder, error)
        if error is cause:
            raise
        raise error from cause


def _report(folder: RunFolder, error: V2xError | None = None) -> None:
    """The report loads matplotlib, which the start of a run should not wait for."""
    if error and not folder.summary_file.exists():
        return
    from v2x_nodes.results.report import report_incomplete, write_report

    if error:
        report_incomplete(folder, error)
    else:
        write_report(folder)
