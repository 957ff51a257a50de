"""The records that the slot kernels work on."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.arrays import Layout

NEVER = -1  # In place of a slot

# The settings that the kernels need.
POOL = np.dtype(
    [
        ("fading_key", "i8"),
        ("slot_s", "f8"),
        ("bandwidth_hz", "f8"),
        ("noise_mw", "f8"),
        ("busy_mw", "f8"),
        ("half_duplex", "?"),
        ("interference", "?"),  # Off for the outage floor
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
        ("message", "i8"),  # Ascending
        ("kind", "i8"),
        ("sender", "i8"),
        ("sender_row", "i8"),
        ("partner", "i8"),
        ("link", "i8"),
        ("risk_class", "i8"),
        ("priority", "i8"),
        ("bits", "i8"),
        ("curve", "i8"),
        ("release_slot", "i8"),
        ("deadline_slot", "i8"),  # The first that is too late
        ("max_attempts", "i8"),
        ("first_listener", "i8"),
        ("end_listener", "i8"),
        ("attempts", "i8"),
        ("bits_left", "f8"),
        ("energy_mj", "f8"),
        ("closed_slot", "i8"),  # When it was delivered, or had its last chance
        # Its own share of what the partner last heard, which an observation leaves out
        ("own_slot", "i8"),
        ("own_subchannel", "i8"),
        ("own_mw", "f8"),
    ]
)

# A vehicle that may decode a packet. A payload has one: its partner.
LISTENER = np.dtype(
    [
        ("message", "i8"),
        ("receiver", "i8"),
        ("receiver_row", "i8"),
        ("gain", "f4"),
        ("addressee", "?"),
        ("listened", "?"),  # In any of the attempts
        ("distance_m", "f8"),
        ("draw", "f8"),  # It decodes once the BLER falls below this
        ("sinr", "f8"),  # Summed over the attempts
        ("decoded_slot", "i8"),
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

Pool = Annotated[NDArray[Any], Layout(POOL)]
Radios = Annotated[NDArray[Any], Layout(RADIO)]
Uplinks = Annotated[NDArray[Any], Layout(UPLINK)]
Packets = Annotated[NDArray[Any], Layout(PACKET)]
Listeners = Annotated[NDArray[Any], Layout(LISTENER)]
Outcomes = Annotated[NDArray[Any], Layout(OUTCOME)]


def records(dtype: np.dtype[Any], count: int, **columns: Any) -> NDArray[Any]:
    """Return `count` records with the given columns, and zero in the others."""
    made = np.zeros(count, dtype)
    for name, values in columns.items():
        made[name] = values
    return made


def joined(*parts: NDArray[Any]) -> NDArray[Any]:
    """Concatenate records as bytes. numpy would match and copy them field by field."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
