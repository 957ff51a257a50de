"""Experience, and the memory that replays it. Each message is one trajectory."""

from dataclasses import dataclass

import numpy as np

from v2x_nodes.arrays import Bools, Floats, Ints, Singles2D


@dataclass
class Experience:
    """Decisions in the order in which they were made."""

    message: Ints
    features: Singles2D
    action: Ints
    reward: Floats
    closed: Bools


class Replay:
    """A ring of n-step transitions. A state is stored once, and found again as a successor."""

    def __init__(self, capacity: int, n_step: int, discount: float) -> None:
        self._capacity, self._n_step, self._discount = capacity, n_step, discount
        self._features = np.empty((0, 0), np.float16)
        self._action = np.zeros(capacity, np.int64)
        self._successor = np.zeros(capacity, np.int64)
        self._gain = np.zeros(capacity, np.float32)
        self._carry = np.zeros(capacity, np.float32)
        self._usable = np.zeros(capacity, bool)
        self._written = 0
        self._choices = np.empty(0, np.int64)

    def __len__(self) -> int:
        return len(self._choices)

    def add(self, experience: Experience) -> None:
        order = np.argsort(experience.message, kind="stable")[-self._capacity :]
        if not len(order):
            return
        message, reward, closed = (
            experience.message[order],
            experience.reward[order],
            experience.closed[order],
        )
        rows = np.arange(len(order))
        last = np.searchsorted(message, message, side="right") - 1
        # A trajectory that was cut off is not terminal: its last state is bootstrapped.
        steps = np.minimum(self._n_step, last - rows + closed[last])
        terminal = rows + steps > last
        gain = sum(
            self._discount**k * reward[np.minimum(rows + k, last)] * (k < steps)
            for k in range(self._n_step)
        )

        if not self._written:
            self._features = np.zeros((self._capacity, experience.features.shape[1]), np.float16)
        place = (self._written + rows) % self._capacity
        self._features[place], self._action[place] = (
            experience.features[order],
            experience.action[order],
        )
        self._successor[place] = place[np.minimum(rows + steps, last)]
        self._gain[place], self._carry[place] = gain, np.where(terminal, 0, self._discount**steps)
        self._usable[place] = steps > 0
        self._written += len(rows)
        self._choices = np.flatnonzero(self._usable)

    def sample(self, count: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        """Return states, actions, summed rewards, the successors' discounts, and the successors."""
        rows = self._choices[rng.integers(len(self._choices), size=count)]
        successors = self._features[self._successor[rows]]
        return (
            self._features[rows],
            self._action[rows],
            self._gain[rows],
            self._carry[rows],
            successors,
        )
