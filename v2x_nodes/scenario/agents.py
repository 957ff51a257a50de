"""The names and the settings of allocators and block-size policies."""

import re
from typing import Annotated

from pydantic import Field

from v2x_nodes.scenario.fields import PerClass, Real, Seconds, Section, Whole, among

LEARNERS = ("dqn", "dqn_paper", "dqn_conventional")
ALLOCATORS = ("random", "greedy", "frugal", "floor", "sps", *LEARNERS, "external")
BANDITS = ("bandit", "bandit_paper")
BLOCK_SIZE_POLICIES = ("fixed", "table", *BANDITS, "external")
CHECKPOINT_SUFFIX = ".safetensors"

Target = Annotated[Real, Field(ge=0.01, le=0.9999)]


def names_a_class(policy: object) -> bool:
    """Say whether a policy has the form package.module:Class."""
    return isinstance(policy, str) and bool(re.fullmatch(r"\w+(\.\w+)*:\w+", policy))


class SpsSettings(Section):
    window_ms: Whole = Field(100, ge=5, le=100)
    rsrp_dbm: Annotated[Whole, among(*range(-128, 1, 2))] = -128
    priority_step_db: Annotated[Whole, among(*range(0, 21, 2))] = 2
    share: Annotated[Real, among(0.2, 0.35, 0.5)] = 0.2
    keep: Annotated[Real, among(0, 0.2, 0.4, 0.6, 0.8)] = 0
    reevaluation: bool = True
    preemption: bool = True
    congestion_control: bool = True


class FixedSettings(Section):
    size_index: Annotated[Whole, Field(ge=1, le=4)] | None = None


class BanditSettings(Section):
    targets: Annotated[tuple[Target, ...], PerClass] = (0.98, 0.97, 0.96, 0.95, 0.9)
    cost_cap: Real = Field(4, ge=1, le=1000)
    memory_s: Seconds = 20
    load: str | None = None
