"""What a run's node processes are told, and what ROS needs before they start."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.loopback import keep_on_loopback
from v2x_nodes.scenario.settings import Scenario

if TYPE_CHECKING:  # `v2x inject` imports this module, and needs no kernels.
    from v2x_nodes.results.recorder import Outputs

SLOWEST_PACE = 0.05


@dataclass
class Job:
    scenario: Scenario
    folder: Path
    outputs: "Outputs"
    namespace: str = ""
    gui: bool = False
    pace: float | None = None
    timeout_s: float = 10

    @property
    def external(self) -> set[str]:
        """The nodes that the user runs."""
        policies = {"allocator": self.scenario.allocator, "tbs_agent": self.scenario.tbs}
        return {node for node, policy in policies.items() if policy == "external"}


def check_pace(pace: float) -> None:
    if pace and not SLOWEST_PACE <= pace < math.inf:
        raise BadInput(f"pace: {pace} is out of range; give 0, or {SLOWEST_PACE} or more")


def prepare_ros(namespace: str, open_network: bool = False) -> None:
    """Refuse what cannot work, and keep ROS on this machine unless `open_network`."""
    if (
        not re.fullmatch(r"(/?[A-Za-z]\w*(/[A-Za-z]\w*)*)?/?", namespace, re.ASCII)
        or len(namespace) > 100
    ):
        raise BadInput(f"--namespace: '{namespace}' is not a ROS name; use letters, digits and _")
    try:
        import rclpy  # noqa: F401
        from v2x_msgs.msg import Traffic  # noqa: F401
    except ImportError as error:
        raise BadInput(
            f"this needs ROS 2 and v2x_msgs ({error}). Run `make setup` and activate .venv, "
            "or source your workspace."
        ) from None
    if not open_network:
        keep_on_loopback()
