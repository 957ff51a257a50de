"""The period that each beacon or CAM asks a sidelink to reserve (`messages.reservation`)."""

import numpy as np

from v2x_nodes.core.arrays import Ints, carried_over, rows_of
from v2x_nodes.scenario.settings import Scenario


class ReservationPeriods:
    """Among several periods, a message takes the nearest to its sender's last interval."""

    def __init__(self, scenario: Scenario) -> None:
        periods_ms = scenario.messages.reserved_periods_ms or (0,)
        self._period_slots = np.array([scenario.radio.slots_in(one) for one in periods_ms])
        self._station = np.empty(0, np.int64)
        self._last_slot = np.empty(0)

    def period_slots(self, station: Ints, sender: Ints, slot: Ints) -> Ints:
        """`station` has all that are present. The messages are by sender, and then by time."""
        if len(self._period_slots) == 1:
            return np.full(len(sender), self._period_slots[0])
        self._last_slot = carried_over(self._last_slot, rows_of(station, self._station), np.nan)
        self._station = station
        rows = station.searchsorted(sender)
        before = np.where(np.diff(sender, prepend=-1) == 0, np.roll(slot, 1), self._last_slot[rows])
        self._last_slot[rows] = slot
        interval_slots = np.nan_to_num(slot - before)  # A first message takes the shortest.
        return self._period_slots[
            np.abs(interval_slots[:, None] - self._period_slots).argmin(axis=1)
        ]
