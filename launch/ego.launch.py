"""Run the example stack against the red-light runner. With equipped:=0 it has no radio."""

from launch.actions import ExecuteProcess
from launch.substitutions import LaunchConfiguration

from v2x_nodes.ros.launching import describe, program


def generate_launch_description():
    namespace = ["--ros-args", "-r", ["__ns:=/", LaunchConfiguration("namespace")]]
    stack = ExecuteProcess(cmd=[program("v2x_example_stack"), *namespace], output="screen")
    return describe("ego_crossing", [stack], vehicles="10", duration="9", rviz="false")
