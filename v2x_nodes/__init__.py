"""ROS 2 and SUMO co-simulation of cellular V2X. docs/python.md shows how to use these names.

Each is imported when it is first used, so importing this package loads and changes nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from v2x_nodes.agents.allocator import Allocator as Allocator
    from v2x_nodes.agents.block_size import BlockSizePolicy as BlockSizePolicy
    from v2x_nodes.agents.scheduler import Scheduler as Scheduler
    from v2x_nodes.core.errors import BadInput as BadInput
    from v2x_nodes.core.errors import RunFailed as RunFailed
    from v2x_nodes.radio.contract import Allocations as Allocations
    from v2x_nodes.radio.contract import Grants as Grants
    from v2x_nodes.results.running import run as run
    from v2x_nodes.scenario.loading import load as load
    from v2x_nodes.sim.result import Result as Result
    from v2x_nodes.sim.simulation import Simulation as Simulation
    from v2x_nodes.sim.trace import Trace as Trace
    from v2x_nodes.vehicles.warner import Warner as Warner

_HOMES = {
    "load": "scenario.loading",
    "run": "results.running",
    "Simulation": "sim.simulation",
    "Result": "sim.result",
    "Trace": "sim.trace",
    "Allocator": "agents.allocator",
    "Allocations": "radio.contract",
    "Scheduler": "agents.scheduler",
    "Grants": "radio.contract",
    "BlockSizePolicy": "agents.block_size",
    "Warner": "vehicles.warner",
    "BadInput": "core.errors",
    "RunFailed": "core.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'v2x_nodes' has no attribute '{name}'")
    return getattr(importlib.import_module(f"v2x_nodes.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
