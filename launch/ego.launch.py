"""Run the example stack against the red-light runner. With equipped:=0 it has no radio."""

from v2x_nodes.ros.launching import describe


def generate_launch_description():
    return describe("ego_crossing", stacks=["v2x_example_stack"], rviz="false")
