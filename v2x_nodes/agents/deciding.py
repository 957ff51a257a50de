"""How an allocator or a scheduler is asked for its decisions, wherever it runs."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.agents.dqn.q_allocator import QAllocator, one_blas_thread
from v2x_nodes.agents.factory import Policy
from v2x_nodes.agents.scheduler import Requests, Scheduler
from v2x_nodes.radio.contract import Answer, Observations

Decision = Observations | Requests  # What a policy is asked


@dataclass
class Contract:
    """What the channel must know of the allocator."""

    by_grants: int = False  # True for a Scheduler
    track_range_m: float = 0.0

    @classmethod
    def of(cls, policy: Policy) -> "Contract":
        return cls(True, policy.track_range_m) if isinstance(policy, Scheduler) else cls()


def decider(policy: Policy) -> Callable[[Any], Answer]:
    """The channel asks each policy only what its contract says."""
    return policy.allocate if isinstance(policy, Allocator) else policy.select


def deciding(policy: Policy) -> contextlib.AbstractContextManager[object]:
    """Return what a policy's decisions run in."""
    return one_blas_thread() if isinstance(policy, QAllocator) else contextlib.nullcontext()
