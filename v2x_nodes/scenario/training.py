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
    """The number of slots played between rounds of updates."""
    round_updates: Count = 50
    """The number of gradient updates in a round."""
    target_every: Count = 100
    """The number of updates between copies of the weights to the target network."""
    batch: Batch = 256
    """The number of transitions sampled for each update."""
    replay: Capacity = 400_000
    """The capacity of the replay memory, in transitions."""
    learning_rate: Rate = 0.002
    """The learning rate at the start of training."""
    last_learning_rate: Rate = 0.00005
    """The learning rate at the end of training, which is approached linearly."""
    discount: Share = 1
    """The discount factor on future rewards, per slot."""
    n_step: Whole = Field(3, ge=1, le=100)
    """The number of slots of reward in each target, before it bootstraps."""


class DqnLearning(Learning):
    """How `dqn` learns. Its reward is a sum of costs, in which a missed payload costs 1."""

    per_mj: Weight = 0.015
    """The reward's cost per mJ of transmit energy. For scale, a missed payload costs 1."""
    per_v2i_mbps: Weight = 0.002
    """The reward's cost per Mbit/s that a transmission takes from a V2I uplink for one slot."""
    per_safety_ms: Weight = 0.01
    """The reward's cost per ms for which a safety message is pending."""
    per_safety_loss: Annotated[tuple[Weight, ...], PerClass] = (4, 3, 3, 2, 2)
    """The reward's cost of a safety message that misses all its addressees, by risk class. Missing
    some costs in proportion.
    """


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
    """With `per_link`, a link is rewarded for its own terms of the paper's equation 9. With
    `shared`, every link gets the sums over all links, as printed. See docs/dqn-paper.md#departures.
    """
    latency_unit_ms: Unit = 100
    """The unit of the latency term in the paper's reward, in ms. A larger unit gives latency less
    weight.
    """


class TrainingSettings(Section):
    """These configure `v2x train`.

    `training.dqn` applies to `dqn`, and `training.paper` to `dqn_paper` and `dqn_conventional`. See
    docs/agents.md#training.
    """

    episodes: Count = 100
    """The number of training episodes."""
    episode_s: Annotated[Seconds, Field(ge=0.2, le=60)] = 2
    """The simulated time of a training or validation episode, in seconds."""
    warm_up_s: Annotated[Instant, Field(le=600)] = 60
    """Before each episode, the traffic moves without the radio for a random time of up to this many
    seconds.
    """
    vehicles: tuple[Annotated[Whole, Field(ge=2, le=1000)], ...] = ()
    """The vehicle counts that episodes use in turn. If the list is empty, they use
    `traffic.vehicles`. Built-in scenarios give a list, and setting `traffic.vehicles` or
    `traffic.source` empties it.
    """
    explore_last: Share = 0.02
    """The final probability of a random action. The probability falls from 1 to this within the
    first 30% of the episodes.
    """
    validate_every: Count = 10
    """The number of training episodes between validations. The checkpoint keeps the weights that
    validate best.
    """
    validation_episodes: Whole = Field(4, ge=1, le=1000)
    """The number of episodes in each validation."""
    dqn: DqnLearning = DqnLearning()
    paper: PaperLearning = PaperLearning()
