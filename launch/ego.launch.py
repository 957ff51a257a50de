"""Run the example stack against the red-light runner. With equipped:=0 it has no radio."""

from launch.actions import ExecuteProcess, OpaqueFunction
from launch.substitutions import LaunchConfiguration

from v2x_nodes.ros.launching import describe, flags, program


def start_stack(context):
    command = [program("v2x_example_stack"), *flags(context, "open_network")]
    command += ["--ros-args", "-r", ["__ns:=/", LaunchConfiguration("namespace")]]
    return [ExecuteProcess(cmd=command, output="screen")]


def generate_launch_description():
    stack = OpaqueFunction(function=start_stack)
    return describe("ego_crossing", [stack], vehicles="10", duration="9", rviz="false")
