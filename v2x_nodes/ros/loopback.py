"""Keep ROS 2 on this machine. The discovery range alone still leaves Fast DDS on all interfaces."""

import os
import sys
from pathlib import Path

from v2x_nodes.core.errors import BadInput

PROFILE = str(Path(__file__).resolve().with_name("loopback.xml"))

# The user is told when these are overridden, since their own nodes may rely on them for discovery.
_USERS_SETTINGS = {
    "FASTRTPS_DEFAULT_PROFILES_FILE": PROFILE,
    "FASTDDS_DEFAULT_PROFILES_FILE": PROFILE,  # Its name from Fast DDS 3 on
    "FASTDDS_ENVIRONMENT_FILE": "",
    "ROS_DISCOVERY_SERVER": "",
    "ROS_STATIC_PEERS": "",
}
LOOPBACK_ENVIRONMENT = _USERS_SETTINGS | {
    # With LOCALHOST, rmw_fastrtps adds a transport on all interfaces to those of the profile.
    "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
    "ROS_LOCALHOST_ONLY": "",
    "RMW_FASTRTPS_USE_QOS_FROM_XML": "",
    "SKIP_DEFAULT_XML_FILE": "1",  # DEFAULT_FASTRTPS_PROFILES.xml in the working directory
}


def keep_on_loopback() -> None:
    """Bind the nodes of this process and its children to 127.0.0.1. Call it before rclpy.init."""
    from rclpy.utilities import get_rmw_implementation_identifier

    middleware = get_rmw_implementation_identifier()
    if not middleware.startswith("rmw_fastrtps"):
        raise BadInput(
            f"only Fast DDS can be kept on this machine, and ROS 2 is using {middleware}. Set "
            "RMW_IMPLEMENTATION=rmw_fastrtps_cpp, or use your own set-up with --open-network, "
            "which in a launch is open_network:=true."
        )
    ignored = [
        name for name, ours in _USERS_SETTINGS.items() if os.environ.get(name, "") not in ("", ours)
    ]
    if ignored:
        print(
            f"v2x: ROS 2 stays on this machine, and ignores {' and '.join(ignored)} "
            "unless you give --open-network",
            file=sys.stderr,
        )
    os.environ.update(LOOPBACK_ENVIRONMENT)
