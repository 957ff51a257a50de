"""The central node. It runs the slots, writes the results, and names a node that falls silent."""

import contextlib
import math
from typing import TypeVar

from v2x_msgs.msg import Kpis

from v2x_nodes.radio.channel import RadioResults
from v2x_nodes.radio.contract import Allocations, BlockSizes, Observations, Outbox
from v2x_nodes.results.recorder import Recorder
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.ros.graph import TOPICS
from v2x_nodes.ros.graph_node import START_UP_S, GraphNode
from v2x_nodes.ros.job import Job
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.sim.ring import run_ring
from v2x_nodes.traffic.state import DriverCommands, Traffic

T = TypeVar("T")


class TopicPeers:
    """The channel's peers, as topics."""

    def __init__(self, node: GraphNode) -> None:
        self._node = node
        self._timeout_s, self._step = START_UP_S, -1

    def traffic(self) -> Traffic:
        self._step += 1
        # The user may pause SUMO-GUI for any time.
        return self._node.take(
            "v2x/traffic", Traffic, None if self._node.job.gui else self._timeout_s
        )

    def outbox(self) -> Outbox:
        self._outbox = self._node.take("v2x/outbox", Outbox, self._timeout_s)
        while self._outbox.step < self._step:  # A repeat for a user's tbs_agent
            self._outbox = self._node.take("v2x/outbox", Outbox, self._timeout_s)
        return self._outbox

    def block_sizes(self) -> BlockSizes:
        return self._answer("v2x/block_sizes", BlockSizes, "step", self._outbox.step)

    def allocate(self, seen: Observations) -> Allocations:
        self._node.give("v2x/observations", seen)
        if seen.slot == 0 and "allocator" in self._node.job.external:
            self._node.repeat(lambda: self._node.give("v2x/observations", seen), "v2x/allocations")
        self._timeout_s = self._node.job.timeout_s
        return self._answer("v2x/allocations", Allocations, "slot", seen.slot)

    def _answer(self, topic: str, kind: type[T], counter: str, now: int) -> T:
        """A user's node may answer the repeats of the first question too."""
        while True:
            answer = self._node.take(topic, kind, self._timeout_s)
            external = TOPICS[topic].giver in self._node.job.external
            if not (external and (getattr(answer, counter), now) == (0, 1)):
                return answer

    def deliver(self, results: RadioResults) -> DriverCommands:
        self._node.give("v2x/receptions", results.receptions)
        self._node.give("v2x/measurements", results.measurements)
        self._node.give("v2x/feedback", results.feedback)
        return self._node.take("v2x/driver_commands", DriverCommands, self._timeout_s)


def run(job: Job) -> None:
    scenario = job.scenario
    with contextlib.closing(
        Recorder(RunFolder(job.folder), scenario, "ros", job.record)
    ) as recorder:
        node = GraphNode("channel", job)
        # The clock starts once the graph is up, with the first vehicles' nodes.
        node.wait(node.inputs["v2x/traffic"].__len__)
        node.wait(node.inputs["v2x/outbox"].__len__, START_UP_S)
        peers = TopicPeers(node)
        for record in run_ring(scenario, scenario.seed, peers, peers.allocate, recorder.watch):
            recorder.add(record, scenario.seed)
            step = record.traffic.step
            if (step + 1) % steps_in(1) == 0 or step + 1 == scenario.steps:
                kpis = recorder.kpis()
                values = [math.nan if value is None else value for value in kpis.values()]
                node.outputs["v2x/kpis"].publish(Kpis(step=step, name=list(kpis), value=values))
