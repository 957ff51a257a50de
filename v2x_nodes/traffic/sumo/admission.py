"""Keep a vehicle off the road while entering it would cause a crash."""

import numpy as np

from v2x_nodes.core.arrays import Bools, rows_of
from v2x_nodes.traffic.conflict import BEHIND, STOP, contact_within, kinds_of, motions_of
from v2x_nodes.traffic.state import Traffic

CLEAR_S = 4.0
ENTRY_MARGIN_M = 0.5


class Admission:
    """SUMO finds a safe gap only among the bodies that are in their lane and keep the rules.

    A vehicle that it inserts in the way of another stays out of the world until the way is clear.
    """

    def __init__(self) -> None:
        self._admitted = np.empty(0, np.int64)

    def admit(
        self,
        traffic: Traffic,
        off_lane: Bools,
        ignores_priority: Bools,
        *,
        exempt: Bools,
        teleported: Bools,
    ) -> Bools:
        """Return which vehicles are on the road. `exempt` ones enter wherever they are.

        One that `teleported` misses this step and enters anew, so that its track has a gap.
        """
        admitted = (rows_of(traffic.vehicle, self._admitted) >= 0) & ~teleported
        if admitted.all():
            return admitted
        others = np.flatnonzero(admitted & (off_lane | ignores_priority))
        motions = motions_of(traffic)
        motions[:, STOP] = np.inf
        theirs = motions[others]
        for row in np.flatnonzero(~admitted & ~teleported):
            own = np.repeat(motions[row : row + 1], len(others), axis=0)
            meets = np.isfinite(contact_within(own, theirs, CLEAR_S, ENTRY_MARGIN_M))
            is_leader = ~off_lane[others] & (kinds_of(theirs, own) == BEHIND)
            admitted[row] = exempt[row] or not (meets & ~is_leader).any()
        self._admitted = traffic.vehicle[admitted]
        return admitted
