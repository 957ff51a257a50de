"""The on-board side of all vehicles, as arrays. Over ROS, each node publishes its own part."""

from dataclasses import dataclass

import numpy as np

from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.arrays import carried_over, rows_of
from v2x_nodes.radio.contract import Measurements, Outbox
from v2x_nodes.scenario.behaviours import behaviour_names, risk_classes
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.messages import compose_outbox


@dataclass
class Reports:
    """What the vehicles say at the start of a step."""

    channels: list[ChannelState]
    drivers: list[DriverContext]
    outbox: Outbox


class Fleet:
    """A vehicle knows its driver's behaviour at once and without error."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._seed = scenario, seed
        self._measured = Measurements(-1, np.empty(0, np.int64), np.empty(0), np.empty(0))

    def begin_step(self, traffic: Traffic) -> Reports:
        risk_class = risk_classes(traffic.behaviours)
        before = rows_of(traffic.vehicle, self._measured.vehicle)
        cbr = carried_over(self._measured.cbr, before, np.nan).tolist()
        snr_db = carried_over(self._measured.weakest_snr_db, before, np.nan).tolist()
        behaviours = [list(behaviour_names(mask)) for mask in traffic.behaviours.tolist()]
        who = (traffic.vehicle.tolist(), traffic.name)
        return Reports(
            [ChannelState(traffic.step, *row) for row in zip(*who, cbr, snr_db, strict=True)],
            [
                DriverContext(traffic.step, *row)
                for row in zip(*who, risk_class.tolist(), behaviours, strict=True)
            ],
            compose_outbox(traffic, risk_class, self._scenario, self._seed),
        )

    def end_step(self, measurements: Measurements) -> DriverCommands:
        """No vehicle warns its driver, so the commands are empty."""
        self._measured = measurements
        return DriverCommands(measurements.step)
