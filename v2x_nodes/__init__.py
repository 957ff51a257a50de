"""ROS 2 and SUMO co-simulation of cellular V2X. docs/architecture.md maps the packages."""
