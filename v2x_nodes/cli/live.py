"""The commands that talk to a live run: `v2x inject`, `v2x control` and `v2x autoware`."""

import importlib.util
import math

from pydantic import ValidationError

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.job import check_pace, prepare_ros
from v2x_nodes.scenario.fields import choose, describe_faults
from v2x_nodes.scenario.traffic import Event, TrafficSettings


def inject_behaviour(namespace: str, open_network: bool, **given: str | float | None) -> None:
    try:
        event = Event.model_validate({"at_s": 0, **given})
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    prepare_ros(namespace, open_network)
    from v2x_nodes.ros import client

    print(client.inject(namespace, event))


def control_run(wanted: str, pace: float | None, namespace: str, open_network: bool) -> None:
    action = choose("action", wanted, ("pause", "resume", "step", "pace"))
    if (action == "pace") != (pace is not None):
        raise BadInput("pace takes a number, as in `v2x control pace 2`, and the others take none")
    check_pace(pace or 0)
    prepare_ros(namespace, open_network)
    from v2x_nodes.ros import client

    if pace is not None:
        print(client.set_pace(namespace, pace))
    elif action == "step":
        print(client.step(namespace))
    else:
        print(client.pause(namespace, action == "pause"))


def run_bridge(
    ego: str,
    namespace: str,
    open_network: bool,
    frames: tuple[float, ...],
    error_m: float,
    ros_arguments: list[str],
) -> None:
    try:
        TrafficSettings(egos=(ego,))
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    if not all(map(math.isfinite, (*frames, error_m))):
        raise BadInput("the offset and the lengths must be finite numbers")
    prepare_ros(namespace, open_network)
    if not importlib.util.find_spec("autoware_perception_msgs"):
        raise BadInput("this needs autoware_perception_msgs; source your Autoware workspace")
    from v2x_nodes.ros.autoware import Frames, serve

    serve(ego, namespace, Frames(*frames), error_m, ros_arguments)
