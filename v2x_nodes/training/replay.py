"""Decisions, the transitions that they make, and the memory that replays those."""

from dataclasses import dataclass

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, Singles2D, Table


@dataclass
class Decisions(Table):
    """In the order in which they were made."""

    trajectory: Ints
    features: Singles2D
    action: Ints
    reward: Floats
    terminal: Bools

    def last_rows(self) -> Ints:
        """Return the row of each trajectory's last decision."""
        from_end = np.unique(self.trajectory[::-1], return_index=True)[1]
        return len(self.trajectory) - 1 - from_end


class Replay:
    """A ring of n-step transitions."""

    def __init__(self, capacity: int, n_step: int, discount: float) -> None:
        self._capacity, self._n_step, self._discount = capacity, n_step, discount
        self._columns: list[np.ndarray] = []
        self._written = 0

    def __len__(self) -> int:
        return min(self._written, self._capacity)

    def add(self, decisions: Decisions) -> None:
        """The last decision of a trajectory that goes on serves only as a successor."""
        made = decisions.take(np.argsort(decisions.trajectory, kind="stable"))
        last = np.searchsorted(made.trajectory, made.trajectory, side="right") - 1
        steps = np.minimum(self._n_step, last - np.arange(len(last)) + made.terminal[last])
        rows = np.flatnonzero(steps)[-self._capacity :]
        steps, last = steps[rows], last[rows]
        gain = sum(
            self._discount**k * made.reward[np.minimum(rows + k, last)] * (k < steps)
            for k in range(self._n_step)
        )
        carry = np.where(rows + steps > last, 0, self._discount**steps)
        self._write(
            made.features[rows].astype(np.float16),
            made.action[rows],
            np.asarray(gain, np.float32),
            carry.astype(np.float32),
            made.features[np.minimum(rows + steps, last)].astype(np.float16),
        )

    def sample(self, count: int, rng: np.random.Generator) -> list[np.ndarray]:
        """Return states, actions, summed rewards, the successors' discounts, and the successors."""
        rows = rng.integers(len(self), size=count)
        return [column[rows] for column in self._columns]

    def _write(self, *columns: np.ndarray) -> None:
        if not self._columns:
            self._columns = [
                np.zeros((self._capacity, *new.shape[1:]), new.dtype) for new in columns
            ]
        place = (self._written + np.arange(len(columns[0]))) % self._capacity
        for column, new in zip(self._columns, columns, strict=True):
            column[place] = new
        self._written += len(place)
