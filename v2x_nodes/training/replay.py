"""Decisions, the transitions that they make, and the memory that replays those."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Floats, Ints, Singles, Singles2D, Table


@dataclass
class Decisions(Table):
    """An agent's decisions, in the order in which they were made."""

    trajectory: Ints  # Decisions with the same number follow from each other.
    features: Singles2D
    action: Ints
    reward: Floats
    terminal: Bools

    def last_rows(self) -> Ints:
        """Return the row of each trajectory's last decision."""
        from_end = np.unique(self.trajectory[::-1], return_index=True)[1]
        return len(self.trajectory) - 1 - from_end


class Transitions(NamedTuple):
    """n-step transitions. The Q-target is `reward + discount * Q(next_state)`."""

    state: NDArray[np.float16]
    action: Ints
    reward: Singles  # The discounted sum over the steps
    discount: Singles  # 0 if the trajectory ended within the steps
    next_state: NDArray[np.float16]


class Replay:
    """A ring buffer of n-step transitions.

    Args:
        capacity: The most transitions that it keeps.
        n_step: The number of rewards that a transition sums before it bootstraps.
        discount: The discount factor per decision.
    """

    _memory: Transitions  # Allocated at the first write, which gives the number of features

    def __init__(self, capacity: int, n_step: int, discount: float) -> None:
        self._capacity = capacity
        self._n_step = n_step
        self._discount = discount
        self._written = 0

    def __len__(self) -> int:
        return min(self._written, self._capacity)

    def add(self, decisions: Decisions) -> None:
        """The last decision of an unfinished trajectory serves only as a next state."""
        ordered = decisions.take(np.argsort(decisions.trajectory, kind="stable"))
        last = np.searchsorted(ordered.trajectory, ordered.trajectory, side="right") - 1
        end = np.where(ordered.terminal[last], last + 1, last)
        steps = np.minimum(self._n_step, end - np.arange(len(end)))
        rows = np.flatnonzero(steps)[-self._capacity :]
        steps, last = steps[rows], last[rows]
        reward = sum(
            np.where(k < steps, self._discount**k * ordered.reward[np.minimum(rows + k, last)], 0)
            for k in range(self._n_step)
        )
        self._write(
            Transitions(
                state=ordered.features[rows].astype(np.float16),
                action=ordered.action[rows],
                reward=np.asarray(reward, np.float32),
                discount=np.where(rows + steps > last, 0, self._discount**steps).astype(np.float32),
                next_state=ordered.features[np.minimum(rows + steps, last)].astype(np.float16),
            )
        )

    def sample(self, count: int, rng: np.random.Generator) -> Transitions:
        rows = rng.integers(len(self), size=count)
        return Transitions._make(column[rows] for column in self._memory)

    def _write(self, new: Transitions) -> None:
        if not self._written:
            self._memory = Transitions._make(
                np.zeros((self._capacity, *column.shape[1:]), column.dtype) for column in new
            )
        rows = (self._written + np.arange(len(new.action))) % self._capacity
        for stored, column in zip(self._memory, new, strict=True):
            stored[rows] = column  # type: ignore[index]
        self._written += len(rows)
