"""The subcommands that are ROS 2 nodes. Each takes --ros-args, as the context's `obj`."""

import importlib.util
import math
import sys
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from v2x_nodes.cli.options import Launched, Namespace, OpenNetwork
from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import NODES
from v2x_nodes.ros.job import check_pace
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.fields import choose, describe_faults
from v2x_nodes.scenario.traffic import Event, TrafficSettings

app = typer.Typer()


def _prepared(context: typer.Context, namespace: str, open_network: bool) -> RosOptions:
    """Only after this can a command import what needs ROS 2."""
    ros = RosOptions.of(namespace, open_network, context.obj)
    ros.prepare()
    return ros


@app.command()
def node(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help=", ".join(NODES))],
    namespace: Namespace = "",
    open_network: OpenNetwork = False,
    launched: Launched = False,
) -> None:
    """Be one node of a run that was started --without it. `ros2 run v2x_nodes NAME` is the same."""
    name = choose("node", name, NODES)
    ros = _prepared(context, namespace, open_network)
    from v2x_nodes.ros.executable import Executable

    sys.exit(Executable(name, ros, launched).serve())


@app.command()
def play(
    context: typer.Context,
    run: Annotated[Path, typer.Argument(metavar="RUN", help="The folder of a run with --record.")],
    pace: Annotated[
        float, typer.Option(help="The speed as a multiple of real time; 0 for no limit.")
    ] = 1,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for a subscriber, however long.")
    ] = False,
    namespace: Namespace = "",
    open_network: OpenNetwork = False,
) -> None:
    """Publish a run's recording again, with /clock. It takes --ros-args too."""
    from v2x_nodes.results.playback import Playback

    check_pace(pace)
    playback = Playback(run)
    ros = _prepared(context, namespace, open_network)
    from v2x_nodes.ros import player

    print(f"Played {player.play(playback, ros, pace, wait):g} s of simulated time.")


@app.command(context_settings={"ignore_unknown_options": True})  # A point may begin with a minus.
def inject(
    context: typer.Context,
    vehicle: Annotated[str, typer.Argument(help="A name such as veh3, random, or a point X,Y.")],
    behaviour: Annotated[str, typer.Argument(help=", ".join(BEHAVIOURS))],
    duration: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The default is drivers.duration_s.")
    ] = None,
    severity: Annotated[
        float | None, typer.Option(help="From 0 to 1. The default is drivers.severity.")
    ] = None,
    namespace: Namespace = "",
    open_network: OpenNetwork = False,
) -> None:
    """Make a driver misbehave in a live ROS 2 run."""
    try:
        event = Event(
            at_s=0, vehicle=vehicle, behaviour=behaviour, duration_s=duration, severity=severity
        )
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    ros = _prepared(context, namespace, open_network)
    from v2x_nodes.ros import client

    print(client.inject(ros, event))


@app.command()
def control(
    context: typer.Context,
    action: Annotated[str, typer.Argument(help="pause, resume, step or pace.")],
    pace: Annotated[float | None, typer.Argument(help="For pace: as --pace of `v2x run`.")] = None,
    namespace: Namespace = "",
    open_network: OpenNetwork = False,
) -> None:
    """Pause, step or pace a live ROS 2 run."""
    action = choose("action", action, ("pause", "resume", "step", "pace"))
    if (action == "pace") != (pace is not None):
        raise BadInput("pace takes a number, as in `v2x control pace 2`, and the others take none")
    check_pace(pace or 0)
    ros = _prepared(context, namespace, open_network)
    from v2x_nodes.ros import client

    if pace is not None:
        print(client.set_pace(ros, pace))
    elif action == "step":
        print(client.step(ros))
    else:
        print(client.pause(ros, action == "pause"))


@app.command()
def autoware(
    context: typer.Context,
    ego: Annotated[str, typer.Option(help="One of traffic.egos.")] = "ego",
    offset: Annotated[
        tuple[float, float, float],
        typer.Option(metavar="X Y YAW", help="Our map's origin in Autoware's, in m and rad."),
    ] = (0, 0, 0),
    axle_to_front: Annotated[float, typer.Option(help="From the rear axle, in m.")] = 3.79,
    length: Annotated[float, typer.Option(help="As ego.length_m.")] = 5,
    position_error: Annotated[float, typer.Option(help="As safety.position_error_m.")] = 0.5,
    namespace: Namespace = "",
    open_network: OpenNetwork = False,
) -> None:
    """Bridge an ego to Autoware. It takes --ros-args too."""
    try:
        TrafficSettings(egos=(ego,))
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    frames = (*offset, axle_to_front - length / 2)
    if not all(map(math.isfinite, (*frames, position_error))):
        raise BadInput("the offset and the lengths must be finite numbers")
    ros = _prepared(context, namespace, open_network)
    if not importlib.util.find_spec("autoware_perception_msgs"):
        raise BadInput("this needs autoware_perception_msgs; source your Autoware workspace")
    from v2x_nodes.ros.autoware import Frames, serve

    serve(ego, ros, Frames(*frames), position_error)
