"""Lasting places in an array for vehicles that come and go."""

import numpy as np

from v2x_nodes.arrays import Ints, carried_over, rows_of


class Seats:
    """A vehicle keeps its seat until it leaves. Then a newcomer takes it."""

    def __init__(self) -> None:
        self._vehicle = self.taken = np.empty(0, np.int64)  # For each row
        self.count = 0  # The most that were ever taken

    def update(self, vehicle: Ints) -> Ints:
        """Seat the vehicles, which ascend, and return the seats of the newcomers."""
        self._vehicle, self.taken = vehicle, self.of(vehicle)
        self.count, new = max(self.count, len(vehicle)), self.taken < 0
        if new.any():
            self.taken[new] = np.setdiff1d(np.arange(self.count), self.taken)[: new.sum()]
        return self.taken[new]

    def of(self, vehicle: Ints) -> Ints:
        """Return each vehicle's seat, or -1."""
        return carried_over(self.taken, rows_of(vehicle, self._vehicle), -1)
