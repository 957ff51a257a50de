"""The options of `v2x run` that concern the ROS 2 graph."""

import math
import sys
from dataclasses import dataclass, field
from typing import Any

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import VIEWER
from v2x_nodes.ros.options import ROS_ARGS, RosOptions

TIMEOUT_S = 10.0


@dataclass
class GraphOptions:
    """How a run over ROS 2 is carried out.

    Attributes:
        timeout: How many seconds a node may stay silent, if the user said so.
        without: The nodes that the user starts.
        launched: Whether our launch file started this command, and starts the other nodes.
        settings: The settings among the ROS parameters, as `KEY=VALUE`.
        live: The other parameters, which a live run can change.
    """

    ros: RosOptions
    timeout: float | None
    without: list[str]
    launched: bool
    settings: list[str] = field(default_factory=list)
    live: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.timeout is not None and not self.timeout >= 1:
            raise BadInput(f"--timeout: {self.timeout} is out of range; give 1 or more")

    @property
    def timeout_s(self) -> float:
        """A node that the user starts may stop in a debugger."""
        return self.timeout or (math.inf if set(self.without) - {VIEWER} else TIMEOUT_S)

    def refuse_any(self) -> None:
        """Call it for a run without --ros."""
        given = {
            "--namespace": self.ros.namespace,
            "--open-network": self.ros.open_network,
            "--without": self.without,
            ROS_ARGS: self.ros.arguments,
        }
        for option in filter(given.get, given):
            raise BadInput(f"{option} needs --ros")

    def read_parameters(self, is_included: bool) -> None:
        """Fill `settings` and `live` from --ros-args."""
        if not self.ros.arguments:
            return
        self.ros.prepare()
        from v2x_nodes.ros.parameters import given_to_run

        self.settings, self.live, notes = given_to_run(self.ros, is_included)
        for note in notes:
            print(f"v2x: note: {note}", file=sys.stderr)
