"""One step is one ring. The channel goes round it in the same way, whoever hosts its peers."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from v2x_nodes.radio.channel import Channel, RadioResults
from v2x_nodes.radio.contract import Allocations, BlockSizes, Observations, Outbox
from v2x_nodes.radio.tally import Tally
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.stopwatch import Stopwatch
from v2x_nodes.traffic.state import Traffic


class Peers(Protocol):
    """The parts that act once a step, in the order in which the channel calls on them."""

    def traffic(self) -> Traffic: ...
    def outbox(self) -> Outbox: ...
    def block_sizes(self) -> BlockSizes: ...
    def deliver(self, results: RadioResults) -> None: ...


@dataclass
class StepRecord:
    traffic: Traffic
    sizes: BlockSizes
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
    channel = Channel(scenario, seed)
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
        results.tally["collisions"] = len(traffic.collisions)
        watch.lap("channel")
        yield StepRecord(traffic, sizes, results.tally)
        watch.lap("results")
        if pace:
            # After a pause, catch up by one step at most.
            due = max(due + STEP_S / pace, time.monotonic() - STEP_S / pace)
            time.sleep(max(0, due - time.monotonic()))
            watch.lap("pacing")
        peers.deliver(results)
        watch.lap("vehicles")
