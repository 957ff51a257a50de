"""Where the parts that a simulation calls on live: in its own process, or behind ROS topics."""

import contextlib
from abc import ABC, abstractmethod
from pathlib import Path

from v2x_nodes.agents.block_size import BlockSizes, SizeAgent
from v2x_nodes.agents.deciding import Contract, Decision, decider, deciding
from v2x_nodes.agents.factory import Policy
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.contract import Answer, Feedback, Measurements
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.fleet import Fleet, Reports
from v2x_nodes.vehicles.services.messages import Outbox, Receptions


class Host(ABC):
    """The first five methods are in the order in which a step calls them."""

    seed: int
    contract: Contract

    @abstractmethod
    def traffic(self) -> Traffic: ...

    @abstractmethod
    def outbox(self) -> Outbox: ...

    @abstractmethod
    def block_sizes(self) -> BlockSizes: ...

    @abstractmethod
    def decide(self, decision: Decision) -> Answer: ...

    @abstractmethod
    def deliver(
        self, receptions: Receptions, measurements: Measurements, feedback: Feedback
    ) -> DriverCommands: ...

    def inject(self, event: Event) -> Event:
        raise BadInput("over ROS 2, the traffic node takes injections")

    def deciding(self) -> contextlib.AbstractContextManager[object]:
        """Return what a step's calls of `decide` run in."""
        return contextlib.nullcontext()

    def close(self) -> None:  # noqa: B027
        pass


class LocalHost(Host):
    """All parts in one process.

    Args:
        gui: Whether to open SUMO-GUI.
        folder: Where the block-size policy keeps what it learns.
    """

    _traffic: Traffic
    _reports: Reports

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        policy: Policy,
        tbs: SizeAgent,
        gui: bool = False,
        folder: Path | None = None,
    ) -> None:
        self.seed = seed
        self.contract = Contract.of(policy)
        self._policy = policy
        self._decide = decider(policy)
        self._tbs = tbs
        self._commands = DriverCommands(-1)
        with contextlib.ExitStack() as stack:
            self._road = stack.enter_context(open_road(scenario, seed, gui))
            self._fleet = Fleet(scenario, seed)
            stack.enter_context(tbs.saving(folder))
            self._open = stack.pop_all()

    def skip(self, steps: int) -> None:
        """Let the traffic move alone, before the first step."""
        for step in range(steps):
            self._road.advance(DriverCommands(step))

    def traffic(self) -> Traffic:
        self._traffic = self._road.advance(self._commands)
        return self._traffic

    def outbox(self) -> Outbox:
        self._reports = self._fleet.begin_step(self._traffic)
        return self._reports.outbox

    def block_sizes(self) -> BlockSizes:
        reports = self._reports
        return self._tbs.choose_all(self._traffic.step, reports.channels, reports.drivers)

    def decide(self, decision: Decision) -> Answer:
        return self._decide(decision)

    def deliver(
        self, receptions: Receptions, measurements: Measurements, feedback: Feedback
    ) -> DriverCommands:
        self._tbs.learn(feedback)
        self._commands = self._fleet.end_step(receptions, measurements)
        return self._commands

    def inject(self, event: Event) -> Event:
        return self._road.inject(event)

    def deciding(self) -> contextlib.AbstractContextManager[object]:
        return deciding(self._policy)

    def close(self) -> None:
        self._open.close()
