"""Every setting, with the value that it has in `manhattan`. docs/scenarios.md explains each."""

import math
import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator, model_validator

from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.fields import (
    Decibels,
    Instant,
    PerClass,
    Real,
    Seconds,
    Section,
    Share,
    Whole,
    choose,
    one_of,
)
from v2x_nodes.scenario.training import TrainingSettings

FORMAT = 1
STEP_MS = 100
STEP_S = STEP_MS / 1000
LEARNERS = ("dqn", "dqn_paper", "dqn_conventional")
ALLOCATORS = ("random", "greedy", "floor", *LEARNERS, "external")
BLOCK_SIZE_POLICIES = ("fixed", "table", "bandit")
CHECKPOINT_SUFFIX = ".safetensors"


def steps_in(seconds: float) -> int:
    return round(seconds / STEP_S)


def names_a_class(policy: str) -> bool:
    """Say whether a policy has the form package.module:Class."""
    return bool(re.fullmatch(r"\w+(\.\w+)*:\w+", policy))


def _ascending(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if list(values) != sorted(set(values)):
        raise ValueError(f"{list(values)} must ascend, with no value twice")
    return values


Ascending = AfterValidator(_ascending)
Power = Annotated[Real, Field(ge=-40, le=40)]
BackOff = Annotated[Real, Field(ge=0.1, le=80)]


class Turns(Section):
    straight: Share = 0.5
    left: Share = 0.25
    right: Share = 0.25

    @model_validator(mode="after")
    def _add_up(self) -> "Turns":
        if not math.isclose(total := self.straight + self.left + self.right, 1, abs_tol=0.011):
            raise ValueError(f"the shares add up to {total:g}, not to 1")
        return self


class TrafficSettings(Section):
    source: Annotated[str, one_of("source", ["sumo", "drop"])] = "sumo"
    vehicles: Whole = Field(60, ge=1, le=1000)
    speed_kmh: Real = Field(36, ge=0, le=250)
    turns: Turns = Turns()


class DriverSettings(Section):
    risky_per_hour: Real = Field(30, ge=0, le=3600)
    duration_s: Seconds = 8
    speeding_factor: Real = Field(1.5, ge=1.1, le=3)
    distracted_glance_s: Annotated[Seconds, Field(le=5)] = 2


class RadioSettings(Section):
    path_loss: Annotated[str, one_of("path loss", ["winner_b1", "winner_b1_stepped"])] = "winner_b1"
    duplex: Annotated[str, one_of("duplex", ["half", "full"])] = "half"
    carrier_ghz: Real = Field(2, ge=0.5, le=7)
    subchannels: Whole = Field(20, ge=1, le=100)
    subchannel_mhz: Real = Field(1.5, ge=0.1, le=100)
    slot_ms: Whole = Field(2, ge=1, le=2)
    tx_power_dbm: Power = 23
    back_offs_db: Annotated[tuple[BackOff, ...], Ascending] = Field((13, 18), max_length=15)
    noise_dbm: Decibels = -114
    antenna_dbi: Decibels = 3
    noise_figure_db: Decibels = 9
    busy_dbm: Decibels = -94
    range_m: Real = Field(2000, ge=500, le=10_000)

    @property
    def slots_per_step(self) -> int:
        return STEP_MS // self.slot_ms

    @property
    def powers_dbm(self) -> list[float]:
        """The levels that allocators choose from, ascending."""
        return [self.tx_power_dbm - less_db for less_db in (*self.back_offs_db[::-1], 0)]


class V2iSettings(Section):
    uplinks: Whole = Field(20, ge=0, le=100)
    power_dbm: Power = 23
    antenna_dbi: Decibels = 8
    noise_figure_db: Decibels = 5


BlockBits = Annotated[Whole, Field(ge=152, le=20_000)]


class MessageSettings(Section):
    enabled: bool = True
    sizes_bits: Annotated[tuple[BlockBits, ...], Ascending] = Field(
        (152, 328, 712, 1032), min_length=4, max_length=4
    )
    prbs: Whole = Field(6, ge=1, le=100)
    addressee_range_m: Real = Field(150, ge=1, le=500)
    attempts: Annotated[tuple[Annotated[Whole, Field(ge=1, le=32)], ...], PerClass] = (
        5,
        4,
        4,
        3,
        3,
    )


class PayloadSettings(Section):
    links: Whole = Field(1, ge=0, le=8)
    bits: Whole = Field(30_000, ge=1, le=100_000_000)
    nearest: Annotated[Whole, Field(ge=1, le=200)] | None = 3
    redraw: bool = True

    def candidates(self, vehicles: int) -> int:
        """Return how many nearest vehicles the partners are drawn from."""
        return min(self.nearest or max(vehicles // 5, 4, self.links + 1) - 1, vehicles - 1)

    @model_validator(mode="after")
    def _enough_partners(self) -> "PayloadSettings":
        if self.nearest and self.links > self.nearest:
            raise ValueError(f"{self.links} links need 'nearest' to be at least {self.links}")
        return self


class FixedSettings(Section):
    size_index: Whole = Field(4, ge=1, le=4)


class BanditSettings(Section):
    targets: Annotated[tuple[Annotated[Real, Field(ge=0.01, le=0.9999)], ...], PerClass] = (
        0.99,
        0.98,
        0.97,
        0.95,
        0.9,
    )
    memory_s: Seconds = 20


class Event(Section):
    """A risky behaviour at a set time."""

    at_s: Instant
    vehicle: str = Field(max_length=100, coerce_numbers_to_str=True)
    behaviour: Annotated[str, one_of("behaviour", BEHAVIOURS)]
    duration_s: Seconds | None = None

    @field_validator("vehicle")
    @classmethod
    def _random_in_any_case(cls, name: str) -> str:
        return "random" if name.lower() == "random" else name


class Scenario(Section):
    """All that decides a run's results."""

    format: Whole = FORMAT
    seed: Whole = Field(1, ge=0, le=2**31 - 1)
    duration_s: Seconds = 60
    episodes: Whole = Field(1, ge=1, le=100_000)
    traffic: TrafficSettings = TrafficSettings()
    drivers: DriverSettings = DriverSettings()
    radio: RadioSettings = RadioSettings()
    v2i: V2iSettings = V2iSettings()
    messages: MessageSettings = MessageSettings()
    payloads: PayloadSettings = PayloadSettings()
    allocator: str = "dqn"
    tbs: Annotated[str, one_of("policy", BLOCK_SIZE_POLICIES)] = "bandit"
    fixed: FixedSettings = FixedSettings()
    bandit: BanditSettings = BanditSettings()
    training: TrainingSettings = TrainingSettings()
    events: tuple[Event, ...] = ()

    @property
    def steps(self) -> int:
        return steps_in(self.duration_s)

    @field_validator("allocator", mode="before")
    @classmethod
    def _allocator_exists(cls, value: Any) -> str:
        if isinstance(value, str) and (value.endswith(CHECKPOINT_SUFFIX) or names_a_class(value)):
            return value
        return choose("policy", value, ALLOCATORS)

    @model_validator(mode="after")
    def _parts_agree(self) -> "Scenario":
        if self.v2i.uplinks > self.radio.subchannels:
            raise ValueError(
                f"v2i.uplinks: {self.v2i.uplinks} is out of range for the pool; "
                f"the nearest valid value is {self.radio.subchannels}"
            )
        if self.traffic.source == "drop" and (self.events or self.drivers.risky_per_hour):
            raise ValueError(
                "traffic.source: drop has no risky drivers, so it takes no events, "
                "and drivers.risky_per_hour must be 0"
            )
        for index, event in enumerate(self.events):
            if steps_in(event.at_s) >= self.steps:
                raise ValueError(
                    f"events.{index}.at_s: {event.at_s:g} is after the run's last step; "
                    f"the nearest valid value is {self.duration_s - STEP_S:g}"
                )
        return self
