"""The embedded host: all parts in one process, called in turn."""

from collections.abc import Generator
from pathlib import Path

from v2x_nodes.agents.factory import make_allocator, make_block_size_policy
from v2x_nodes.radio.channel import RadioResults
from v2x_nodes.radio.contract import BlockSizes, Outbox
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.ring import StepRecord, run_ring
from v2x_nodes.sim.stopwatch import Stopwatch
from v2x_nodes.traffic.road import Road, open_road
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.fleet import Fleet, Reports


class LocalPeers:
    _state: Traffic
    _reports: Reports

    def __init__(self, scenario: Scenario, seed: int, road: Road) -> None:
        self._road = road
        self._fleet = Fleet(scenario, seed)
        self.tbs = make_block_size_policy(scenario, seed)
        self._commands = DriverCommands(-1)

    def traffic(self) -> Traffic:
        self._state = self._road.advance(self._commands)
        return self._state

    def outbox(self) -> Outbox:
        self._reports = self._fleet.begin_step(self._state)
        return self._reports.outbox

    def block_sizes(self) -> BlockSizes:
        return self.tbs.choose_all(self._state.step, self._reports.channels, self._reports.drivers)

    def deliver(self, results: RadioResults) -> DriverCommands:
        self.tbs.learn(results.feedback)
        self._commands = self._fleet.end_step(results.receptions, results.measurements)
        return self._commands


def run_episode(
    scenario: Scenario,
    seed: int,
    watch: Stopwatch | None = None,
    gui: bool = False,
    pace: float | None = None,
    folder: Path | None = None,
) -> Generator[StepRecord, None, None]:
    """`folder` is where the agents keep what they learn."""
    allocator = make_allocator(scenario, seed)
    with open_road(scenario, seed, gui) as road:
        peers = LocalPeers(scenario, seed, road)
        with peers.tbs.saving(folder):
            yield from run_ring(
                scenario, seed, peers, allocator.allocate, watch or Stopwatch(), pace
            )
