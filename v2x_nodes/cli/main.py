"""The subcommands and their options."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from v2x_nodes.errors import as_v2x_error
from v2x_nodes.interrupts import interruptible
from v2x_nodes.scenario.loading import load_scenario

app = typer.Typer(
    help="ROS 2 and SUMO co-simulation of cellular V2X.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Source = Annotated[str, typer.Argument(metavar="SCENARIO", help="A built-in name or a YAML file.")]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting.")
]
Seed = Annotated[str | None, typer.Option(metavar="N", help="The same as --set seed=N.")]
Duration = Annotated[
    str | None, typer.Option(metavar="SECONDS", help="The simulated time of an episode.")
]
Episodes = Annotated[
    str | None, typer.Option(metavar="N", help="Several give each KPI an interval.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A new folder. The default is under runs/.")
]
Namespace = Annotated[str, typer.Option(help="A ROS namespace, for several runs in one domain.")]


def _overrides(sets: list[str] | None, **options: str | None) -> list[str]:
    return [
        *(sets or []),
        *(f"{key}={value}" for key, value in options.items() if value is not None),
    ]


@app.command()
def run(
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
        typer.Option(help="The top speed as a multiple of real time; 0 for none. With --gui, 1."),
    ] = None,
    namespace: Namespace = "",
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long a ROS node may stay silent.")
    ] = 10,
) -> None:
    """Run a scenario, and write its results and report."""
    scenario = load_scenario(
        source, _overrides(sets, seed=seed, duration_s=duration, episodes=episodes)
    )
    from v2x_nodes.cli.run import Hosting, run_scenario

    run_scenario(
        scenario,
        Path(source).stem,
        out,
        Hosting(ros, gui, float(gui) if pace is None else pace, namespace, timeout),
    )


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
    scenario = load_scenario(source, overrides)
    from v2x_nodes.cli.train import train_allocator

    train_allocator(
        scenario,
        out,
        ["v2x", "train", source, *(word for text in overrides for word in ("--set", text))],
    )


@app.command()
def inject(
    vehicle: Annotated[str, typer.Argument(help="A vehicle's name, such as veh3, or random.")],
    behaviour: Annotated[str, typer.Argument(help="speeding, distracted or ignoring_signals.")],
    duration: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The default is drivers.duration_s.")
    ] = None,
    namespace: Namespace = "",
) -> None:
    """Make a driver misbehave in a live ROS 2 run."""
    from v2x_nodes.cli.inject import inject_behaviour

    inject_behaviour(vehicle, behaviour, duration, namespace)


@app.command()
def reproduce(
    study: Annotated[str, typer.Argument(help="dqn, tbs, mode4 or safety.")],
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
        list[str] | None, typer.Argument(help="sizes, nr_mcs or eva. The default is all three.")
    ] = None,
    out: Out = None,
    blocks: Annotated[int, typer.Option(min=50, help="The most blocks a point.")] = 400,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 1,
) -> None:
    """Measure BLER tables by sending coded blocks through Sionna."""
    from v2x_nodes.cli.link_tables import make_link_tables

    make_link_tables(names, out, blocks, seed)


@app.command()
def bench(sets: Sets = None, duration: Duration = "30") -> None:
    """Measure the speed and memory of manhattan, embedded and over ROS 2."""
    overrides = _overrides(sets, duration_s=duration)
    load_scenario("manhattan", overrides)
    from v2x_nodes.cli.bench import print_benchmark

    print_benchmark(overrides)


def main() -> None:
    try:
        with interruptible():
            app(prog_name="v2x")
    except Exception as cause:
        error = as_v2x_error(cause)
        print(f"v2x: error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
