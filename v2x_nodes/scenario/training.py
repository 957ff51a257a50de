"""The settings of `v2x train`."""

from typing import Annotated

from pydantic import Field

from v2x_nodes.scenario.fields import (
    Instant,
    PerClass,
    Real,
    Seconds,
    Section,
    Share,
    Whole,
    one_of,
)

Weight = Annotated[Real, Field(ge=0, le=1000)]
Count = Annotated[Whole, Field(ge=1, le=1_000_000)]
Batch = Annotated[Whole, Field(ge=1, le=65_536)]
Capacity = Annotated[Whole, Field(ge=1, le=10_000_000)]
Rate = Annotated[Real, Field(ge=1e-7, le=1)]
Unit = Annotated[Real, Field(ge=1e-6, le=1e6)]


class Learning(Section):
    """How a Q-network learns. The defaults are those of `dqn`."""

    round_slots: Count = 100
    round_updates: Count = 50
    target_every: Count = 100
    batch: Batch = 256
    replay: Capacity = 400_000
    learning_rate: Rate = 0.002
    last_learning_rate: Rate = 0.00005
    discount: Share = 1
    n_step: Whole = Field(3, ge=1, le=100)


class DqnLearning(Learning):
    """A missed payload costs 1, and the rest is priced against that."""

    per_mj: Weight = 0.015
    per_v2i_mbps: Weight = 0.002
    per_safety_ms: Weight = 0.01
    per_safety_loss: Annotated[tuple[Weight, ...], PerClass] = (4, 3, 3, 2, 2)


class PaperLearning(Learning):
    """Table 2 and Algorithm 1 of the paper, but for the departures in docs/dqn-paper.md."""

    round_slots: Count = 1
    round_updates: Count = 1
    target_every: Count = 1
    batch: Batch = 256
    replay: Capacity = 100_000
    learning_rate: Rate = 0.001
    last_learning_rate: Rate = 0.00005
    discount: Share = 0.5
    n_step: Whole = Field(1, ge=1, le=100)
    credit: Annotated[str, one_of("credit", ["shared", "per_link"])] = "per_link"
    latency_unit_ms: Unit = 100


class TrainingSettings(Section):
    episodes: Count = 100
    episode_s: Annotated[Seconds, Field(ge=0.2, le=60)] = 2
    warm_up_s: Annotated[Instant, Field(le=600)] = 60
    vehicles: tuple[Annotated[Whole, Field(ge=2, le=1000)], ...] = ()
    explore_last: Share = 0.02
    validate_every: Count = 10
    validation_episodes: Whole = Field(4, ge=1, le=1000)
    dqn: DqnLearning = DqnLearning()
    paper: PaperLearning = PaperLearning()
