"""Run the scenario manhattan over ROS 2, with SUMO-GUI and RViz."""

from v2x_nodes.ros.launching import describe


def generate_launch_description():
    return describe("manhattan", {"duration_s": 600})
