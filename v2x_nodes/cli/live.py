"""The commands that are ROS 2 nodes: `node`, `inject`, `control`, `autoware` and `play`."""

import importlib.util
import math
from pathlib import Path

from pydantic import ValidationError

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import NODES
from v2x_nodes.ros.job import check_pace
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.scenario.fields import choose, describe_faults
from v2x_nodes.scenario.traffic import Event, TrafficSettings


def serve_node(wanted: str, ros: RosOptions, launched: bool) -> int:
    name = choose("node", wanted, NODES)
    ros.prepare()
    from v2x_nodes.ros.executable import Executable

    return Executable(name, ros, launched).serve()


def inject_behaviour(ros: RosOptions, **given: str | float | None) -> None:
    try:
        event = Event.model_validate({"at_s": 0, **given})
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    ros.prepare()
    from v2x_nodes.ros import client

    print(client.inject(ros, event))


def control_run(wanted: str, pace: float | None, ros: RosOptions) -> None:
    action = choose("action", wanted, ("pause", "resume", "step", "pace"))
    if (action == "pace") != (pace is not None):
        raise BadInput("pace takes a number, as in `v2x control pace 2`, and the others take none")
    check_pace(pace or 0)
    ros.prepare()
    from v2x_nodes.ros import client

    if pace is not None:
        print(client.set_pace(ros, pace))
    elif action == "step":
        print(client.step(ros))
    else:
        print(client.pause(ros, action == "pause"))


def run_bridge(ego: str, ros: RosOptions, frames: tuple[float, ...], error_m: float) -> None:
    try:
        TrafficSettings(egos=(ego,))
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    if not all(map(math.isfinite, (*frames, error_m))):
        raise BadInput("the offset and the lengths must be finite numbers")
    ros.prepare()
    if not importlib.util.find_spec("autoware_perception_msgs"):
        raise BadInput("this needs autoware_perception_msgs; source your Autoware workspace")
    from v2x_nodes.ros.autoware import Frames, serve

    serve(ego, ros, Frames(*frames), error_m)


def play_run(run: Path, ros: RosOptions, pace: float, wait: bool) -> None:
    from v2x_nodes.results.playback import Playback

    check_pace(pace)
    playback = Playback(run)
    ros.prepare()
    from v2x_nodes.ros.player import play

    print(f"Played {play(playback, ros, pace, wait):g} s of simulated time.")
