"""Keep a vehicle from entering the road into a crash."""

import numpy as np

from v2x_nodes.core.arrays import Bools, rows_of
from v2x_nodes.traffic.conflict import BEHIND, STOP, contact_within, kinds_of, motions_of
from v2x_nodes.traffic.state import Traffic

CLEAR_S = 4.0
MARGIN_M = 0.5


class Admission:
    """SUMO makes room only among the bodies that are in their lane and keep the rules.

    A vehicle that it inserts in the way of another stays out of the world until the way is clear.
    """

    def __init__(self) -> None:
        self._admitted = np.empty(0, np.int64)

    def admit(
        self, traffic: Traffic, off_lane: Bools, unruly: Bools, *, exempt: Bools, jumped: Bools
    ) -> Bools:
        """Return which vehicles are on the road. `exempt` ones enter wherever they are.

        One that `jumped` misses this step and enters anew, so that its track has a gap there.
        """
        admitted = (rows_of(traffic.vehicle, self._admitted) >= 0) & ~jumped
        if admitted.all():
            return admitted
        others = np.flatnonzero(admitted & (off_lane | unruly))
        motions = motions_of(traffic)
        motions[:, STOP] = np.inf
        theirs = motions[others]
        for row in np.flatnonzero(~admitted & ~jumped):
            own = np.repeat(motions[row : row + 1], len(others), axis=0)
            meets = np.isfinite(contact_within(own, theirs, CLEAR_S, MARGIN_M))
            is_leader = ~off_lane[others] & (kinds_of(theirs, own) == BEHIND)
            admitted[row] = exempt[row] or not (meets & ~is_leader).any()
        self._admitted = traffic.vehicle[admitted]
        return admitted
