"""What the kernels of 802.11p work on. Times are whole microseconds from the run's start."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Ints, Layout, Singles, records
from v2x_nodes.radio.packets import QueuedPackets, Receivers
from v2x_nodes.radio.propagation.links import Links

NONE = -1  # In place of a row, a frame or a backoff
LONG_AGO_US = -(10**9)
NOT_DUE_US = 2**62
CATEGORIES = 4
CCA_US = 8  # From a frame's start until others have detected it

STATION = np.dtype(
    [
        # Reception
        ("total_mw", "f8"),  # Of all others' frames, without the noise
        ("sensed_mw", "f8"),  # Of those among them that reach the sensitivity
        ("locked", "i8"),  # The row of the sender whose frame it is receiving
        ("locked_us", "i8"),  # When that frame began
        ("signal_mw", "f8"),
        ("interference_mw", "f8"),  # The most since that began
        # Carrier sense, and the time that counts in the CBR
        ("is_sending", "?"),
        ("is_busy", "?"),
        ("is_loaded", "?"),
        ("busy_since_us", "i8"),
        ("idle_since_us", "i8"),
        ("loaded_since_us", "i8"),
        ("loaded_us", "i8"),
        # EDCA
        ("eligible_us", "i8"),  # From when it has a frame to contend for
        ("due_us", "i8"),  # When it sends, if the channel stays idle
        ("due_category", "i8"),
        ("head", "i8", CATEGORIES),  # Each queue's first frame
        ("backoff", "i8", CATEGORIES),  # In slots
        # Its last transmission
        ("packet", "i8"),  # Its index in the queue
        ("start_us", "i8"),
        ("end_us", "i8"),
        ("power_mw", "f8"),
        # Congestion control
        ("gate_us", "i8"),  # It sends nothing before this.
        ("state", "i8"),
        ("duty_cycle", "f8"),
        ("last_cbr", "f8"),
        ("smoothed_cbr", "f8"),
    ],
    align=True,
)
# For each queued packet
FRAME = np.dtype(
    [
        ("release_us", "i8"),
        ("airtime_us", "i8"),
        ("category", "i8"),
        ("next", "i8"),  # In its station's queue of that category
    ]
)
# A frame that went on the air
SENT = np.dtype(
    [
        ("station", "i8"),
        ("packet", "i8"),
        ("start_us", "i8"),
        ("end_us", "i8"),
        ("power_mw", "f8"),
    ]
)
StationStates = Annotated[NDArray[Any], Layout(STATION)]
Frames = Annotated[NDArray[Any], Layout(FRAME)]
SentFrames = Annotated[NDArray[Any], Layout(SENT)]


class Rules(NamedTuple):
    """The settings, with powers in mW and linear SINRs."""

    slot_us: int  # Of the measures
    congestion_control: int
    backoff_key: int
    fading_key: int
    fades: bool
    interference: bool
    noise_mw: float
    busy_mw: float
    energy_mw: float
    sensitivity_mw: float
    preamble_sinr: float
    capture_sinr: float


class Band(NamedTuple):
    """The channel in one step."""

    rules: Rules
    stations: StationStates
    links: Links
    arriving_mw: Singles  # For each link of a station that is sending
    contenders: Ints  # Room for the rows of all stations
    packets: QueuedPackets
    frames: Frames
    receivers: Receivers


def new_station(duty_cycle: float) -> StationStates:
    return records(
        STATION,
        1,
        locked=NONE,
        backoff=NONE,
        idle_since_us=LONG_AGO_US,
        start_us=LONG_AGO_US,
        end_us=LONG_AGO_US,
        duty_cycle=duty_cycle,
        last_cbr=np.nan,
        smoothed_cbr=np.nan,
    )
