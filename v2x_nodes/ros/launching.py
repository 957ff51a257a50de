"""What the launch files share. `v2x run --ros` starts the nodes, from the table in graph.py."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_prefix, get_package_share_directory
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

from v2x_nodes.ros.loopback import LOOPBACK_ENVIRONMENT

ARGUMENTS = {
    "gui": ("true", "Open SUMO-GUI."),
    "rviz": ("true", "Open RViz."),
    "record": ("false", "Write recording.mcap."),
    "vehicles": ("60", "The number of vehicles."),
    "equipped": ("1", "The share of the vehicles that have a radio."),
    "seed": ("1", "The seed of every random draw."),
    "duration": ("600", "The simulated time, in seconds."),
    "pace": ("1", "The top speed as a multiple of real time, or 0 for no limit."),
    "namespace": ("", "A ROS namespace, for several runs in one domain."),
    "open_network": ("false", "Let other machines see and control the run, using your ROS set-up."),
    "out": ("", "A new folder for the results. The default is under runs/."),
}


def program(name: str) -> str:
    return str(Path(get_package_prefix("v2x_nodes"), "bin", name))


def flags(context: Any, *names: str) -> list[str]:
    """Return the command-line option for each of these launch arguments that is true."""
    return [f"--{name.replace('_', '-')}" for name in names if _is_true(context, name)]


def describe(scenario: str, actions: Sequence[Any] = (), **defaults: str) -> LaunchDescription:
    """Launch a scenario with any further `actions`. `defaults` replace those of `ARGUMENTS`."""
    arguments = [
        DeclareLaunchArgument(name, default_value=defaults.get(name, default), description=text)
        for name, (default, text) in ARGUMENTS.items()
    ]
    run = OpaqueFunction(function=_start, args=[scenario])
    return LaunchDescription([*arguments, OpaqueFunction(function=_start_rviz), *actions, run])


def _is_true(context: Any, name: str) -> bool:
    return IfCondition(LaunchConfiguration(name)).evaluate(context)


def _start_rviz(context: Any) -> list[Any]:
    rviz = Node(
        package="rviz2",
        executable="rviz2",
        namespace=LaunchConfiguration("namespace"),
        arguments=["-d", str(Path(get_package_share_directory("v2x_nodes"), "launch", "v2x.rviz"))],
        additional_env=None if _is_true(context, "open_network") else LOOPBACK_ENVIRONMENT,
        condition=IfCondition(LaunchConfiguration("rviz")),
    )
    return [rviz]


def _start(context: Any, scenario: str) -> list[Any]:
    given = context.launch_configurations
    command = [program("v2x"), "run", scenario, "--ros"]
    command += ["--set", f"traffic.vehicles={given['vehicles']}"]
    command += ["--set", f"safety.equipped={given['equipped']}"]
    for name in ("seed", "duration", "pace", "namespace", "out"):
        if given[name]:
            command += [f"--{name}", given[name]]
    command += flags(context, "gui", "record", "open_network")
    # After Ctrl-C, the run needs some seconds to write its report.
    return [
        ExecuteProcess(cmd=command, name="v2x", output="screen", sigterm_timeout="30", on_exit=_end)
    ]


def _end(event: Any, context: Any) -> Any:
    if context.is_shutdown:
        return None
    if event.returncode:
        raise RuntimeError(f"the run ended with status {event.returncode}")
    return Shutdown(reason="the run has finished")
