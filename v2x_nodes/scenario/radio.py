"""The settings of the radio, and of what it carries."""

from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from v2x_nodes.scenario import nr
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.fields import (
    Ascending,
    Decibels,
    PerClass,
    Real,
    Section,
    Whole,
    among,
    choose,
    one_of,
)

PATH_LOSSES = ("winner_b1", "winner_b1_stepped", "winner_b1_highway", "tr37885", "tr37885_highway")
BLER_TABLES = ("sizes", "nr_mcs", "eva", "mode4_highway")
# By PRBs. The paper prints 3426 for the last, which TS 36.213 does not have.
PAPER_SIZES_BITS = {6: (152, 328, 712, 1032), 20: (536, 1416, 2472, 3496)}
SMALLEST_BLOCK_BITS = 152
MAX_PRR_RANGE_M = 1000
DENM_PERIOD_MS = 500

Power = Annotated[Real, Field(ge=-40, le=40)]
BackOff = Annotated[Real, Field(ge=0.1, le=80)]
BlockBits = Annotated[Whole, Field(ge=SMALLEST_BLOCK_BITS, le=100_000)]
McsIndex = Annotated[Whole, Field(ge=0, le=len(nr.MCS) - 1)]
Attempts = Annotated[Whole, Field(ge=1, le=32)]
Arms = Field(min_length=1, max_length=4)


class RadioSettings(Section):
    pool: Annotated[str, one_of("pool", ["shared", "nr", "lte"])] = "shared"
    path_loss: Annotated[str, one_of("path loss", PATH_LOSSES)] = "winner_b1"
    bler_table: str | None = None
    delivery: Annotated[str, one_of("delivery", ["modelled", "all", "none"])] = "modelled"
    interference: bool = True
    duplex: Annotated[str, one_of("duplex", ["half", "full"])] = "half"
    carrier_ghz: Real = Field(2, ge=0.5, le=7)
    subchannels: Whole = Field(20, ge=1, le=100)
    subchannel_mhz: Real = Field(1.5, ge=0.1, le=100)
    slot_ms: Annotated[Real, among(0.25, 0.5, 1, 2)] = 2
    tx_power_dbm: Power = 23
    back_offs_db: Annotated[tuple[BackOff, ...], Ascending] = Field((13, 18), max_length=15)
    noise_dbm: Decibels = -114
    antenna_dbi: Decibels = 3
    noise_figure_db: Decibels = 9
    busy_dbm: Decibels = -94
    range_m: Real = Field(2000, ge=100, le=10_000)

    @property
    def slots_per_step(self) -> int:
        return self.slots_in(STEP_MS)

    @property
    def powers_dbm(self) -> list[float]:
        """The levels that allocators choose from, ascending."""
        return [self.tx_power_dbm - less_db for less_db in (*self.back_offs_db[::-1], 0)]

    def slots_in(self, milliseconds: float) -> int:
        return round(milliseconds / self.slot_ms)

    @field_validator("bler_table", mode="before")
    @classmethod
    def _shipped_or_file(cls, value: Any) -> str | None:
        if value is None or (isinstance(value, str) and value.lower().endswith(".csv")):
            return value
        return choose("table", value, BLER_TABLES)


class SidelinkSettings(Section):
    bandwidth_mhz: Annotated[Whole, among(10, 20, 30, 40)] = 20
    subchannel_prbs: Annotated[Whole, among(*nr.SUBCHANNEL_PRBS)] = 10
    mcs: Annotated[tuple[McsIndex, ...], Ascending, Arms] = (4, 7, 12, 15)
    width: Whole = Field(1, ge=1, le=27)
    psfch_period: Annotated[Whole, among(1, 2, 4)] = 2
    psfch_gap: Annotated[Whole, among(2, 3)] = 2
    control_sinr_db: Decibels = -5
    sensitivity_dbm: Decibels = -200
    emissions: bool = True


class V2iSettings(Section):
    uplinks: Whole = Field(20, ge=0, le=100)
    power_dbm: Power = 23
    antenna_dbi: Decibels = 8
    noise_figure_db: Decibels = 5


class MessageSettings(Section):
    enabled: bool = True
    etsi: bool = False
    rate_hz: Annotated[Whole, among(1, 2, 5, 10, 20, 25, 50)] = 10
    deadline_ms: Whole = Field(STEP_MS, ge=5, le=STEP_MS)
    bytes: Annotated[Whole, Field(ge=SMALLEST_BLOCK_BITS // 8, le=100_000)] | None = None
    sizes_bits: Annotated[tuple[BlockBits, ...], Ascending, Arms] = PAPER_SIZES_BITS[6]
    prbs: Whole = Field(6, ge=1, le=100)
    addressee_range_m: Real = Field(150, ge=1, le=MAX_PRR_RANGE_M)
    range_m: Real = Field(500, ge=1, le=MAX_PRR_RANGE_M)
    harq: Annotated[str, one_of("HARQ", ["ack_nack", "nack_only", "blind"])] = "ack_nack"
    attempts: Annotated[tuple[Attempts, ...], PerClass] = (5, 4, 4, 3, 3)

    @model_validator(mode="after")
    def _etsi_decides(self) -> "MessageSettings":
        if self.etsi and (self.bytes or self.rate_hz != 10):
            raise ValueError("with etsi, the standard sets the rate and the sizes")
        return self

    @property
    def period_ms(self) -> int:
        return 1000 // self.rate_hz

    @property
    def periods_ms(self) -> tuple[int, ...]:
        """Those of all periodic flows, which are the ones that an SCI may reserve."""
        return (self.period_ms, DENM_PERIOD_MS) if self.etsi else (self.period_ms,)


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
