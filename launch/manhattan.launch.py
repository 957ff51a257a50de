"""Run the manhattan scenario over ROS 2, with SUMO-GUI and RViz.

`v2x run --ros` starts the nodes from the table in v2x_nodes/ros/graph.py and watches over them.
"""

import os
from pathlib import Path

from ament_index_python.packages import get_package_prefix
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

ARGUMENTS = {
    "gui": ("true", "Open SUMO-GUI."),
    "rviz": ("true", "Open RViz."),
    "vehicles": ("60", "The number of vehicles."),
    "seed": ("1", "The seed of every random draw."),
    "duration": ("600", "The simulated time, in seconds."),
    "pace": ("1", "The top speed as a multiple of real time, or 0 for none."),
    "namespace": ("", "A ROS namespace, for several runs in one domain."),
    "out": ("", "A new folder for the results. The default is under runs/."),
}


def generate_launch_description():
    # RViz must look for the nodes where they announce themselves.
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in ARGUMENTS.items()
    ]
    rviz = Node(
        package="rviz2",
        executable="rviz2",
        namespace=LaunchConfiguration("namespace"),
        arguments=["-d", str(Path(__file__).with_name("v2x.rviz"))],
        condition=IfCondition(LaunchConfiguration("rviz")),
    )
    return LaunchDescription([*arguments, rviz, OpaqueFunction(function=start_graph)])


def start_graph(context):
    given = context.launch_configurations
    command = [
        str(Path(get_package_prefix("v2x_nodes"), "bin", "v2x")),
        "run",
        "manhattan",
        "--ros",
    ]
    command += ["--set", f"traffic.vehicles={given['vehicles']}"]
    for name in ("seed", "duration", "pace", "namespace", "out"):
        command += [f"--{name}", given[name]] if given[name] else []
    if IfCondition(LaunchConfiguration("gui")).evaluate(context):
        command.append("--gui")
    # After Ctrl-C, the run needs some seconds to write its report.
    return [
        ExecuteProcess(cmd=command, name="v2x", output="screen", sigterm_timeout="30", on_exit=end)
    ]


def end(event, context):
    if context.is_shutdown:
        return None
    if event.returncode:
        raise RuntimeError(f"the run ended with status {event.returncode}")
    return Shutdown(reason="the run has finished")
