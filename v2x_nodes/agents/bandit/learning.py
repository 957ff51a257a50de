"""What both bandits share: per-vehicle state, the behaviour weights, and saving and loading."""

import contextlib
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from v2x_nodes.agents.bandit.state import FILE_NAME, Header, StateFile, read_state
from v2x_nodes.agents.block_size import BlockSizes, ChannelState, DriverContext, SizeAgent
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats2D, Ints, carried_over, joined_records, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.behaviours import BEHAVIOURS, CLASS_OF, FARS_SHARES, mask_of, shown_in
from v2x_nodes.scenario.settings import Scenario

PRIOR_ONSETS = 20  # The FARS weights count as much as this many of the driver's own onsets.
NO_BEHAVIOUR = len(BEHAVIOURS)


class LearningAgent(SizeAgent):
    """A block-size policy in which each vehicle learns independently.

    `learned` has a record for each vehicle on the road, in the order of `vehicle`.

    Args:
        scenario: Gives the block sizes and `bandit.load`.
        seed: The episode's seed.
        fields: The subclass's part of a record, as fields of a numpy dtype. They are saved by name.
    """

    def __init__(self, scenario: Scenario, seed: int, fields: list[tuple[Any, ...]]) -> None:
        super().__init__(scenario, seed)
        self.learned = np.zeros(0, [("weights", "f8", len(BEHAVIOURS)), *fields])
        self._initial = np.zeros(1, self.learned.dtype)
        self._initial["weights"] = PRIOR_ONSETS * FARS_SHARES
        self.vehicle = np.empty(0, np.int64)
        self.masks = np.empty(0, np.int64)  # Each driver's detected behaviours, as bits
        self._names: list[str] = []
        self._header = Header(policy=scenario.tbs, sizes_bits=self.sizes_bits)
        path = scenario.bandit.load
        self._loaded = read_state(Path(path), self._header, self.learned.dtype) if path else {}
        self._path: Path | None = None
        self._file: StateFile | None = None

    @abstractmethod
    def arms(self, step: int, channels: list[ChannelState], risk_class: Ints) -> Ints:
        """Return each vehicle's arm."""

    def choose_all(
        self, step: int, channels: list[ChannelState], drivers: list[DriverContext]
    ) -> BlockSizes:
        self._follow(drivers)
        risk_class = np.array([driver.risk_class for driver in drivers], np.int64)
        bits = np.array(self.sizes_bits)[self.arms(step, channels, risk_class)]
        return BlockSizes(step, self.vehicle, bits)

    def uniform_draws(self, step: int) -> Floats2D:
        """Return a draw from (0, 1) for each vehicle and arm."""
        counters = draws.pair(self.vehicle[:, None], np.arange(len(self.sizes_bits)))
        return draws.uniform(draws.key_of(self.seed, Stream.BANDIT, step), counters)

    def leading_behaviours(self) -> Ints:
        """Return each driver's behaviour of the worst class. The highest weight breaks a tie."""
        weights = self.learned["weights"]
        rank = weights / (1 + weights.sum(axis=1, keepdims=True)) - CLASS_OF
        leading = np.where(shown_in(self.masks), rank, -np.inf).argmax(axis=1)
        return np.where(self.masks, leading, NO_BEHAVIOUR)

    @contextlib.contextmanager
    def saving(self, folder: Path | None) -> Iterator[None]:
        """The file keeps vehicles that have left too, and loaded ones that never appeared."""
        self._path = folder and folder / FILE_NAME
        try:
            yield
        finally:
            if self._file:
                self._save(self._file)

    def _save(self, file: StateFile) -> None:
        absent = np.array(list(self._loaded.values()), self.learned.dtype)
        file.save([*self._names, *self._loaded], joined_records(self.learned, absent))

    def _follow(self, drivers: list[DriverContext]) -> None:
        """Add and remove records, and raise a behaviour's weight by 1 at each onset."""
        if self._path and not self._file:
            self._file = StateFile(self._path, self._header)
        vehicle = np.array([driver.vehicle for driver in drivers], np.int64)
        if not np.array_equal(vehicle, self.vehicle):
            if self._file:
                left = np.flatnonzero(rows_of(self.vehicle, vehicle) < 0)
                self._file.add_departed([self._names[row] for row in left], self.learned[left])
            before = rows_of(vehicle, self.vehicle)
            self.vehicle = vehicle
            self._names = [driver.name for driver in drivers]
            self.masks = carried_over(self.masks, before, 0)
            self.learned = carried_over(self.learned, before, self._initial)
            for row in np.flatnonzero(before < 0):
                self.learned[row] = self._loaded.pop(self._names[row], self._initial[0])
        masks = np.array([mask_of(driver.behaviours) for driver in drivers], np.int64)
        self.learned["weights"] += shown_in(masks & ~self.masks)
        self.masks = masks
        if self._file and self._file.is_due():
            self._save(self._file)
