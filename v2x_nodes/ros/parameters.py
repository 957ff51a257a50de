"""A scenario's settings as ROS parameters, and back."""

import json
import signal
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node
from rclpy.parameter import Parameter

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import NODES
from v2x_nodes.ros.job import check_pace
from v2x_nodes.ros.options import ROS_ARGS, RosOptions
from v2x_nodes.ros.parameter_files import notes_on_files
from v2x_nodes.scenario.loading import with_parameters
from v2x_nodes.scenario.reference import descriptions
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.yaml_text import reads_as_itself

Values = dict[str, Any]

LIVE = {
    "pace": "The top speed as a multiple of real time, or 0 for no limit.",
    "paused": "If true, the run waits before its next step.",
}
_ROS_OWN = ("use_sim_time", "start_type_description_service", "qos_overrides")


class Given(NamedTuple):
    """The parameters in a command's --ros-args.

    Attributes:
        settings: Those of the scenario, as `KEY=VALUE`.
        live: Those of `LIVE`.
        notes: What the user should know about the others.
    """

    settings: list[str]
    live: Values
    notes: list[str]

    @classmethod
    def of(cls, values: Mapping[str, Any], notes: list[str]) -> "Given":
        live = {name: value for name, value in values.items() if name in LIVE}
        check_live(live)
        settings = [
            f"{name}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in values.items()
            if name not in LIVE
        ]
        return cls(settings, live, notes)


def check_live(values: Mapping[str, Any]) -> None:
    check_pace(values.get("pace", 0))
    if not isinstance(values.get("paused", False), bool):
        raise BadInput(f"paused: {values['paused']!r:.50} is neither true nor false")


def declare_settings(node: Node, scenario: Scenario) -> None:
    """Make each setting a read-only parameter, with its description."""
    described = descriptions()
    parameters = [
        (name, value, ParameterDescriptor(description=described[name], read_only=True))
        for name, value in as_parameters(scenario).items()
    ]
    node.declare_parameters("", parameters, ignore_override=True)


def declare_live(node: Node, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        # With a static type, `ros2 param set ... pace 2` would fail for want of a decimal point.
        descriptor = ParameterDescriptor(description=LIVE[name], dynamic_typing=name == "pace")
        node.declare_parameter(name, value, descriptor, ignore_override=True)


def as_parameters(scenario: Scenario) -> Values:
    """What ROS has no type for, such as null or a list of events, is text as `--set` takes it."""
    settings = scenario.model_dump(mode="json")
    values = {}
    for name in descriptions():
        value: Any = settings
        for key in name.split("."):
            value = value[key]
        if value == {}:  # The same to us, and `ros2 param load` fails on the text of a mapping.
            value = None
        values[name] = value if _fits_ros(value) else json.dumps(value)
    return values


def _fits_ros(value: Any) -> bool:
    if isinstance(value, list):
        return {type(one) for one in value} in ({bool}, {int}, {float}, {str})
    if isinstance(value, str):
        return reads_as_itself(value)
    return isinstance(value, int | float)


def overrides_of(node: Node) -> Values:
    """Return the parameters that a node was given, but for those of ROS itself."""
    given = node.handle.get_parameters(Parameter)
    return {
        name: [] if parameter.value is None else parameter.value  # rcl reads [] as no value.
        for name, parameter in given.items()
        if name.partition(".")[0] not in _ROS_OWN
    }


def require_same_settings(node: Node, scenario: Scenario) -> Values:
    """Refuse a node's own parameters if they differ from its run's. Return the live ones."""
    given = Given.of(overrides_of(node), [])
    theirs = as_parameters(scenario)
    ours = as_parameters(with_parameters(scenario, given.settings))
    del ours["training.vehicles"]  # Giving traffic.vehicles resets it, and no run reads it.
    for name, value in ours.items():
        if value != theirs[name]:
            raise BadInput(
                f"{name}: this node was given {value}, and its run has {theirs[name]}. "
                "All nodes share the run's settings, so give it to the launch or to `v2x run`."
            )
    return given.live


def given_to_run(ros: RosOptions, is_included: bool) -> Given:
    """Return what `ros.arguments` give to any of the run's nodes.

    Args:
        is_included: Whether a user's launch file includes ours. Its wildcards may then hold
            parameters for other nodes.
    """
    # Only a node can ask rcl for its parameters, and this process must not start DDS and then fork.
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(1, get_context("fork"), signal.signal, ignore_ctrl_c) as child:
        return child.submit(_read_by_nodes, ros, is_included).result()


def _read_by_nodes(ros: RosOptions, is_included: bool) -> Given:
    ros.init()
    try:
        shared = _probe(ros, "any_other_node", cli_args=[ROS_ARGS, "-r", "__ns:=/any_other"])
        own = _merged({name: _probe(ros, name) for name in NODES}, shared)
    finally:
        rclpy.shutdown()
    notes = notes_on_files(ros)
    ours = {*Scenario.model_fields, *LIVE}
    foreign = [name for name in shared if is_included and name.partition(".")[0] not in ours]
    if foreign:
        notes.append(f"these parameters are left to your other nodes: {', '.join(foreign)}")
    values = {name: value for name, value in shared.items() if name not in foreign}
    return Given.of(values | own, notes)


def _merged(by_node: Mapping[str, Values], shared: Values) -> Values:
    """Return what is given to some nodes by name. It holds for the run, so they must agree."""
    merged: Values = {}
    origin: dict[str, str] = {}
    for node, values in by_node.items():
        for name, value in values.items():
            if shared.get(name) == value:
                continue
            if merged.setdefault(name, value) != value:
                raise BadInput(
                    f"parameter: {name}: the node '{origin[name]}' is given {merged[name]} and "
                    f"'{node}' {value}, but all nodes share the run's settings"
                )
            origin[name] = node
    return merged


def _probe(ros: RosOptions, name: str, **options: Any) -> Values:
    node = ros.create_node(name, enable_rosout=False, start_parameter_services=False, **options)
    try:
        return overrides_of(node)
    finally:
        node.destroy_node()
