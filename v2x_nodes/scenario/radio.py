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
    """These describe the resource pool, the propagation and the vehicles' radios.

    See docs/radio.md.
    """

    pool: Annotated[str, one_of("pool", ["shared", "nr", "lte"])] = "shared"
    """The resource pool: `shared` for that of the two papers, which V2I uplinks use too, `nr` for
    NR mode 2, or `lte` for LTE mode 4.
    """
    path_loss: Annotated[str, one_of("path loss", PATH_LOSSES)] = "winner_b1"
    """The path-loss model between vehicles: `winner_b1`, `winner_b1_stepped`, `winner_b1_highway`,
    `tr37885` or `tr37885_highway`. See docs/radio.md#propagation.
    """
    effective_height_m: Annotated[Real, Field(ge=0.1, le=10)] | None = None
    """The height of a vehicle's antenna above the surroundings in WINNER+ B1, in metres. With
    `null`, it is 1.5 for `winner_b1_highway`, and otherwise 0.5.
    """
    bler_table: str | None = None
    """The BLER curves for safety messages: `sizes`, `nr_mcs`, `eva`, `mode4_highway` or a `.csv`
    file. With `null`, NR uses `nr_mcs` and the other pools use `sizes`. See docs/link-level.md.
    """
    delivery: Annotated[str, one_of("delivery", ["modelled", "all", "none"])] = "modelled"
    """How safety messages are delivered. With `modelled`, the SINR decides. With `all`, each
    reaches every receiver at its release and uses no resource. With `none`, none is decoded.
    """
    interference: bool = True
    """If false, every receiver hears only its sender and the noise."""
    duplex: Annotated[str, one_of("duplex", ["half", "full"])] = "half"
    """With `half`, a vehicle makes one transmission per slot and receives nothing meanwhile. `full`
    lifts both limits, and needs the shared pool.
    """
    carrier_ghz: Real = Field(2, ge=0.5, le=7)
    """The carrier frequency for the path loss between vehicles, in GHz."""
    subchannels: Whole = Field(20, ge=1, le=100)
    """The number of sub-channels in the pool. The DQN paper calls them resource blocks."""
    subchannel_mhz: Real = Field(1.5, ge=0.1, le=100)
    """The bandwidth of a sub-channel of the shared pool, in MHz, which sets the Shannon rate of
    payloads and V2I uplinks.
    """
    slot_ms: Annotated[Real, among(0.25, 0.5, 1, 2)] = 2
    """The length of a slot, in ms: 0.25, 0.5, 1 or 2. On NR it sets the numerology and is at most
    1. On LTE it must be 1.
    """
    tx_power_dbm: Power = 23
    """A vehicle's highest transmit power towards other vehicles, in dBm."""
    back_offs_db: Annotated[tuple[BackOff, ...], Ascending] = Field((13, 18), max_length=15)
    """The lower power levels that an allocator may choose, in dB below `radio.tx_power_dbm`,
    ascending. The learners use them, and so does `random` on the shared pool.
    """
    noise_dbm: Decibels = -114
    """The noise power in one sub-channel of the shared pool, in dBm. A sidelink derives its own
    from the bandwidth.
    """
    antenna_dbi: Decibels = 3
    """The gain of a vehicle's antenna, in dBi, both in sending and in receiving."""
    noise_figure_db: Decibels = 9
    """The noise figure of a vehicle's receiver, in dB. The shared pool takes it off every received
    power, and a sidelink adds it to the noise.
    """
    busy_dbm: Decibels = -94
    """The received power above which a sub-channel counts as busy for the channel busy ratio (CBR),
    in dBm.
    """
    range_m: Real = Field(2000, ge=100, le=10_000)
    """The distance beyond which vehicles neither hear nor interfere with each other, in metres."""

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
    """These describe the physical layer when `radio.pool` is `nr` or `lte`.

    See docs/sidelink.md.
    """

    bandwidth_mhz: Annotated[Whole, among(10, 20, 30, 40)] = 20
    """The bandwidth of the carrier, in MHz: 10 or 20, or on NR also 30 or 40."""
    subchannel_prbs: Annotated[Whole, among(*nr.SUBCHANNEL_PRBS)] = 10
    """The PRBs in an NR sub-channel: 10, 12, 15, 20, 25, 50, 75 or 100. LTE divides the carrier
    evenly among `radio.subchannels`.
    """
    mcs: Annotated[tuple[McsIndex, ...], Ascending, Arms] = (4, 7, 12, 15)
    """Up to four ascending MCS indices of TS 38.214 Table 5.1.3.1-1. On NR they give the block
    sizes that `tbs` picks from.
    """
    width: Whole = Field(1, ge=1, le=27)
    """The number of NR sub-channels taken by a safety message that has no set size."""
    psfch_period: Annotated[Whole, among(1, 2, 4)] = 2
    """The period of NR's feedback channel (PSFCH), in slots: 1, 2 or 4."""
    psfch_gap: Annotated[Whole, among(2, 3)] = 2
    """The minimum gap between an NR transmission and its feedback, in slots: 2 or 3."""
    control_sinr_db: Decibels = -5
    """The SINR needed to decode the sidelink control information (SCI), in dB."""
    sensitivity_dbm: Decibels = -200
    """The received power below which a signal is neither sensed nor decoded, in dBm."""
    emissions: bool = True
    """If true, a transmission leaks into the other sub-channels as in-band emissions."""


class V2iSettings(Section):
    """These describe the uplinks to the base station, which exist only on the shared pool.

    See docs/radio.md#what-is-sent.
    """

    uplinks: Whole = Field(20, ge=0, le=100)
    """The number of V2I uplinks, one on each of the first sub-channels. On a sidelink it
    must be 0.
    """
    power_dbm: Power = 23
    """The transmit power of an uplink, in dBm."""
    antenna_dbi: Decibels = 8
    """The gain of the base station's antenna, in dBi."""
    noise_figure_db: Decibels = 5
    """The noise figure of the base station's receiver, in dB."""


class MessageSettings(Section):
    """Safety messages carry a vehicle's state to the vehicles around it.

    See docs/radio.md#what-is-sent.
    """

    enabled: bool = True
    """If true, vehicles send safety messages."""
    etsi: bool = False
    """If true, the safety messages are ETSI CAMs and DENMs, whose standards set their rate and
    sizes. See docs/driving-stacks.md#etsi-messages.
    """
    rate_hz: Annotated[Whole, among(1, 2, 5, 10, 20, 25, 50)] = 10
    """The rate at which each vehicle sends safety messages, in Hz: 1, 2, 5, 10, 20, 25 or 50. LTE
    does not allow 25.
    """
    deadline_ms: Whole = Field(STEP_MS, ge=5, le=STEP_MS)
    """The latency budget of a safety message, from 5 to 100 ms, for every allocator. The next
    message of the same flow may cut it short.
    """
    bytes: Annotated[Whole, Field(ge=SMALLEST_BLOCK_BITS // 8, le=100_000)] | None = None
    """The size of every safety message, in bytes. With `null`, a message fills the block that `tbs`
    picks.
    """
    sizes_bits: Annotated[tuple[BlockBits, ...], Ascending, Arms] = PAPER_SIZES_BITS[6]
    """Up to four ascending block sizes, in bits, that `tbs` picks from on the shared pool and on
    LTE.
    """
    prbs: Whole = Field(6, ge=1, le=100)
    """The number of PRBs over which a block is coded on the shared pool and on LTE. It selects the
    BLER curves, and on LTE sets how many sub-channels a message takes.
    """
    addressee_range_m: Real = Field(150, ge=1, le=MAX_PRR_RANGE_M)
    """The vehicles within this many metres of the sender are a message's addressees, which give
    HARQ feedback.
    """
    range_m: Real = Field(500, ge=1, le=MAX_PRR_RANGE_M)
    """The distance up to which vehicles other than the addressees may decode a message, in
    metres.
    """
    harq: Annotated[str, one_of("HARQ", ["ack_nack", "nack_only", "blind"])] = "ack_nack"
    """When a message is sent again: with `ack_nack` until every addressee has sent an ACK, with
    `nack_only` while any sends a NACK, and with `blind` always. LTE needs `blind`. See
    docs/radio.md#decoding-and-harq.
    """
    attempts: Annotated[tuple[Attempts, ...], PerClass] = (5, 4, 4, 3, 3)
    """The maximum number of transmissions of a safety message, including the first, by risk class.
    LTE allows at most 2.
    """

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
        """The periods of all periodic flows, which are the periods that an SCI may reserve."""
        return (self.period_ms, DENM_PERIOD_MS) if self.etsi else (self.period_ms,)


class PayloadSettings(Section):
    """Payloads are the DQN paper's unicast V2V traffic, and exist only on the shared pool.

    See docs/radio.md#what-is-sent.
    """

    links: Whole = Field(1, ge=0, le=8)
    """The number of payloads that each vehicle sends per step of 100 ms, each to a different
    partner. On a sidelink it must be 0.
    """
    bits: Whole = Field(30_000, ge=1, le=100_000_000)
    """The size of a payload, in bits."""
    nearest: Annotated[Whole, Field(ge=1, le=200)] | None = 3
    """A vehicle's partners are drawn from this many of its nearest vehicles. With `null` and N
    vehicles, the number is max(N / 5, 4, `payloads.links` + 1) − 1.
    """
    redraw: bool = True
    """If true, partners are drawn anew in every step. Otherwise the draws are kept, and partners
    change only when the nearest vehicles do.
    """

    def candidates(self, vehicles: int) -> int:
        """Return how many nearest vehicles the partners are drawn from."""
        return min(self.nearest or max(vehicles // 5, 4, self.links + 1) - 1, vehicles - 1)

    @model_validator(mode="after")
    def _enough_partners(self) -> "PayloadSettings":
        if self.nearest and self.links > self.nearest:
            raise ValueError(f"{self.links} links need 'nearest' to be at least {self.links}")
        return self
