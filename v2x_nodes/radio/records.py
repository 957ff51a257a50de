"""The records that the slot kernels work on."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats, Floats2D, Ints2D, Layout

NEVER = -1  # In place of a slot
ACK_NACK, NACK_ONLY, BLIND = range(3)
HARQ = {"ack_nack": ACK_NACK, "nack_only": NACK_ONLY, "blind": BLIND}

# The settings that the kernels need.
RULES = np.dtype(
    [
        ("fading_key", "i8"),
        ("slot_s", "f8"),
        ("bandwidth_hz", "f8"),
        ("noise_mw", "f8"),
        ("busy_mw", "f8"),
        ("control_sinr", "f8"),  # What decoding the SCI takes
        ("sensitivity_mw", "f8"),
        ("harq", "i8"),
        ("feedback_period", "i8"),  # Slots
        ("feedback_gap", "i8"),
        ("half_duplex", "?"),
        ("sidelink", "?"),
        ("fades", "?"),  # Off where the BLER curves hold the fading
        ("interference", "?"),  # Off for the outage floor
        ("perfect", "?"),  # Every safety message reaches every listener
    ],
    align=True,
)

# One vehicle's radio.
RADIO = np.dtype(
    [
        ("deaf", "?"),  # In the last slot
        ("heard_slot", "i8"),  # The last in which it was not
        ("sensed", "i8"),  # Sub-channel slots in this step
        ("busy", "i8"),
    ],
    align=True,
)

# One sub-channel at the base station.
UPLINK = np.dtype(
    [
        ("vehicle", "i8"),  # Its holder's number, or -1
        ("row", "i8"),
        ("power_mw", "f8"),
        ("signal_mw", "f8"),  # In the last slot
        ("interference_mw", "f8"),  # With noise
    ]
)

# A safety message or a payload, from the step in which it is made until its deadline.
PACKET = np.dtype(
    [
        ("closed_slot", "i8"),  # When it was delivered, or had its last chance
        ("ready_slot", "i8"),  # Its release, or the slot after its feedback
        ("deadline_slot", "i8"),  # The first that is too late
        ("sender_row", "i8"),
        ("priority", "i8"),
        ("message", "i8"),  # Ascending
        ("kind", "i8"),
        ("sender", "i8"),
        ("partner", "i8"),
        ("link", "i8"),
        ("risk_class", "i8"),
        ("bits", "i8"),
        ("arm", "i8"),
        ("width", "i8"),
        ("release_slot", "i8"),
        ("max_attempts", "i8"),
        ("first_listener", "i8"),
        ("end_listener", "i8"),
        ("addressees", "i8"),
        ("missing", "i8"),  # Addressees that do not have it
        ("complaints", "i8"),  # Those of them that sent NACK for its last attempt
        ("attempts", "i8"),
        ("sent_slot", "i8"),  # Of its last attempt
        ("bits_left", "f8"),
        ("energy_mj", "f8"),
        # Its own share of what the partner last heard, which an observation leaves out
        ("own_slot", "i8"),
        ("own_subchannel", "i8"),
        ("own_mw", "f8"),
    ]
)

# A vehicle that may decode a packet. A payload has one: its partner.
LISTENER = np.dtype(
    [
        ("decoded_slot", "i4"),
        ("receiver", "i4"),
        ("receiver_row", "i4"),
        ("gain", "f4"),
        ("needed", "f4"),  # The SINR at which it decodes, drawn from the BLER curve
        ("sinr", "f4"),  # Summed over the attempts
        ("snr", "f4"),  # What that would be without interference
        ("band", "i1"),  # Of distance
        ("addressee", "?"),
        ("listened", "?"),  # In any of the attempts
    ],
    align=True,
)

# What came of one pending transmission in a slot. Trainers build rewards from it.
OUTCOME = np.dtype(
    [
        ("energy_mj", "f8"),
        ("rate_mbps", "f8"),  # A payload's Shannon rate
        ("v2i_mbps", "f8"),  # Of the uplink on its sub-channel
        ("v2i_harm_mbps", "f8"),  # What that uplink would gain without it
        ("closed", "?"),
        ("lost", "f8"),  # Once closed, the share of addressees that do not have it
    ],
    align=True,
)

Rules = Annotated[NDArray[Any], Layout(RULES)]  # Of one record
Radios = Annotated[NDArray[Any], Layout(RADIO)]
Uplinks = Annotated[NDArray[Any], Layout(UPLINK)]
Packets = Annotated[NDArray[Any], Layout(PACKET)]
Listeners = Annotated[NDArray[Any], Layout(LISTENER)]
Outcomes = Annotated[NDArray[Any], Layout(OUTCOME)]


class Air(NamedTuple):
    """The state of the band, which each slot overwrites."""

    rules: Rules
    leakage: Floats
    uplinks: Uplinks
    radios: Radios
    sensed_mw: Floats2D  # Shape (vehicles, sub-channels), as each last heard it
    total_mw: Floats2D  # Shape (sub-channels, vehicles)
    usage: Ints2D  # The sidelink's transmissions in this step, by slot and sub-channel


def records(dtype: np.dtype[Any], count: int, **columns: Any) -> NDArray[Any]:
    """Return `count` records with the given columns, and zero in the others."""
    made = np.zeros(count, dtype)
    for name, values in columns.items():
        made[name] = values
    return made


def joined(*parts: NDArray[Any]) -> NDArray[Any]:
    """Concatenate records as bytes. numpy would match and copy them field by field."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
