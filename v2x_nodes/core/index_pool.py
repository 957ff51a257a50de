"""Lasting indices into an array, for vehicles that come and go."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Ints, carried_over, rows_of


class IndexPool:
    """A vehicle keeps its index until it leaves. Then a newcomer takes it."""

    def __init__(self) -> None:
        self._vehicle = np.empty(0, np.int64)
        self.taken = np.empty(0, np.int64)  # The index of each vehicle
        self.count = 0  # The most that were ever taken

    def update(self, vehicle: Ints) -> Ints:
        """Give each vehicle an index, and return those of the newcomers. `vehicle` ascends."""
        self.taken = carried_over(self.taken, rows_of(vehicle, self._vehicle), -1)
        self._vehicle = vehicle
        self.count = max(self.count, len(vehicle))
        is_new = self.taken < 0
        if is_new.any():
            free = np.setdiff1d(np.arange(self.count), self.taken)
            self.taken[is_new] = free[: is_new.sum()]
        return self.taken[is_new]

    def fit(self, state: NDArray[Any], new: Ints, axis: int = 0) -> NDArray[Any]:
        """Return an array with room for every index along `axis`, and zeros at the `new` ones."""
        by_index = np.moveaxis(state, axis, 0)
        by_index[new[new < len(by_index)]] = 0
        if self.count <= len(by_index):
            return state
        shape = list(state.shape)
        shape[axis] = self.count + self.count // 16
        larger = np.zeros(shape, state.dtype)
        np.moveaxis(larger, axis, 0)[: len(by_index)] = by_index
        return larger
