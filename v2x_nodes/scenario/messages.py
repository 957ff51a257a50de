"""The settings of the safety messages."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter, field_validator, model_validator

from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.fields import (
    Ascending,
    PerClass,
    Real,
    Section,
    Whole,
    among,
    choose,
    one_of,
)
from v2x_nodes.scenario.measured_cams import CAM_INTERVALS_MS
from v2x_nodes.scenario.patterns import PATTERNS, Pattern
from v2x_nodes.scenario.radio import (
    DENM_PERIOD_MS,
    MAX_PRR_RANGE_M,
    PAPER_SIZES_BITS,
    SMALLEST_BLOCK_BITS,
    Arms,
)

RESERVATIONS = ("auto", "shortest", "last", "none")
MOST_LISTED_SIZES = 1000

BlockBits = Annotated[Whole, Field(ge=SMALLEST_BLOCK_BITS, le=100_000)]
MessageBytes = Annotated[Whole, Field(ge=SMALLEST_BLOCK_BITS // 8, le=100_000)]
Sizes = Annotated[tuple[MessageBytes, ...], Field(min_length=1, max_length=MOST_LISTED_SIZES)]
Attempts = Annotated[Whole, Field(ge=1, le=32)]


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
    pattern: str | tuple[int, ...] = "periodic"
    """When messages come and how large they are: `periodic` by `messages.rate_hz` and
    `messages.bytes`, a list of sizes in bytes that come in turn at that rate, a model of TR 37.885
    such as `periodic_1` or `aperiodic_1`, or measured CAMs such as `cam_volkswagen_highway`. See
    docs/messages.md.
    """
    reservation: Annotated[str, one_of("reservation", RESERVATIONS)] = "auto"
    """The period that a message's sidelink grant reserves: the pattern's `shortest` interval, its
    sender's `last` one, or `none` for a dynamic grant. `auto` is `none` for the aperiodic models,
    and otherwise `shortest`.
    """
    rate_hz: Annotated[Whole, among(1, 2, 5, 10, 20, 25, 50)] = 10
    """The rate at which each vehicle sends safety messages, in Hz: 1, 2, 5, 10, 20, 25 or 50. LTE
    does not allow 25.
    """
    deadline_ms: Whole = Field(STEP_MS, ge=5, le=STEP_MS)
    """The latency budget of a safety message, from 5 to 100 ms, for every allocator. The next
    message of the same flow may cut it short.
    """
    bytes: MessageBytes | None = None
    """The size of every safety message, in bytes. With `null`, a message fills the block that `tbs`
    picks.
    """
    sizes_bits: Annotated[tuple[BlockBits, ...], Ascending, Arms] = PAPER_SIZES_BITS[6]
    """Up to four ascending block sizes, in bits, that `tbs` picks from on the shared pool, on
    LTE and on 802.11p.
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

    @field_validator("pattern", mode="before")
    @classmethod
    def _name_or_sizes(cls, value: Any) -> str | tuple[int, ...]:
        if isinstance(value, list | tuple):
            return TypeAdapter(Sizes).validate_python(value)
        return choose("pattern", value, ["periodic", *PATTERNS])

    @model_validator(mode="after")
    def _etsi_decides(self) -> "MessageSettings":
        if self.etsi and (self.bytes or self.rate_hz != 10 or self.pattern != "periodic"):
            raise ValueError("with etsi, the standard sets the rate and the sizes")
        return self

    @property
    def traffic_pattern(self) -> Pattern:
        """With `etsi`, it has the times at which a vehicle checks whether a message is due."""
        period_ms = 1000 // self.rate_hz
        if isinstance(self.pattern, tuple):
            return Pattern((period_ms,), self.pattern)
        return PATTERNS.get(self.pattern, Pattern((period_ms,), (self.bytes or 0,)))

    @property
    def vary_in_size(self) -> bool:
        """Whether the standard or a pattern gives each message its size."""
        return self.etsi or self.pattern != "periodic"

    @property
    def have_set_sizes(self) -> bool:
        return self.vary_in_size or self.bytes is not None

    @property
    def life_ms(self) -> int:
        return min(self.deadline_ms, self.traffic_pattern.deadline_ms)

    @property
    def reserved_periods_ms(self) -> tuple[int, ...]:
        """Those that the grant of a beacon or a CAM may have, ascending."""
        pattern = self.traffic_pattern
        if self.reservation == "none" or (self.reservation == "auto" and pattern.exponential_ms):
            return ()
        if self.reservation == "last":
            return CAM_INTERVALS_MS if self.etsi else pattern.intervals_ms
        return pattern.intervals_ms[:1]

    @property
    def periods_ms(self) -> set[int]:
        """Those of all flows of a vehicle."""
        return {*self.reserved_periods_ms, *([DENM_PERIOD_MS] if self.etsi else [])}
