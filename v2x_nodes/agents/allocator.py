"""What every allocator is, and the two baselines."""

from abc import ABC, abstractmethod

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.radio.contract import PAYLOAD, WAIT, Allocations, Observations
from v2x_nodes.scenario.settings import Scenario

# In half duplex, two vehicles that always send to each other hear nothing. The baselines skip some.
SKIPPED_SHARE = 0.2


class Allocator(ABC):
    """One instance serves all vehicles for one episode, and keeps any state by vehicle number."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.seed = scenario, seed
        self.powers_dbm = np.array(scenario.radio.powers_dbm, float)

    @abstractmethod
    def allocate(self, seen: Observations) -> Allocations:
        """Decide each pending transmission of one slot."""


class _Baseline(Allocator):
    def _key(self, seen: Observations, purpose: int) -> int:
        return draws.key_of(self.seed, Stream.ALLOCATOR, seen.slot, purpose)

    def _skipping_some(self, seen: Observations, subchannel: Ints) -> Ints:
        if self.scenario.radio.duplex == "full" or not self.scenario.payloads.links:
            return subchannel
        skips = draws.uniform(self._key(seen, 0), seen.vehicle) < SKIPPED_SHARE
        return np.where(skips & (seen.kind == PAYLOAD), WAIT, subchannel)


class RandomAllocator(_Baseline):
    """Draws sub-channel and power evenly in each slot.

    On a sidelink pool it spreads a message's attempts evenly over its time, at full power, as the
    standard's random selection does.
    """

    def allocate(self, seen: Observations) -> Allocations:
        levels = len(self.powers_dbm)
        links = draws.pair(seen.vehicle, seen.link + 1)
        subchannel, level = np.divmod(
            draws.below((seen.subchannels + 1 - seen.width) * levels, self._key(seen, 1), links),
            levels,
        )
        if self.scenario.radio.pool != "shared":
            to_come = np.take(self.scenario.messages.attempts, seen.priority - 1) - seen.attempt
            now = draws.uniform(self._key(seen, 2), links) * seen.slots_left < to_come
            full_dbm = np.full(len(seen), self.powers_dbm[-1])
            return Allocations(seen.slot, np.where(now, subchannel, WAIT), full_dbm)
        return Allocations(seen.slot, self._skipping_some(seen, subchannel), self.powers_dbm[level])


class GreedyAllocator(_Baseline):
    """Sends at full power where the present gain over the last interference is best.

    A safety message has no single gain, so it takes the sub-channel that its sender found quietest.
    """

    def allocate(self, seen: Observations) -> Allocations:
        gain = np.where(seen.kind[:, None] == PAYLOAD, seen.gain, 1)
        best = np.argmax(gain / seen.interference_mw, axis=1)
        subchannel = np.minimum(best, seen.subchannels - seen.width)
        return Allocations(
            seen.slot,
            self._skipping_some(seen, subchannel),
            np.full(len(seen), self.powers_dbm[-1]),
        )
