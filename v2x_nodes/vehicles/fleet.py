"""The on-board side of all vehicles, as arrays. Over ROS, each node publishes its own part."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints, carried_over, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.contract import Measurements
from v2x_nodes.scenario.behaviours import behaviour_names
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.drivers.perception import RANGE_M
from v2x_nodes.traffic.drivers.reactions import Reactions
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.context import Detector
from v2x_nodes.vehicles.positioning import Positioning
from v2x_nodes.vehicles.services.composer import Composer
from v2x_nodes.vehicles.services.messages import Beacons, Outbox, Receptions
from v2x_nodes.vehicles.tracks import Positions, make_tracker
from v2x_nodes.vehicles.warner import PluginWarner, TtcWarner


@dataclass
class Reports:
    """What the vehicles with a radio say at the start of a step."""

    channels: list[ChannelState]
    drivers: list[DriverContext]
    outbox: Outbox


class Fleet:
    _own: Beacons  # What each vehicle with a radio knows of itself
    _traffic: Traffic

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario = scenario
        self._seed = seed
        self._measured = Measurements(-1, np.empty(0, np.int64), np.empty(0), np.empty(0))
        self._unit_names = set(scenario.unit_names)
        self._detector = Detector(scenario, seed)
        self._positioning = Positioning(scenario, seed)
        self.composer = Composer(scenario, seed)
        self._tracker = make_tracker(scenario, RANGE_M)
        self._reactions = Reactions(scenario.drivers, seed)
        warner = scenario.safety.warner
        self._warns = warner != "none" and scenario.messages.enabled
        self._warner = (PluginWarner if ":" in warner else TtcWarner)(scenario, seed)

    def begin_step(self, everyone: Traffic) -> Reports:
        if self._unit_names and (taken := self._unit_names.intersection(everyone.name)):
            raise BadInput(f"roadside_units: a vehicle is named {min(taken)} too")
        self._traffic = traffic = everyone.take(self._equipped(everyone))
        self._own = own = self._positioning.update(traffic, self._detector.update(traffic))
        before = rows_of(traffic.vehicle, self._measured.vehicle)
        cbr = carried_over(self._measured.cbr, before, np.nan).tolist()
        snr_db = carried_over(self._measured.weakest_snr_db, before, np.nan).tolist()
        behaviours = map(list, map(behaviour_names, own.behaviours.tolist()))
        who = (itertools.repeat(traffic.step), traffic.vehicle.tolist(), traffic.name)
        return Reports(
            channels=list(map(ChannelState, *who, cbr, snr_db)),
            drivers=list(map(DriverContext, *who, own.risk_class.tolist(), behaviours)),
            outbox=self.composer.compose(traffic, own),
        )

    def end_step(self, receptions: Receptions, measurements: Measurements) -> DriverCommands:
        """Warn drivers, and let those who have had the time to react brake."""
        self._measured = measurements
        self.composer.hear(receptions)
        traffic, step = self._traffic, measurements.step
        if not self._warns:
            return DriverCommands(step)
        # An evading driver's warning sounds for as long as letting go of the brake would be unsafe.
        own = replace(
            self._own, accel_mps2=np.where(traffic.signals.evading, 0, self._own.accel_mps2)
        )
        tracks = self._tracker.update(receptions, Positions(own.sender, own.x_m, own.y_m))
        warnings = self._warner.warn(own, tracks)
        rows = rows_of(warnings.vehicle, traffic.vehicle)
        braking, accel_mps2 = self._reactions.brake(traffic, rows, warnings.ttc_s, step)
        return DriverCommands(step, braking, accel_mps2, warnings)

    def _equipped(self, traffic: Traffic) -> Ints:
        """A vehicle's draw is the same at every share. An ego has a radio unless none does."""
        draw = draws.uniform(draws.key_of(self._seed, Stream.EQUIPMENT), traffic.vehicle)
        for name in set(self._scenario.traffic.egos).intersection(traffic.name):
            draw[traffic.name.index(name)] = 0
        return np.flatnonzero(draw < self._scenario.safety.equipped)
