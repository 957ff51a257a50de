"""The central node. It runs the simulation, writes the results, and names a node that is silent."""

import contextlib
import math
from typing import TypeVar

from v2x_msgs.msg import Kpis

from v2x_nodes.agents.block_size import BlockSizes
from v2x_nodes.agents.deciding import Contract, Decision
from v2x_nodes.radio.contract import (
    Allocations,
    Answer,
    Feedback,
    Grants,
    Measurements,
    Observations,
)
from v2x_nodes.results.recorder import Outputs, Recorder
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.ros.graph import TOPICS
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.sim.host import Host
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.sim.trace import Trace
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.services.messages import Outbox, Receptions

T = TypeVar("T")


class TopicHost(Host):
    """The simulation's other parts, as topics."""

    def __init__(self, node: GraphNode) -> None:
        self._node = node
        self._timeout_s = node.job.start_up_s
        self._step = -1
        self._is_external = "allocator" in node.job.external
        self.seed = node.job.scenario.seed
        self.contract = Contract()
        if not self._is_external:
            self.contract = node.take("v2x/contract", Contract, self._timeout_s)

    def traffic(self) -> Traffic:
        self._step += 1
        # A user may pause SUMO-GUI.
        timeout_s = math.inf if self._node.job.gui else self._timeout_s
        return self._node.take("v2x/traffic", Traffic, timeout_s)

    def outbox(self) -> Outbox:
        outbox = self._node.take("v2x/outbox", Outbox, self._timeout_s)
        while outbox.step < self._step:  # A repeat for a user's tbs_agent
            outbox = self._node.take("v2x/outbox", Outbox, self._timeout_s)
        return outbox

    def block_sizes(self) -> BlockSizes:
        return self._answer("v2x/block_sizes", BlockSizes, "step", self._step)

    def decide(self, decision: Decision) -> Answer:
        node = self._node
        self._timeout_s = node.job.timeout_s
        if not isinstance(decision, Observations):
            node.give("v2x/requests", decision)
            return node.take("v2x/grants", Grants, self._timeout_s)
        node.give("v2x/observations", decision)
        if decision.slot == 0 and self._is_external:
            node.repeat(lambda: node.give("v2x/observations", decision), "v2x/allocations")
        return self._answer("v2x/allocations", Allocations, "slot", decision.slot)

    def _answer(self, topic: str, kind: type[T], counter: str, now: int) -> T:
        """A user's node may answer the repeats of the first question too."""
        is_external = TOPICS[topic].giver in self._node.job.external
        while True:
            answer = self._node.take(topic, kind, self._timeout_s)
            if not (is_external and now == 1 and getattr(answer, counter) == 0):
                return answer

    def deliver(
        self, receptions: Receptions, measurements: Measurements, feedback: Feedback
    ) -> DriverCommands:
        self._timeout_s = self._node.job.timeout_s
        self._node.give("v2x/receptions", receptions)
        self._node.give("v2x/measurements", measurements)
        self._node.give("v2x/feedback", feedback)
        return self._node.take("v2x/driver_commands", DriverCommands, self._timeout_s)


def run(node: GraphNode) -> None:
    job = node.job
    scenario = job.scenario
    trace = Trace(**job.trace) if job.trace else None
    recorder = Recorder(RunFolder(job.folder), scenario, "ros", Outputs(job.record, trace))
    with contextlib.closing(recorder):
        node.open_topics()
        simulation = Simulation.on_host(
            scenario, TopicHost(node), trace=trace, watch=recorder.watch
        )
        # The clock starts once the graph is up, with the first vehicles' nodes.
        node.wait(node.inputs["v2x/traffic"].__len__)
        node.wait(node.inputs["v2x/outbox"].__len__, job.start_up_s)
        for record in simulation:
            recorder.add(record, scenario.seed)
            step = record.traffic.step
            if (step + 1) % steps_in(1) == 0 or simulation.done:
                kpis = simulation.kpis()
                values = [math.nan if value is None else value for value in kpis.values()]
                node.outputs["v2x/kpis"].publish(Kpis(step=step, name=list(kpis), value=values))
