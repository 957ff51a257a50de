"""Run the scenario manhattan_nr over ROS 2, with SUMO-GUI and RViz."""

from v2x_nodes.ros.launching import describe


def generate_launch_description():
    return describe("manhattan_nr", {"duration_s": 600, "traffic.vehicles": 60})
