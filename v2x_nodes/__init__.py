"""ROS 2 and SUMO co-simulation of cellular V2X. docs/architecture.md maps the packages."""

from v2x_nodes.core.caches import replace_read_only_folders
from v2x_nodes.core.sumo_packages import prefer_pinned_sumo

# Both must come before the libraries that they concern are imported.
replace_read_only_folders()
prefer_pinned_sumo()
