"""Find near misses, by the time to collision and by the post-encroachment time."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Ints, rows_of
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.traffic import SafetySettings
from v2x_nodes.traffic.conflict import (
    ALIGNED_COS,
    carried_on,
    contact_within,
    motions_of,
    steady_motions_of,
)
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.traffic.sumo.contact import first_strikes

CREEPING_MPS = 1.0  # Vehicles slower than this have no near miss, however close they come.


class CloseCall(NamedTuple):
    """A near miss between two vehicles."""

    striker: int  # The vehicle that would have run into the other
    struck: int
    seconds: float  # The time to collision, or the post-encroachment time


class CloseCalls:
    """Finds the near misses among each step's encounters.

    Args:
        settings: Gives the thresholds `near_miss_ttc_s` and `near_miss_pet_s`.
    """

    def __init__(self, settings: SafetySettings) -> None:
        self._ttc_s = settings.near_miss_ttc_s
        self._past: deque[Traffic] = deque(maxlen=steps_in(settings.near_miss_pet_s))

    def by_time_to_collision(self, traffic: Traffic) -> Iterator[CloseCall]:
        met = traffic.encounters
        for row in np.flatnonzero(met.ttc_s < self._ttc_s):
            pair = int(met.watched[row]), int(met.other[row])
            ttc_s = float(met.ttc_s[row])
            rows = traffic.vehicle.searchsorted(pair)
            if traffic.closing_mps(rows) > CREEPING_MPS:
                at_contact = carried_on(steady_motions_of(traffic)[rows], np.full(2, ttc_s))
                striker, struck = pair if first_strikes(*at_contact) else pair[::-1]
                yield CloseCall(striker, struck, round(ttc_s, 3))

    def by_encroachment(self, traffic: Traffic) -> list[CloseCall]:
        """Find the moving pairs of which one is now where the other crossed a moment ago.

        Call this once in each step.
        """
        met = traffic.encounters
        found = []
        # Each pair is tried both ways round.
        ends: Ints = np.array(
            [np.append(met.watched, met.other), np.append(met.other, met.watched)]
        )
        rows = traffic.vehicle.searchsorted(ends)
        across = np.abs(np.cos(np.subtract(*traffic.yaw_rad[rows]))) < ALIGNED_COS
        late, early = ends[:, across & (traffic.speed_mps[rows] > CREEPING_MPS).all(axis=0)]
        if len(late):
            now = motions_of(traffic)[traffic.vehicle.searchsorted(late)]
            for ago, past in enumerate(self._past, start=1):
                if ((then := rows_of(early, past.vehicle)) >= 0).any():
                    touch = np.isfinite(contact_within(now, motions_of(past)[then], 0))
                    found += [
                        CloseCall(int(late[i]), int(early[i]), round(ago * STEP_S, 1))
                        for i in np.flatnonzero(touch & (then >= 0))
                    ]
        self._past.appendleft(traffic)
        return found
