"""One step is one ring. The channel goes round it in the same way, whoever hosts its peers."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from v2x_nodes.radio.channel import Channel, RadioResults
from v2x_nodes.radio.contract import Allocations, BlockSizes, Observations, Outbox
from v2x_nodes.radio.tally import Tally, new_tally
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.incidents import Incident, Incidents
from v2x_nodes.sim.stopwatch import Stopwatch
from v2x_nodes.traffic.state import DriverCommands, Traffic, Warnings


class Peers(Protocol):
    """The parts that act once a step, in the order in which the channel calls on them."""

    def traffic(self) -> Traffic: ...
    def outbox(self) -> Outbox: ...
    def block_sizes(self) -> BlockSizes: ...
    def deliver(self, results: RadioResults) -> DriverCommands: ...


@dataclass
class StepRecord:
    traffic: Traffic
    outbox: Outbox
    sizes: BlockSizes
    results: RadioResults
    commands: DriverCommands
    incidents: list[Incident]
    new_warnings: Warnings
    tally: Tally


def run_ring(
    scenario: Scenario,
    seed: int,
    peers: Peers,
    allocate: Callable[[Observations], Allocations],
    watch: Stopwatch,
    pace: float | None = None,
) -> Iterator[StepRecord]:
    """Run one episode. `pace` caps its speed, as a multiple of real time."""
    channel, incidents = Channel(scenario, seed), Incidents(scenario)
    watch.restart()
    due = time.monotonic()
    for _ in range(scenario.steps):
        traffic = peers.traffic()
        watch.lap("traffic")
        outbox = peers.outbox()
        watch.lap("vehicles")
        sizes = peers.block_sizes()
        watch.lap("tbs_agent")
        channel.begin_step(traffic, outbox, sizes)
        for _ in range(scenario.radio.slots_per_step):
            seen = channel.observe()
            watch.lap("channel")
            allocations = allocate(seen)
            watch.lap("allocator")
            channel.transmit(allocations)
        results = channel.end_step()
        watch.lap("channel")
        if pace:
            # After a pause, catch up by one step at most.
            due = max(due + STEP_S / pace, time.monotonic() - STEP_S / pace)
            time.sleep(max(0, due - time.monotonic()))
            watch.lap("pacing")
        commands = peers.deliver(results)
        watch.lap("vehicles")
        found = incidents.update(traffic, outbox, results.receptions, commands, results.tally)
        counted = results.tally if traffic.step >= scenario.warm_up_steps else new_tally()
        yield StepRecord(traffic, outbox, sizes, results, commands, *found, counted)
        watch.lap("results")
