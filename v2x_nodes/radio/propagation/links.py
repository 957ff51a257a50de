"""Who can hear whom in one step, and with what mean gain."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, Singles, SmallInts
from v2x_nodes.core.kernel import helper


class Links(NamedTuple):
    """Neighbour lists. Those of the station in row r are the links `start[r]` to `start[r + 1]`.

    Each station is its own neighbour too, so with everyone in range the lists are the dense rows
    of a matrix. Gains are linear, and include the antennas.
    """

    station: Ints  # For each row
    row_before: Ints  # Each row's in the last step, or -1
    row_now: Ints  # For each row of the last step, or -1
    moved_m: Floats  # Since the last step. It is infinite for a newcomer.
    start: Ints
    receiver_row: SmallInts  # For each link, ascending within a list
    receiver: SmallInts
    distance_m: Singles
    gain: Singles
    shadow: Singles  # Kept only with the link from the lower row


@helper
def link_to(links: Links, row: int, station: int) -> int:
    """Return a station's place in the list of a row, or -1 if it is out of range."""
    listed = links.receiver[links.start[row] : links.start[row + 1]]
    place = np.searchsorted(listed, station)
    return int(place) if place < len(listed) and listed[place] == station else -1


def from_db(decibels: Floats | float) -> Floats:
    return np.exp(np.multiply(decibels, np.log(10) / 10))
