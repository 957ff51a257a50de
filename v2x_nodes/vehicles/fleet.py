"""The on-board side of all vehicles, as arrays. Over ROS, each node publishes its own part."""

from dataclasses import dataclass, replace

import numpy as np

from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints, carried_over, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.radio.contract import Beacons, Measurements, Outbox, Receptions
from v2x_nodes.scenario.behaviours import behaviour_names
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.drivers.perception import RANGE_M
from v2x_nodes.traffic.drivers.reactions import Reactions
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.vehicles.context import Detector
from v2x_nodes.vehicles.positioning import Positioning
from v2x_nodes.vehicles.services.composer import Composer
from v2x_nodes.vehicles.tracks import EtsiTracker, Tracker
from v2x_nodes.vehicles.warner import PluginWarner, TtcWarner


@dataclass
class Reports:
    """What the vehicles with a radio say at the start of a step."""

    channels: list[ChannelState]
    drivers: list[DriverContext]
    outbox: Outbox


class Fleet:
    own: Beacons  # What each vehicle with a radio knows of itself
    _traffic: Traffic

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._seed, warner = scenario, seed, scenario.safety.warner
        self._measured = Measurements(-1, np.empty(0, np.int64), np.empty(0), np.empty(0))
        self._detector, self._positioning = Detector(scenario, seed), Positioning(scenario, seed)
        self.composer = Composer(scenario, seed)
        self._tracker = (EtsiTracker if scenario.messages.etsi else Tracker)(RANGE_M)
        self._reactions = Reactions(scenario.drivers, seed)
        self._warns = warner != "none" and scenario.messages.enabled
        self._warner = (PluginWarner if ":" in warner else TtcWarner)(scenario, seed)

    def begin_step(self, everyone: Traffic) -> Reports:
        self._traffic = traffic = everyone.take(self._equipped(everyone))
        self.own = own = self._positioning.update(traffic, self._detector.update(traffic))
        before, step = (
            rows_of(traffic.vehicle, self._measured.vehicle),
            [traffic.step] * len(own.step),
        )
        cbr = carried_over(self._measured.cbr, before, np.nan).tolist()
        snr_db = carried_over(self._measured.weakest_snr_db, before, np.nan).tolist()
        behaviours = map(list, map(behaviour_names, own.behaviours.tolist()))
        who = (step, traffic.vehicle.tolist(), traffic.name)
        return Reports(
            list(map(ChannelState, *who, cbr, snr_db)),
            list(map(DriverContext, *who, own.risk_class.tolist(), behaviours)),
            self.composer.compose(traffic, own),
        )

    def end_step(self, receptions: Receptions, measurements: Measurements) -> DriverCommands:
        """Warn drivers, and let those who have had the time to react brake."""
        self._measured, traffic, step = measurements, self._traffic, measurements.step
        if not self._warns:
            return DriverCommands(step)
        # An evading driver's warning sounds for as long as letting go of the brake would be unsafe.
        own = replace(self.own, accel_mps2=self.own.accel_mps2 * ~traffic.signals.evading)
        warnings = self._warner.warn(own, self._tracker.update(receptions, own))
        rows = rows_of(warnings.vehicle, traffic.vehicle)
        return DriverCommands(
            step, *self._reactions.brake(traffic, rows, warnings.ttc_s, step), warnings
        )

    def _equipped(self, traffic: Traffic) -> Ints:
        """A vehicle's lot is the same at every share. An ego has a radio unless none does."""
        share, key = self._scenario.safety.equipped, draws.key_of(self._seed, Stream.EQUIPMENT)
        lots = draws.uniform(key, traffic.vehicle)
        for name in set(self._scenario.traffic.egos).intersection(traffic.name):
            lots[traffic.name.index(name)] = 0
        return np.flatnonzero(lots < share)
