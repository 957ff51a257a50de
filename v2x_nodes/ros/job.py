"""What a run's nodes are told."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.settings import Scenario

SLOWEST_PACE = 0.05
START_UP_S = 300.0  # Enough to compile every kernel and to make a thousand nodes


@dataclass
class Job:
    """A run, as its nodes see it.

    Attributes:
        folder: Where the results go.
        directory: The run's working directory, from which a user's own classes are imported.
        trace: The fields of a `Trace`, whose module a node need not load.
        pace: The top speed as a multiple of real time, or 0 for no limit.
        timeout_s: How long a node may stay silent.
    """

    scenario: Scenario
    folder: Path
    directory: Path
    record: bool
    trace: dict[str, Any] | None
    gui: bool
    pace: float
    paused: bool
    timeout_s: float

    @property
    def external(self) -> set[str]:
        """The nodes in whose place the user runs a policy of their own, with the default QoS."""
        policies = {"allocator": self.scenario.allocator, "tbs_agent": self.scenario.tbs}
        return {node for node, policy in policies.items() if policy == "external"}

    @property
    def start_up_s(self) -> float:
        """How long a node may take to appear."""
        return max(START_UP_S, self.timeout_s)

    def to_json(self) -> str:
        values = vars(self) | {"scenario": self.scenario.model_dump(mode="json")}
        return json.dumps(values, default=str)

    @classmethod
    def from_json(cls, text: str) -> "Job":
        values = json.loads(text)
        values["scenario"] = Scenario.model_validate(values["scenario"])
        values["folder"] = Path(values["folder"])
        values["directory"] = Path(values["directory"])
        return cls(**values)


def check_pace(pace: object) -> None:
    if isinstance(pace, bool) or not isinstance(pace, int | float):
        raise BadInput(f"pace: {pace!r:.50} is not a number")
    if pace and not SLOWEST_PACE <= pace < math.inf:
        raise BadInput(f"pace: {pace} is out of range; give 0, or {SLOWEST_PACE} or more")
