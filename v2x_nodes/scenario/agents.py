"""The names and the settings of allocators and block-size policies."""

import re
from typing import Annotated

from pydantic import Field

from v2x_nodes.scenario.fields import PerClass, Real, Seconds, Section, Whole, among

LEARNERS = ("dqn", "dqn_paper", "dqn_conventional")
ALLOCATORS = ("random", "greedy", "frugal", "floor", "sps", "edca", *LEARNERS, "external")
BANDITS = ("bandit", "bandit_paper")
BLOCK_SIZE_POLICIES = ("fixed", "table", *BANDITS, "external")
CHECKPOINT_SUFFIX = ".safetensors"

Target = Annotated[Real, Field(ge=0.01, le=0.9999)]


def names_a_class(policy: object) -> bool:
    """Say whether a policy has the form package.module:Class."""
    return isinstance(policy, str) and bool(re.fullmatch(r"\w+(\.\w+)*:\w+", policy))


class SpsSettings(Section):
    """These configure the sidelink's MAC.

    A scheduler is an allocator that picks grants, such as `sps`. See docs/sidelink.md.
    """

    window_ms: Whole = Field(100, ge=5, le=100)
    """T2, the end of every scheduler's selection window, from 5 to 100 ms. A message's deadline may
    cut the window short. LTE needs at least 20.
    """
    rsrp_dbm: Annotated[Whole, among(*range(-128, 1, 2))] = -128
    """The initial RSRP threshold between equal priorities, in dBm, above which every scheduler
    excludes a reserved resource. It is an even number from −128 to 0.
    """
    priority_step_db: Annotated[Whole, among(*range(0, 21, 2))] = 2
    """How far every scheduler's RSRP threshold rises, in dB, for each priority level by which the
    other vehicle's message is less urgent. It is an even number from 0 to 20.
    """
    share: Annotated[Real, among(0.2, 0.35, 0.5)] = 0.2
    """X, the share of candidate resources that must remain after exclusion, for every scheduler:
    0.2, or on NR also 0.35 or 0.5. The RSRP threshold rises by 3 dB until they do.
    """
    aligned: bool = False
    """If true, every scheduler's candidates begin only at multiples of their width, so that two of
    one width never overlap in part. The standard lets them begin at any sub-channel.
    """
    keep: Annotated[Real, among(0, 0.2, 0.4, 0.6, 0.8)] = 0
    """The probability of keeping a grant when its reselection counter runs out: 0, 0.2, 0.4, 0.6 or
    0.8. This sets the default length of a scheduler's grants.
    """
    reevaluation: bool = True
    """If true, every scheduler's resources are checked again before they are first announced, and
    reselected if they are now excluded. It applies only on NR.
    """
    preemption: bool = True
    """If true, every scheduler gives up a reserved resource that a more urgent message claims. It
    applies only on NR.
    """
    congestion_control: bool = True
    """If true, the channel occupancy ratio (CR) limits of ETSI TS 103 574 bind every allocator."""


class FixedSettings(Section):
    """This configures the block-size policy `fixed`. See docs/agents.md#block-size-policies."""

    size_index: Annotated[Whole, Field(ge=1, le=4)] | None = None
    """The block size that `tbs: fixed` always picks, counting from 1 for the smallest. With `null`,
    it picks the largest.
    """


class BanditSettings(Section):
    """These configure the block-size policy `bandit`. See docs/agents.md#block-size-policies."""

    targets: Annotated[tuple[Target, ...], PerClass] = (0.98, 0.97, 0.96, 0.95, 0.9)
    """The share of its addressees that a safety message should reach, by risk class. The bandit
    picks the largest block that meets the target.
    """
    cost_cap: Real = Field(4, ge=1, le=1000)
    """The highest mean cost of a message at which the bandit still picks a block size, in
    sub-channels times slots, including retransmissions.
    """
    memory_s: Seconds = 20
    """The time in which the bandit's evidence decays to 1/e just after the channel changes, in
    seconds. It grows while the channel is steady.
    """
    load: str | None = None
    """The path of an earlier run's `bandit.jsonl`, from which `bandit` or `bandit_paper` goes on
    learning. With `null`, every vehicle starts afresh.
    """
