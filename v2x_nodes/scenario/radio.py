"""The settings of the radio, and of what it carries."""

from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from v2x_nodes.scenario import nr
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.fields import (
    Ascending,
    Decibels,
    Real,
    Section,
    Whole,
    among,
    choose,
    one_of,
)

PATH_LOSSES = ("winner_b1", "winner_b1_stepped", "winner_b1_highway", "tr37885", "tr37885_highway")
BLER_TABLES = ("sizes", "nr_mcs", "dsrc", "eva", "mode4_highway", "mode2_highway", "dsrc_highway")
# By PRBs. The paper prints 3426 for the last, which TS 36.213 does not have.
PAPER_SIZES_BITS = {6: (152, 328, 712, 1032), 20: (536, 1416, 2472, 3496)}
SMALLEST_BLOCK_BITS = 152
MAX_PRR_RANGE_M = 1000
DENM_PERIOD_MS = 500

Power = Annotated[Real, Field(ge=-40, le=40)]
BackOff = Annotated[Real, Field(ge=0.1, le=80)]
McsIndex = Annotated[Whole, Field(ge=0, le=len(nr.MCS) - 1)]
Arms = Field(min_length=1, max_length=4)


class RadioSettings(Section):
    """These describe the resource pool, the propagation and the vehicles' radios.

    See docs/radio.md.
    """

    pool: Annotated[str, one_of("pool", ["shared", "nr", "lte", "dsrc"])] = "shared"
    """The resource pool: `shared` for that of the two papers, which V2I uplinks use too, `nr` for
    NR mode 2, `lte` for LTE mode 4, or `dsrc` for IEEE 802.11p.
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
    """The BLER curves for safety messages: a shipped table or a `.csv` file. With `null`, it is
    `dsrc` on 802.11p, `nr_mcs` where blocks follow from `sidelink.mcs`, and otherwise `sizes`. See
    docs/link-level.md.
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
    """The number of sub-channels in the pool. The DQN paper calls them resource blocks. 802.11p
    has 1.
    """
    subchannel_mhz: Real = Field(1.5, ge=0.1, le=100)
    """The bandwidth of a sub-channel of the shared pool, in MHz, which sets the Shannon rate of
    payloads and V2I uplinks.
    """
    slot_ms: Annotated[Real, among(0.25, 0.5, 1, 2)] = 2
    """The length of a slot, in ms: 0.25, 0.5, 1 or 2. On NR it sets the numerology and is at most
    1. On LTE it must be 1. 802.11p has no slots, and only measures its times in them.
    """
    tx_power_dbm: Power = 23
    """A vehicle's highest transmit power towards other vehicles, in dBm."""
    back_offs_db: Annotated[tuple[BackOff, ...], Ascending] = Field((13, 18), max_length=15)
    """The lower power levels that an allocator may choose, in dB below `radio.tx_power_dbm`,
    ascending. The learners use them, and so does `random` on the shared pool.
    """
    noise_dbm: Decibels = -114
    """The noise power in one sub-channel of the shared pool, in dBm. The other pools derive
    theirs from the bandwidth.
    """
    antenna_dbi: Decibels = 3
    """The gain of a vehicle's antenna, in dBi, both in sending and in receiving."""
    noise_figure_db: Decibels = 9
    """The noise figure of a vehicle's receiver, in dB. The shared pool takes it off every received
    power, and the others add it to the noise.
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
    """Up to four ascending MCS indices of TS 38.214 Table 5.1.3.1-1. They give the block sizes
    that `tbs` picks from on NR, and on LTE with `messages.etsi` or a `messages.pattern`.
    """
    width: Whole = Field(1, ge=1, le=27)
    """The number of NR sub-channels taken by a safety message that has no set size."""
    psfch_period: Annotated[Whole, among(1, 2, 4)] = 2
    """The period of NR's feedback channel (PSFCH), in slots: 1, 2 or 4."""
    psfch_gap: Annotated[Whole, among(2, 3)] = 2
    """The minimum gap between an NR transmission and its feedback, in slots: 2 or 3."""
    control_sinr_db: Decibels = -5
    """The SINR needed to decode the sidelink control information (SCI), in dB."""
    wide_control: bool = False
    """If true, sensing sets a block's whole power against one sub-channel's noise when it decodes
    the SCI, as WiLabV2Xsim does. In the standard, an SCI has only its own share of the power.
    """
    sensitivity_dbm: Decibels = -200
    """The received power below which a signal is neither sensed nor decoded, in dBm."""
    emissions: bool = True
    """If true, a transmission leaks into the other sub-channels as in-band emissions."""
    fixed_density: bool = False
    """If true, a power is that for all the pool's sub-channels, and a narrower transmission gets
    only its share.
    """


class V2iSettings(Section):
    """These describe the uplinks to the base station, which exist only on the shared pool.

    See docs/radio.md#what-is-sent.
    """

    uplinks: Whole = Field(20, ge=0, le=100)
    """The number of V2I uplinks, one on each of the first sub-channels. On the other
    pools it must be 0.
    """
    power_dbm: Power = 23
    """The transmit power of an uplink, in dBm."""
    antenna_dbi: Decibels = 8
    """The gain of the base station's antenna, in dBi."""
    noise_figure_db: Decibels = 5
    """The noise figure of the base station's receiver, in dB."""


class PayloadSettings(Section):
    """Payloads are the DQN paper's unicast V2V traffic, and exist only on the shared pool.

    See docs/radio.md#what-is-sent.
    """

    links: Whole = Field(1, ge=0, le=8)
    """The number of payloads that each vehicle sends per step of 100 ms, each to a different
    partner. On the other pools it must be 0.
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
