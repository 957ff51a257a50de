"""Every setting, with the value that it has in `manhattan`. docs/scenarios.md explains each."""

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
from v2x_nodes.scenario.fields import Instant, Real, Seconds, Section, Whole, among, choose
from v2x_nodes.scenario.pool import Pool, pool_of
from v2x_nodes.scenario.radio import (
    MessageSettings,
    PayloadSettings,
    RadioSettings,
    SidelinkSettings,
    V2iSettings,
)
from v2x_nodes.scenario.traffic import (
    WITHOUT_DRIVERS,
    DriverSettings,
    Event,
    SafetySettings,
    TrafficSettings,
)
from v2x_nodes.scenario.training import TrainingSettings

FORMAT = 1


class EgoSettings(Section):
    length_m: Real = Field(5, ge=1, le=30)
    width_m: Real = Field(2, ge=0.5, le=4)
    height_m: Real = Field(1.6, ge=0.5, le=5)
    lockstep: bool = False
    silence_s: Seconds = 1
    clock_hz: Annotated[Whole, among(10, 20, 50, 100)] = 10


class Scenario(Section):
    """All that decides a run's results."""

    format: Whole = FORMAT
    seed: Whole = Field(1, ge=0, le=2**31 - 1)
    duration_s: Seconds = 60
    warm_up_s: Instant = 0
    episodes: Whole = Field(1, ge=1, le=100_000)
    traffic: TrafficSettings = TrafficSettings()
    drivers: DriverSettings = DriverSettings()
    safety: SafetySettings = SafetySettings()
    ego: EgoSettings = EgoSettings()
    radio: RadioSettings = RadioSettings()
    sidelink: SidelinkSettings = SidelinkSettings()
    v2i: V2iSettings = V2iSettings()
    messages: MessageSettings = MessageSettings()
    payloads: PayloadSettings = PayloadSettings()
    allocator: str = "dqn"
    allocator_options: dict[str, JsonValue] = Field({})
    tbs: str = "bandit"
    tbs_options: dict[str, JsonValue] = Field({})
    sps: SpsSettings = SpsSettings()
    fixed: FixedSettings = FixedSettings()
    bandit: BanditSettings = BanditSettings()
    training: TrainingSettings = TrainingSettings()
    events: tuple[Event, ...] = ()

    @property
    def steps(self) -> int:
        return steps_in(self.duration_s)

    @property
    def warm_up_steps(self) -> int:
        return steps_in(self.warm_up_s)

    @property
    def moves_physically(self) -> bool:
        """Whether it does so from the start. Else it begins to with a risky behaviour or an ego."""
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
    def pool(self) -> Pool:
        return pool_of(self.radio, self.sidelink, self.messages)

    @property
    def allocator_variant(self) -> str:
        """The allocator's name, made specific where it stands for a different policy by pool."""
        on_sidelink = self.radio.pool != "shared"
        if self.allocator == "random" and on_sidelink:
            return "random_selection"
        if self.allocator == "dqn" and on_sidelink:
            return "dqn_sidelink"
        if self.allocator == "dqn":  # The network for full duplex has never met a safety message.
            return f"dqn_{'half' if self.messages.enabled else self.radio.duplex}_duplex"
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
    def _parts_agree(self) -> "Scenario":
        radio, messages, arms = self.radio, self.messages, len(self.pool.sizes_bits)
        sidelink, lte = radio.pool != "shared", radio.pool == "lte"
        conflicts = {
            f"v2i.uplinks: {self.v2i.uplinks} is out of range for the pool; the nearest valid "
            f"value is {0 if sidelink else radio.subchannels}": self.v2i.uplinks
            > (0 if sidelink else radio.subchannels),
            "payloads.links: a sidelink pool carries only safety messages, so it must be 0": (
                sidelink and self.payloads.links > 0
            ),
            "allocator: sps needs radio.pool: nr or lte, as in manhattan_nr": (
                self.allocator == "sps" and not sidelink
            ),
            "sps.window_ms: LTE selects within 20 to 100 ms": lte and self.sps.window_ms < 20,
            "sps.share: LTE always keeps 0.2": lte and self.sps.share != 0.2,
            "tbs: bandit learns from feedback, and messages.harq: blind has none": (
                self.tbs == "bandit" and messages.harq == "blind"
            ),
            f"bandit.load: it needs tbs: {' or '.join(BANDITS)}": (
                self.bandit.load is not None and self.tbs not in BANDITS
            ),
            f"fixed.size_index: there are only {arms} sizes": (self.fixed.size_index or 0) > arms,
            f"messages.addressee_range_m: it is beyond messages.range_m, {messages.range_m:g}": (
                messages.addressee_range_m > messages.range_m
            ),
            f"messages.range_m: it is beyond radio.range_m, {radio.range_m:g}": (
                messages.range_m > radio.range_m
            ),
            f"warm_up_s: {self.warm_up_s:g} s leave nothing of the duration to measure": (
                self.warm_up_s >= self.duration_s
            ),
            f"traffic.source: {self.traffic.source} has no risky drivers, so it takes no events, "
            "and drivers.risky_per_hour must be 0": (
                self.traffic.source in WITHOUT_DRIVERS
                and bool(self.events or self.drivers.risky_per_hour)
            ),
        }
        for cause in filter(conflicts.get, conflicts):
            raise ValueError(cause)
        for index, event in enumerate(self.events):
            if steps_in(event.at_s) >= self.steps:
                raise ValueError(
                    f"events.{index}.at_s: {event.at_s:g} is after the run's last step; "
                    f"the nearest valid value is {self.duration_s - STEP_S:g}"
                )
        return self
