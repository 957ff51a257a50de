"""One episode that its caller steps slot by slot, on arrays."""

import contextlib
from collections.abc import Iterator

from v2x_nodes.radio.channel import Channel
from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.radio.records import Outcomes
from v2x_nodes.radio.tally import new_tally
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.embedded import LocalPeers
from v2x_nodes.sim.kpis import total
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands


class SlotEnv:
    """`seen` is the observation to answer, or None once the episode is over."""

    seen: Observations | None

    def __init__(self, scenario: Scenario, seed: int, peers: LocalPeers) -> None:
        self._scenario, self._peers = scenario, peers
        self._channel = Channel(scenario, seed)
        self.tally = new_tally()
        self._begin_step()
        self._last_step = self._channel.step + scenario.steps

    def step(self, allocations: Allocations) -> Outcomes:
        """Run the slot, and return what came of each pending transmission."""
        channel = self._channel
        outcomes = channel.transmit(allocations)
        if channel.slot % self._scenario.radio.slots_per_step:
            self.seen = channel.observe()
            return outcomes
        results = channel.end_step()
        if channel.step >= self._scenario.warm_up_steps:
            self.tally = total([self.tally, results.tally])
        self._peers.deliver(results)
        if channel.step + 1 < self._last_step:
            self._begin_step()
        else:
            self.seen = None
        return outcomes

    def v2i_sum_mbps(self) -> float:
        """Return the uplinks' summed rate in the last slot."""
        return self._channel.v2i_sum_mbps()

    def _begin_step(self) -> None:
        peers = self._peers
        self._channel.begin_step(peers.traffic(), peers.outbox(), peers.block_sizes())
        self.seen = self._channel.observe()


@contextlib.contextmanager
def open_env(scenario: Scenario, seed: int, warm_up_steps: int = 0) -> Iterator[SlotEnv]:
    """Traffic first moves alone for `warm_up_steps`, which do not count in the duration."""
    with open_road(scenario, seed) as road:
        for step in range(warm_up_steps):
            road.advance(DriverCommands(step))
        yield SlotEnv(scenario, seed, LocalPeers(scenario, seed, road))
