"""The state of the packets that are under way, and of their receivers."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Layout, Singles, SmallInts
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.contract import Packets

NEVER = -1  # In place of a slot
DEPARTED = -2  # In place of the slot in which a receiver decoded. It counts nowhere.

# Why a sender stopped trying
ENDINGS = ("delivered", "attempts", "deadline", "congestion", "no_resource")
DELIVERED, OUT_OF_ATTEMPTS, OUT_OF_TIME, CONGESTION, NO_RESOURCE = range(len(ENDINGS))

PACKET = np.dtype(
    [
        ("closed_slot", "i8"),  # When its sender stopped trying
        ("ready_slot", "i8"),  # The first in which its next attempt can be prepared
        ("wake_slot", "i8"),  # Its grant needs no attention before this.
        *((name, column.dtype) for name, column in vars(Packets.empty()).items()),
        ("number", "i8"),  # Ascending
        ("source_row", "i8"),
        ("width", "i8"),
        ("curve", "i8"),  # Its row of the error curves
        ("first_receiver", "i8"),
        ("end_receiver", "i8"),
        ("addressees", "i8"),
        ("missing", "i8"),  # Addressees that do not have it
        ("last_nacks", "i8"),  # Those of them that decoded the SCI of its last attempt
        ("attempts", "i8"),
        ("sent_slot", "i8"),  # Of its last attempt
        ("ending", "i8"),
        # Where there are no slots: from its first slot's start, and up to its last one's end
        ("release_offset_us", "i8"),
        ("end_margin_us", "i8"),
        ("bits_left", "f8"),
        ("energy_mj", "f8"),
        ("last_mj", "f8"),  # Of its last attempt
        # A unicast's own share of what its receiver last heard, which an observation leaves out
        ("own_slot", "i8"),
        ("own_subchannel", "i8"),
        ("own_mw", "f8"),
    ],
    align=True,
)
QueuedPackets = Annotated[NDArray[Any], Layout(PACKET)]


class Receivers(NamedTuple):
    """The stations that may decode each packet, from its `first_receiver` to its `end_receiver`.

    They ascend within a packet. A unicast has one.
    """

    station: SmallInts
    row: SmallInts
    link: SmallInts  # Its place among the sender's links in this step, or -1 out of range
    distance_m: Singles  # In the step of the release
    is_addressee: Bools
    needed_sinr: Singles  # At which it decodes, drawn from the BLER curve
    sinr: Singles  # Summed over the attempts
    snr: Singles  # What that would be without interference
    listened: Bools  # In any of the attempts
    decoded_slot: SmallInts


def new_receivers(capacity: int) -> Receivers:
    types: dict[str, Any] = Receivers.__annotations__
    return Receivers(*(np.empty(capacity, one.__metadata__[0].dtype) for one in types.values()))


@helper
def receivers_of(packet: Any) -> range:
    """The indices are unsigned, so that numba need not check for negative ones."""
    return range(np.uint64(packet.first_receiver), np.uint64(packet.end_receiver))


@helper
def close(packet: Any, slot: int, ending: int) -> None:
    packet.closed_slot = slot
    packet.ending = ending
