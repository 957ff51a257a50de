"""The settings and the numbers of IEEE 802.11p in a channel of 10 MHz."""

from typing import Annotated

from pydantic import Field

from v2x_nodes.scenario.fields import Decibels, Real, Section, Whole, among, one_of

RATES_MBPS = (3, 4.5, 6, 9, 12, 18, 24, 27)
BANDWIDTH_HZ = 10e6
MOST_MESSAGE_BYTES = 2304  # Of an MSDU
ACCESS_CATEGORIES = ("voice", "video", "best_effort", "background")
CONGESTION_CONTROLS = ("none", "reactive", "adaptive")
NO_DECISIONS = "802.11p asks no allocator, so there is nothing to decide or to train"


class DsrcSettings(Section):
    """These describe the radios when `radio.pool` is `dsrc`, which is IEEE 802.11p.

    See docs/dsrc.md.
    """

    rate_mbps: Annotated[Real, among(*RATES_MBPS)] = 6
    """The data rate, in Mbit/s: 3, 4.5, 6, 9, 12, 18, 24 or 27."""
    overhead_bytes: Whole = Field(38, ge=0, le=200)
    """The bytes that a frame adds to its message, for the MAC header, the LLC and the checksum."""
    whole_symbols: bool = True
    """If false, a frame takes 40 µs and its bits at the data rate, as analytical models have it."""
    access_category: Annotated[str, one_of("category", ("auto", *ACCESS_CATEGORIES))] = "auto"
    """The EDCA category of every frame: `voice`, `video`, `best_effort` or `background`. With
    `auto`, a DENM is `voice`, a risky driver's message `video`, and any other `best_effort`.
    """
    congestion_control: Annotated[str, one_of("control", CONGESTION_CONTROLS)] = "adaptive"
    """The congestion control of ETSI TS 102 687: `reactive`, `adaptive` or `none`."""
    busy_dbm: Decibels = -85
    """The power from which a frame whose preamble was detected keeps a station from sending, in
    dBm. The channel busy ratio (CBR) counts the time above it too.
    """
    energy_dbm: Decibels = -65
    """The total power from which the channel is busy with no preamble detected, in dBm."""
    sensitivity_dbm: Decibels = -200
    """The power under which a frame is neither sensed nor decoded, in dBm. It still interferes."""
    preamble_sinr_db: Decibels = -2
    """The SINR at which an idle receiver detects a preamble and locks on to its frame, in dB."""
    capture_db: Decibels | None = 6
    """The SINR at which a new frame takes a receiver from the one that it is locked on to, in dB.
    With `null`, it stays with the first.
    """
    reports: bool = False
    """If true, each safety message lists the messages that its sender decoded, at 2 bytes each.
    This is not in the standard. It is the feedback that `tbs: bandit` needs.
    """
