"""The scenario, which is the root of all settings. Each defaults to its value in `manhattan`."""

from typing import Annotated, Any

from pydantic import Field, JsonValue, field_validator, model_validator

from v2x_nodes.scenario.agents import (
    ALLOCATORS,
    BANDITS,
    BLOCK_SIZE_POLICIES,
    CHECKPOINT_SUFFIX,
    BanditSettings,
    FixedSettings,
    SpsSettings,
    names_a_class,
)
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.dsrc import DsrcSettings
from v2x_nodes.scenario.fields import Instant, Real, Seconds, Section, Whole, among, choose
from v2x_nodes.scenario.messages import MessageSettings
from v2x_nodes.scenario.pool import Pool, pool_of
from v2x_nodes.scenario.radio import (
    PayloadSettings,
    RadioSettings,
    SidelinkSettings,
    V2iSettings,
)
from v2x_nodes.scenario.roadside import (
    MOST_UNITS,
    RoadsideUnit,
    check_messages,
    check_names,
    unit_names,
    with_wide_blocks,
)
from v2x_nodes.scenario.traffic import (
    DriverSettings,
    Event,
    SafetySettings,
    TrafficSettings,
)
from v2x_nodes.scenario.training import TrainingSettings

FORMAT = 1


class EgoSettings(Section):
    """An ego is a vehicle that your own stack drives, named in `traffic.egos`.

    See docs/driving-stacks.md.
    """

    length_m: Real = Field(5, ge=1, le=30)
    """The length of each ego, in metres."""
    width_m: Real = Field(2, ge=0.5, le=4)
    """The width of each ego, in metres."""
    height_m: Real = Field(1.6, ge=0.5, le=5)
    """The height of each ego, in metres."""
    lockstep: bool = False
    """If true, the run waits in every step for each ego's pose."""
    silence_s: Seconds = 1
    """An ego that sends no pose for this many seconds of simulated time is held still."""
    clock_hz: Annotated[Whole, among(10, 20, 50, 100)] = 10
    """The rate of `/clock` in a ROS 2 run, in Hz of simulated time: 10, 20, 50 or 100."""


class Scenario(Section):
    """A scenario holds everything that decides a run's results."""

    format: Whole = FORMAT
    """The version of the scenario file format."""
    seed: Whole = Field(1, ge=0, le=2**31 - 1)
    """The seed of every random draw. `--seed` sets it too."""
    duration_s: Seconds = 60
    """The simulated time of an episode, in seconds, including the warm-up. `--duration` sets it
    too.
    """
    warm_up_s: Instant = 0
    """The first seconds of an episode, which count in no KPI and add no warning, crash or incident
    to the tables. A duration that ends within a built-in scenario's warm-up gives it half.
    """
    episodes: Whole = Field(1, ge=1, le=100_000)
    """The number of episodes. Each has its own seed, derived from `seed`. `--episodes` sets
    it too.
    """
    traffic: TrafficSettings = TrafficSettings()
    drivers: DriverSettings = DriverSettings()
    safety: SafetySettings = SafetySettings()
    ego: EgoSettings = EgoSettings()
    radio: RadioSettings = RadioSettings()
    sidelink: SidelinkSettings = SidelinkSettings()
    dsrc: DsrcSettings = DsrcSettings()
    v2i: V2iSettings = V2iSettings()
    messages: MessageSettings = MessageSettings()
    payloads: PayloadSettings = PayloadSettings()
    allocator: str = "dqn"
    """The policy that picks each transmission's sub-channel and power: `random`, `greedy`,
    `frugal`, `floor`, `sps`, `dqn`, `dqn_paper`, `dqn_conventional`, a `.safetensors` checkpoint,
    or `external` for your own ROS 2 node. `module:Name` names your own Allocator or Scheduler
    class, or a factory. `floor` is short for `greedy` with `radio.interference` false. 802.11p
    takes only `edca`. See docs/agents.md#allocators.
    """
    allocator_options: dict[str, JsonValue] = Field({})
    """The keyword arguments for an allocator or scheduler of your own."""
    tbs: str = "bandit"
    """The policy that picks each safety message's transport block size: `fixed`, `table`, `bandit`,
    `bandit_paper`, `external` for your own ROS 2 node, or your own class as `module:Name`. See
    docs/agents.md#block-size-policies.
    """
    tbs_options: dict[str, JsonValue] = Field({})
    """The keyword arguments for a block-size policy of your own."""
    sps: SpsSettings = SpsSettings()
    fixed: FixedSettings = FixedSettings()
    bandit: BanditSettings = BanditSettings()
    training: TrainingSettings = TrainingSettings()
    events: tuple[Event, ...] = ()
    """A list of risky behaviours at set times. See docs/traffic.md#events."""
    roadside_units: tuple[RoadsideUnit, ...] = ()
    """A list of up to 256 stations beside the road. See docs/roadside-units.md."""

    @property
    def steps(self) -> int:
        return steps_in(self.duration_s)

    @property
    def warm_up_steps(self) -> int:
        return steps_in(self.warm_up_s)

    @property
    def moves_physically(self) -> bool:
        """Whether motion is physical from the start, or only from a risky behaviour or an ego."""
        traffic = self.traffic
        is_disturbed = bool(self.drivers.risky_per_hour or self.events or traffic.egos)
        if traffic.motion == "auto":
            return is_disturbed or not traffic.is_users
        return traffic.motion == "physical"

    def with_live_event(self, event: Event) -> "Scenario":
        """Return the scenario that repeats a run of this one in which the event was injected."""
        traffic = self.traffic
        if not self.moves_physically:
            traffic = traffic.model_copy(update={"motion": "plain"})
        return self.model_copy(update={"events": (*self.events, event), "traffic": traffic})

    @property
    def unit_names(self) -> list[str]:
        return unit_names(self.roadside_units)

    @property
    def units_send(self) -> bool:
        return any(unit.messages for unit in self.roadside_units)

    @property
    def has_groupcasts(self) -> bool:
        return self.messages.enabled or self.units_send

    @property
    def has_etsi_messages(self) -> bool:
        return self.messages.etsi or any(unit.sends_etsi for unit in self.roadside_units)

    @property
    def pool(self) -> Pool:
        pool = pool_of(self.radio, self.sidelink, self.messages)
        return with_wide_blocks(pool, self.radio.subchannels) if self.units_send else pool

    @property
    def periods_ms(self) -> list[int]:
        """Those of all periodic flows, which are the periods that an SCI may reserve."""
        of_units = [period for unit in self.roadside_units for period in unit.periods_ms.values()]
        return sorted({*self.messages.periods_ms, *of_units})

    @property
    def allocator_variant(self) -> str:
        """The allocator's name, made specific where it stands for a different policy by pool."""
        on_sidelink = self.radio.pool != "shared"
        if self.allocator == "random" and on_sidelink:
            return "random_selection"
        if self.allocator == "dqn" and on_sidelink:
            return "dqn_sidelink"
        if self.allocator == "dqn":  # The network for full duplex has never met a safety message.
            return f"dqn_{'half' if self.has_groupcasts else self.radio.duplex}_duplex"
        return self.allocator

    @model_validator(mode="before")
    @classmethod
    def _expand_floor(cls, given: Any) -> Any:
        """`floor` is short for greedy with radio.interference: false."""
        if isinstance(given, dict) and str(given.get("allocator")).strip().lower() == "floor":
            radio = given.get("radio", {})
            if isinstance(radio, dict):
                return given | {"allocator": "greedy", "radio": radio | {"interference": False}}
        return given

    @field_validator("allocator", mode="before")
    @classmethod
    def _allocator_exists(cls, value: Any) -> str:
        if names_a_class(value) or str(value).endswith(CHECKPOINT_SUFFIX):
            return value
        if isinstance(value, str) and "." in value:
            raise ValueError(
                f"a class is named as module:Class, and a checkpoint ends in {CHECKPOINT_SUFFIX}"
            )
        return choose("policy", value, ALLOCATORS)

    @field_validator("tbs", mode="before")
    @classmethod
    def _block_size_policy_exists(cls, value: Any) -> str:
        return value if names_a_class(value) else choose("policy", value, BLOCK_SIZE_POLICIES)

    @model_validator(mode="after")
    def _radio_agrees(self) -> "Scenario":
        radio, messages = self.radio, self.messages
        arms = len(self.pool.sizes_bits)
        most_uplinks = radio.subchannels if radio.pool == "shared" else 0
        if self.v2i.uplinks > most_uplinks:
            raise ValueError(
                f"v2i.uplinks: {self.v2i.uplinks} is out of range for the pool; "
                f"the nearest valid value is {most_uplinks}"
            )
        if radio.pool != "shared" and self.payloads.links > 0:
            raise ValueError("payloads.links: only the shared pool carries them, so it must be 0")
        if radio.pool == "lte" and self.sps.window_ms < 20:
            raise ValueError("sps.window_ms: LTE selects within 20 to 100 ms")
        if radio.pool == "lte" and self.sps.share != 0.2:
            raise ValueError("sps.share: LTE always keeps 0.2")
        if self.bandit.load is not None and self.tbs not in BANDITS:
            raise ValueError(f"bandit.load: it needs tbs: {' or '.join(BANDITS)}")
        if (self.fixed.size_index or 0) > arms:
            raise ValueError(f"fixed.size_index: there are only {arms} sizes")
        if messages.addressee_range_m > messages.range_m:
            raise ValueError(
                f"messages.addressee_range_m: it is beyond messages.range_m, {messages.range_m:g}"
            )
        if messages.range_m > radio.range_m:
            raise ValueError(f"messages.range_m: it is beyond radio.range_m, {radio.range_m:g}")
        return self

    @model_validator(mode="after")
    def _policies_suit_the_radio(self) -> "Scenario":
        on_dsrc = self.radio.pool == "dsrc"
        if on_dsrc and self.allocator != "edca":
            raise ValueError(
                "allocator: on 802.11p a station contends for the one channel, and has no "
                "resources to pick, so it must be edca, as in manhattan_dsrc"
            )
        if self.allocator == "edca" and not on_dsrc:
            raise ValueError("allocator: edca needs radio.pool: dsrc, as in manhattan_dsrc")
        if self.allocator == "sps" and self.radio.pool == "shared":
            raise ValueError("allocator: sps needs radio.pool: nr or lte, as in manhattan_nr")
        if self.tbs != "bandit":
            return self
        if on_dsrc and self.messages.have_set_sizes:
            raise ValueError(
                "tbs: on 802.11p bandit picks a message's size, and these messages have set sizes"
            )
        if on_dsrc and not self.dsrc.reports:
            raise ValueError(
                "tbs: bandit learns from feedback, and nobody acknowledges a broadcast on 802.11p; "
                "set dsrc.reports: true, or choose another policy"
            )
        if not on_dsrc and self.messages.harq == "blind":
            raise ValueError("tbs: bandit learns from feedback, and messages.harq: blind has none")
        return self

    @model_validator(mode="after")
    def _roadside_units_agree(self) -> "Scenario":
        units = self.roadside_units
        if len(units) > MOST_UNITS:
            raise ValueError(
                f"roadside_units: there are {len(units)}, and the most is {MOST_UNITS}"
            )
        check_names(units, self.traffic.egos)
        check_messages(units, self.radio, self.pool)
        return self

    @model_validator(mode="after")
    def _times_and_events_agree(self) -> "Scenario":
        if self.warm_up_s >= self.duration_s:
            raise ValueError(
                f"warm_up_s: {self.warm_up_s:g} s leave nothing of the duration to measure"
            )
        if (self.events or self.drivers.risky_per_hour) and not self.traffic.has_drivers:
            raise ValueError(
                f"traffic.source: {self.traffic.source_name} has no risky drivers, so it takes no "
                "events, and drivers.risky_per_hour must be 0"
            )
        for index, event in enumerate(self.events):
            if steps_in(event.at_s) >= self.steps:
                raise ValueError(
                    f"events.{index}.at_s: {event.at_s:g} is after the run's last step; "
                    f"the nearest valid value is {self.duration_s - STEP_S:g}"
                )
        return self
