"""The subcommands and their options."""

import math
import os
import shlex
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from v2x_nodes.cli import live
from v2x_nodes.cli.graph_options import GraphOptions
from v2x_nodes.cli.options import (
    LAUNCHED,
    Duration,
    Episodes,
    Launched,
    Namespace,
    OpenNetwork,
    Out,
    Seed,
    Sets,
    Source,
)
from v2x_nodes.cli.watchdog import continue_under_watchdog
from v2x_nodes.core.errors import BadInput, as_v2x_error
from v2x_nodes.core.interrupts import Interrupted, interruptible
from v2x_nodes.core.processes import end_with_parent
from v2x_nodes.ros.graph import nodes_named
from v2x_nodes.ros.options import ROS_ARGS, RosOptions, split_ros_arguments
from v2x_nodes.scenario.agents import LEARNERS
from v2x_nodes.scenario.dsrc import NO_DECISIONS
from v2x_nodes.scenario.loading import ScenarioSource, load_scenario
from v2x_nodes.scenario.settings import Scenario

ROS_COMMANDS = ("run", "node", "inject", "control", "autoware", "play")

app = typer.Typer(
    help="ROS 2 and SUMO co-simulation of cellular V2X.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"obj": ()},  # The --ros-args
)


def _overrides(sets: list[str] | None, **options: str | None) -> list[str]:
    return [
        *(sets or []),
        *(f"{key}={value}" for key, value in options.items() if value is not None),
    ]


def _note_changed_inputs(scenario: Scenario, given: ScenarioSource) -> None:
    if given.digests:
        from v2x_nodes.results.provenance import changed_inputs

        for change in changed_inputs(scenario, given.digests):
            print(f"v2x: note: {change}, so the results may differ", file=sys.stderr)


@app.command()
def run(
    context: typer.Context,
    source: Source,
    sets: Sets = None,
    seed: Seed = None,
    duration: Duration = None,
    episodes: Episodes = None,
    out: Out = None,
    ros: Annotated[bool, typer.Option("--ros", help="Run as a ROS 2 graph.")] = False,
    gui: Annotated[bool, typer.Option("--gui", help="Open SUMO-GUI.")] = False,
    pace: Annotated[
        float | None,
        typer.Option(
            help="The top speed as a multiple of real time; 0 for none. With --gui or an ego, 1."
        ),
    ] = None,
    record: Annotated[bool, typer.Option("--record", help="Write recording.mcap too.")] = False,
    trace: Annotated[
        bool,
        typer.Option("--trace", help="Write packets.csv.gz: a row per attempt and addressee."),
    ] = False,
    trace_vehicles: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help="Trace only the rows from or to these vehicles."),
    ] = None,
    trace_from: Annotated[
        float, typer.Option(metavar="SECONDS", help="Trace only the packets released from then on.")
    ] = 0,
    trace_to: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Trace only those released before then.")
    ] = None,
    namespace: Namespace = "",
    open_network: OpenNetwork = False,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="How long a ROS node may stay silent: 10, or with --without, inf.",
        ),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NODE,...", help="Leave these ROS nodes for you to start."),
    ] = None,
    launched: Launched = False,
    included: Annotated[bool, typer.Option("--included", hidden=True)] = False,
) -> None:
    """Run a scenario, and write its results and report. With --ros, it takes --ros-args too."""
    ros_options = RosOptions.of(namespace, open_network, context.obj)
    graph = GraphOptions(ros_options, timeout, nodes_named(without or (), "--without"), launched)
    if not ros:
        graph.refuse_any()
    graph.read_parameters(included)
    given = ScenarioSource(source, Path())
    overrides = _overrides(sets, seed=seed, duration_s=duration, episodes=episodes)
    scenario = given.with_overrides(overrides, graph.settings)
    _note_changed_inputs(scenario, given)
    from v2x_nodes.cli.run import Hosting, run_scenario
    from v2x_nodes.results.recorder import Outputs
    from v2x_nodes.sim.trace import Trace

    if launched and gui and not scenario.traffic.has_drivers:
        print(f"Leaving out SUMO-GUI, because {source} runs without SUMO.", file=sys.stderr)
        gui = False
    names = [name.strip() for text in trace_vehicles or () for name in text.split(",")]
    traced = Trace(names, trace_from, math.inf if trace_to is None else trace_to)
    is_live = gui or (bool(scenario.traffic.egos) and not scenario.ego.lockstep)
    hosting = Hosting(
        gui=gui,
        pace=graph.live.get("pace", float(is_live)) if pace is None else pace,
        outputs=Outputs(record, traced if trace or traced != Trace() else None),
        graph=graph if ros else None,
    )
    run_scenario(scenario, Path(source).stem, out, hosting)


@app.command()
def train(
    source: Source,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The checkpoint to write, NAME.safetensors.")
    ],
    sets: Sets = None,
    seed: Seed = None,
) -> None:
    """Train the DQN allocator. After an interruption, the same command resumes."""
    overrides = _overrides(sets, seed=seed)
    given = ScenarioSource(source, Path())
    scenario = given.with_overrides(overrides)
    if scenario.allocator == "edca":
        raise BadInput(NO_DECISIONS)
    if scenario.allocator not in LEARNERS:  # The scenario's own gives way, but not the user's.
        scenario = given.with_overrides(["allocator=dqn", *overrides])
    _note_changed_inputs(scenario, given)
    from v2x_nodes.cli.train import train_allocator

    train_allocator(
        scenario,
        out,
        ["v2x", "train", source, *(word for text in overrides for word in ("--set", text))],
    )


@app.command()
def settings(
    prefix: Annotated[str, typer.Argument(help="Only the keys that begin with this.")] = "",
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print tables, as in docs/scenarios.md.")
    ] = False,
) -> None:
    """List each setting with its default and its meaning."""
    from v2x_nodes.cli.settings import as_markdown, as_text
    from v2x_nodes.scenario.reference import groups_matching

    groups = groups_matching(prefix)
    typer.echo(as_markdown(groups) if markdown else as_text(groups))


app.add_typer(live.app)


@app.command("import")
def import_map(
    extract: Annotated[
        Path,
        typer.Argument(metavar="DISTRICT.osm", help="OpenStreetMap XML, which may be compressed."),
    ],
    out: Out = None,
    vehicles: Annotated[int, typer.Option(min=1, max=5000, help="About how many at a time.")] = 60,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Of the demand.")] = 1,
    lefthand: Annotated[
        bool | None,
        typer.Option(
            "--lefthand/--righthand",
            help="The side that traffic drives on. By default, the extract's tags decide.",
        ),
    ] = None,
) -> None:
    """Turn an OpenStreetMap extract into a scenario."""
    from v2x_nodes.results.run_folder import claim_folder
    from v2x_nodes.traffic.maps.osm import import_extract

    with claim_folder(out, extract.name.partition(".")[0]) as folder:
        imported = import_extract(extract, folder, vehicles, seed, lefthand)
    print(imported.side_note)
    print(f"Run it with: v2x run {shlex.quote(str(imported.scenario_file))}")


@app.command()
def fcd(
    source: Source,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="A new file. NAME.xml.gz is compressed.")
    ],
    sets: Sets = None,
    seed: Seed = None,
    duration: Duration = None,
) -> None:
    """Write SUMO's FCD output of a scenario's traffic, with no radio and no warnings."""
    scenario = load_scenario(source, _overrides(sets, seed=seed, duration_s=duration))
    from v2x_nodes.cli.fcd import write_fcd

    write_fcd(scenario, out)


@app.command()
def sweep(
    file: Annotated[Path, typer.Argument(help="A YAML file with a scenario, a grid and seeds.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or one to resume.")],
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A dask scheduler. The default is local.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=1024, help="Local processes.")] = None,
) -> None:
    """Run a grid of settings and seeds. After an interruption, the same command resumes."""
    from v2x_nodes.cli.sweep import run_sweep

    run_sweep(file, out, scheduler, workers)


@app.command()
def reproduce(
    study: Annotated[str, typer.Argument(help="dqn, tbs, mode4, mode2, dsrc, radios or safety.")],
    out: Out = None,
    sets: Sets = None,
    seed: Seed = None,
    episodes: Episodes = None,
    train: Annotated[
        bool, typer.Option("--train", help="For dqn: train the three learners anew.")
    ] = False,
) -> None:
    """Draw a study's figures, and say which of its claims held."""
    from v2x_nodes.cli.reproduce import reproduce_study

    reproduce_study(study, out, _overrides(sets, seed=seed, episodes=episodes), train)


@app.command()
def link_tables(
    names: Annotated[
        list[str] | None, typer.Argument(help="sizes, nr_mcs, eva or dsrc. The default is all.")
    ] = None,
    out: Out = None,
    blocks: Annotated[int, typer.Option(min=50, help="The most blocks a point.")] = 400,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 1,
) -> None:
    """Measure BLER tables by sending coded blocks through Sionna."""
    from v2x_nodes.cli.link_tables import make_link_tables

    make_link_tables(names, out, blocks, seed)


@app.command()
def bench(
    sets: Sets = None,
    duration: Duration = "30",
    scale: Annotated[
        bool, typer.Option(help="Also time the NR sidelink from 100 to 5,000 vehicles.")
    ] = True,
) -> None:
    """Measure speed and memory: manhattan in both hosts, the training loop, and the scale."""
    overrides = _overrides(sets, duration_s=duration)
    load_scenario("manhattan", overrides)
    from v2x_nodes.cli.bench import print_benchmark

    print_benchmark(overrides, scale)


def invoke(words: list[str]) -> None:
    """Carry out a command line. Its --ros-args reach the command as the context's `obj`."""
    own, for_ros = split_ros_arguments(words)
    if for_ros and not set(own[:1]) <= set(ROS_COMMANDS):
        raise BadInput(f"{ROS_ARGS}: only {', '.join(ROS_COMMANDS)} take them")
    app(own, prog_name="v2x", obj=for_ros)


def main(words: list[str]) -> None:
    launched = LAUNCHED in words
    try:
        if launched:  # `ros2 launch` leaves its processes running if it is killed.
            end_with_parent(os.getppid(), signal.SIGTERM)
        elif words[:1] in (["run"], ["train"], ["fcd"]):  # SUMO runs in their process.
            continue_under_watchdog()
        with interruptible():
            invoke(words)
    except Exception as cause:
        error = as_v2x_error(cause)
        if isinstance(error, Interrupted) and _ends_quietly(words, error):
            return
        print(f"v2x: error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)


def _ends_quietly(words: list[str], interrupt: Interrupted) -> bool:
    """In ROS 2, Ctrl-C is how a node ends, and launch reports any status but 0 as a death."""
    is_node = LAUNCHED in words or words[:1] == ["node"]
    return is_node and interrupt.signal_number == signal.SIGINT
