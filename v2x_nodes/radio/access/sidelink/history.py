"""Each station's own transmissions of the last second. The CR and the unheard slots follow."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Ints, Layout
from v2x_nodes.core.kernel import helper

OWN_TRANSMISSION = np.dtype([("slot", "i4"), ("width", "i2"), ("priority", "i2")], align=True)


class History(NamedTuple):
    rings: Annotated[NDArray[Any], Layout(OWN_TRANSMISSION, 2)]  # Shape (stations, slots a second)
    counts: Ints  # Of all that each station has sent


@helper
def remember(history: History, station: int, packet: Any, slot: int) -> None:
    sent = history.rings[station, history.counts[station] % history.rings.shape[1]]
    sent.slot = slot
    sent.width = packet.width
    sent.priority = packet.priority
    history.counts[station] += 1


@helper
def recall(history: History, station: int, back: int) -> Any:
    """Return a station's last transmission for `back` 0, the one before for 1, and so on."""
    return history.rings[station, (history.counts[station] - 1 - back) % history.rings.shape[1]]


@helper
def count_since(history: History, station: int, first_slot: int) -> int:
    most = min(history.counts[station], history.rings.shape[1])
    count = 0
    while count < most and recall(history, station, count).slot >= first_slot:
        count += 1
    return count
