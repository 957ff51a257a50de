"""The allocators that follow a simple rule."""

import numpy as np

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.draws import Stream, extend, unit
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import PAYLOAD, WAIT, Allocations, Observations

# In half duplex, two vehicles that always send to each other hear nothing. The baselines skip some.
SKIPPED_SHARE = 0.2
SKIP_DRAW, RESOURCE_DRAW, SLOT_DRAW = range(3)
FRUGAL_SINR = 10.0  # Linear, which is 10 dB too
FRUGAL_MARGIN = 1.25


class _Baseline(Allocator):
    def _key(self, seen: Observations, purpose: int) -> int:
        return draws.key_of(self.seed, Stream.ALLOCATOR, seen.slot, purpose)

    def _full_power(self, seen: Observations) -> Floats:
        return np.full(len(seen), self.powers_dbm[-1])

    def _skipping_some(self, seen: Observations, subchannel: Ints) -> Ints:
        if self.scenario.radio.duplex == "full" or not self.scenario.payloads.links:
            return subchannel
        skips = draws.uniform(self._key(seen, SKIP_DRAW), seen.vehicle) < SKIPPED_SHARE
        return np.where(skips & (seen.kind == PAYLOAD), WAIT, subchannel)


class Edca(Allocator):
    """It stands for 802.11p's own channel access, which asks no policy."""

    def allocate(self, seen: Observations) -> Allocations:
        raise RunFailed("edca picks no resources")


class RandomAllocator(_Baseline):
    """Draws sub-channel and power evenly in each slot."""

    def allocate(self, seen: Observations) -> Allocations:
        links = draws.pair(seen.vehicle, seen.link + 1)
        starts = seen.subchannels + 1 - seen.width
        key = self._key(seen, RESOURCE_DRAW)
        subchannel, power_dbm = _draw_resources(key, links, starts, self.powers_dbm)
        return Allocations(seen.slot, self._skipping_some(seen, subchannel), power_dbm)


@kernel
def _draw_resources(key: int, links: Ints, starts: Ints, levels_dbm: Floats) -> tuple[Ints, Floats]:
    """This runs in every slot, where array operations take three times as long."""
    subchannel = np.empty_like(links)
    power_dbm = np.empty(len(links))
    for i, link in enumerate(links):
        choice = np.uint32(unit(extend(key, link)) * (starts[i] * len(levels_dbm)))
        subchannel[i], level = divmod(choice, np.uint32(len(levels_dbm)))
        power_dbm[i] = levels_dbm[level]
    return subchannel, power_dbm


class RandomSelection(_Baseline):
    """The sidelink's selection without sensing: attempts are spread evenly, at full power."""

    def allocate(self, seen: Observations) -> Allocations:
        starts = seen.subchannels + 1 - seen.width
        subchannel = draws.below(starts, self._key(seen, RESOURCE_DRAW), seen.vehicle)
        attempts = np.take(self.scenario.messages.attempts, seen.priority - 1, mode="clip")
        draw = draws.uniform(self._key(seen, SLOT_DRAW), seen.vehicle)
        is_now = draw * seen.slots_left < attempts - seen.attempt
        return Allocations(seen.slot, np.where(is_now, subchannel, WAIT), self._full_power(seen))


class GreedyAllocator(_Baseline):
    """Sends at full power where the present gain over the last interference is best.

    A safety message has no single gain, so it takes the sub-channel that its sender found quietest.
    """

    def allocate(self, seen: Observations) -> Allocations:
        gain = np.where(seen.kind[:, None] == PAYLOAD, seen.gain, 1)
        best = np.argmax(gain / seen.interference_mw, axis=1)
        subchannel = np.minimum(best, seen.subchannels - seen.width)
        return Allocations(seen.slot, self._skipping_some(seen, subchannel), self._full_power(seen))


class FrugalAllocator(GreedyAllocator):
    """Sends a payload on greedy's sub-channel, at the lowest power level that gives 10 dB of SINR.

    It waits if the present rate at full power, kept until the deadline, would carry under 1.25
    times the bits that are left. Safety messages go as under greedy.
    """

    def allocate(self, seen: Observations) -> Allocations:
        greedy, radio = super().allocate(seen), self.scenario.radio
        sinr = np.outer(
            (seen.gain / seen.interference_mw).max(axis=1), 10 ** (self.powers_dbm / 10)
        )
        level = np.minimum((sinr < FRUGAL_SINR).sum(axis=1), len(self.powers_dbm) - 1)
        bits_per_slot = radio.subchannel_mhz * radio.slot_ms * 1000 * np.log2(1 + sinr[:, -1])
        is_hopeless = bits_per_slot * seen.slots_left < FRUGAL_MARGIN * seen.bits
        waits = is_hopeless & (seen.kind == PAYLOAD)
        return Allocations(
            seen.slot, np.where(waits, WAIT, greedy.subchannel), self.powers_dbm[level]
        )
