"""Step SUMO with its drivers, and give the road's state at each of our steps."""

import math
from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

import numpy as np

from v2x_nodes.core.arrays import Bools, Complexes, Floats, Ints
from v2x_nodes.scenario.clock import STEP_MS, STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.traffic.drivers.care import CarefulDriving
from v2x_nodes.traffic.drivers.onsets import Onsets
from v2x_nodes.traffic.drivers.perception import Perception, pairs_around
from v2x_nodes.traffic.drivers.reactions import HARDEST_MPS2
from v2x_nodes.traffic.maps.junction_lanes import lacks_junction_lanes
from v2x_nodes.traffic.maps.levels import load_levels
from v2x_nodes.traffic.maps.network import config_of, load_network
from v2x_nodes.traffic.roadside import placed_units
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.traffic.sumo.admission import Admission
from v2x_nodes.traffic.sumo.bodies import Bodies
from v2x_nodes.traffic.sumo.controls import Controls, Overrides
from v2x_nodes.traffic.sumo.crashes import Crashes, Roles
from v2x_nodes.traffic.sumo.demand import Demand
from v2x_nodes.traffic.sumo.egos import Egos
from v2x_nodes.traffic.sumo.gui import Painter
from v2x_nodes.traffic.sumo.guides import Guides
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.reader import Reader, add_rates, between, off_straight
from v2x_nodes.traffic.sumo.signal_groups import SignalGroupReader

WATCHED_AFTER_STEPS = 30  # A lapse can still cause a crash when it has just ended.


class SumoTraffic:
    """SUMO's traffic with our drivers. Until motion is physical, poses are exactly SUMO's.

    Args:
        demand: It holds the running SUMO, and adds its vehicles.
        scenario: The run's settings.
        seed: The episode's seed.
        gui: Whether SUMO has a window to draw on.
    """

    def __init__(self, demand: Demand, scenario: Scenario, seed: int, gui: bool) -> None:
        self.sumo: Sumo = demand.sumo
        self._demand = demand
        self._roster = demand.roster
        self._scenario = scenario
        config = config_of(scenario.traffic)
        network = load_network(config)
        levels = load_levels(config)
        signal_groups = SignalGroupReader(self.sumo, placed_units(scenario))
        self._reader = Reader(self.sumo, network, demand.roster, signal_groups)
        self._guides = Guides(self.sumo, network.oncoming_side)
        self._bodies = Bodies()
        self._onsets = Onsets(demand, self._bodies, scenario, seed)
        self._care = CarefulDriving(self.sumo, self._bodies)
        self._controls = Controls(self.sumo)
        self._perception = Perception(self.sumo, scenario, seed)
        self._admission = Admission()
        self._crashes = Crashes(levels)
        self.egos = Egos(demand, scenario)
        self._painter = Painter(self.sumo, scenario) if gui else None
        self._sumo_step_ms = round(1000 * self.sumo.simulation.getDeltaT())
        self._is_physical = False
        self._jumps_junctions = not scenario.moves_physically and lacks_junction_lanes(config)
        self._step = -1
        self._overrides: dict[str, Overrides] = {}
        self._braking: dict[int, float] = {}  # Deceleration by number, for SUMO's next step
        self._evading: dict[int, float] = {}  # The same, for its present one
        self._watched_until: dict[str, int] = {}
        self.sumo.simulationStep()  # It puts the first vehicles on the road.
        self._last = self._now = self._reader.read(-min(self._sumo_step_ms, STEP_MS))
        self._traffic = between(self._last, self._now, self._now.time_ms)

    def inject(self, event: Event) -> Event:
        """Ask for a behaviour from the next step on. Return the scenario event that replays it."""
        event = event.model_copy(update={"at_s": round((self._step + 1) * STEP_S, 1)})
        return event.model_copy(update={"vehicle": self._onsets.request(event, self._now)})

    def advance(self, commands: DriverCommands) -> Traffic:
        """Apply the warned drivers' braking, move on by one step, and return the new state."""
        self._step += 1
        self._brake(commands.vehicle, commands.accel_mps2)
        events = self._onsets.update(self._step, self._now)
        if not self._is_physical and (
            self._scenario.moves_physically or events or self.egos.present
        ):
            self._is_physical = True
            self._bodies.follow(self._traffic, {}, {}, set())  # Each begins at its guide.
        if self._now.time_ms < self._step * STEP_MS:
            self._step_sumo()
        else:
            self._onsets.move_u_turns(self._overrides)

        traffic = between(self._last, self._now, self._step * STEP_MS)
        traffic.step = self._step
        traffic.events = events
        traffic.behaviours = self._onsets.masks(traffic.name)
        self._move_bodies(traffic)
        traffic = self._observe(traffic)
        if self._painter:
            self._painter.paint(traffic, commands.warnings, self._roster.entries.keys())
        return traffic

    def _brake(self, vehicle: Ints, accel_mps2: Floats) -> None:
        for number, wanted_mps2 in zip(vehicle.tolist(), accel_mps2.tolist(), strict=True):
            self._braking[number] = max(self._braking.get(number, 0), -wanted_mps2)

    def _step_sumo(self) -> None:
        """Step SUMO up to our time or past it."""
        now = self._now
        egos = self._scenario.traffic.egos
        steps = math.ceil((self._step * STEP_MS - now.time_ms) / self._sumo_step_ms)
        for_s = steps * self._sumo_step_ms / 1000
        for name in self._names_of(self._crashes.take_away(self._step)):
            self._roster.remove(name)
        self._demand.update(now, self._places_of_watched())
        driven = {
            name: row
            for name, row in now.rows.items()
            if name in self._roster.entries and name not in egos
        }
        self._onsets.end_u_turns(driven)
        self._overrides = self._decide(driven, for_s)
        self._controls.apply(self._overrides, driven, now.traffic.speed_mps, for_s)
        self._perception.apply(driven)
        placed = {*egos, *self._onsets.u_turns}
        offsets_m = self._bodies.offsets_m()
        self._guides.show(offsets_m, driven.keys() - placed - now.parked)

        time_ms = now.time_ms + round(1000 * for_s)
        for _ in range(steps):
            self.egos.move()
            self._onsets.place_u_turns((time_ms - self._step * STEP_MS) / 1000)
            self.sumo.simulationStep()
        self._last, self._now = now, self._reader.read(time_ms)
        if self._is_physical:
            self._bodies.change_lanes(self._guides.join(self._last, self._now, placed))

    def _decide(self, driven: dict[str, int], for_s: float) -> dict[str, Overrides]:
        """Return how each driver departs from SUMO's driving in its next step."""
        overrides = defaultdict[str, Overrides](Overrides)
        wrecks = self._names_of(self._crashes.wrecks)
        undamaged = driven
        if wrecks:
            undamaged = {name: row for name, row in driven.items() if name not in wrecks}
        self._onsets.act(overrides, replace(self._now, rows=undamaged), self._step)
        self._evading = self._braking
        self._braking = {}
        for name in self._names_of(self._evading):
            if name in driven and (entry := self._roster.entries[name]).on_roads:
                override = overrides[name]
                override.brake_mps2 = max(override.brake_mps2, self._evading[entry.number])
        for name in wrecks:
            overrides[name] = Overrides(brake_mps2=HARDEST_MPS2, sideways_mps=0)
        self._onsets.move_u_turns(overrides)
        if self._is_physical:
            self._care.limit(overrides, self._now, driven, for_s)
        self._care.run_red(overrides, self._now, self._watched_until.keys() & driven.keys())
        return dict(overrides)

    def _move_bodies(self, traffic: Traffic) -> None:
        u_turns = self._onsets.u_turns
        placed = self.egos.present | {name: turn.pose for name, turn in u_turns.items()}
        if self._is_physical:
            self._bodies.follow(traffic, self._overrides, placed, self._now.parked)
        for name in u_turns.keys() & traffic.name:
            traffic.signals.lane_offset_m[traffic.name.index(name)] = u_turns[name].offset_m
        add_rates(traffic, self._traffic)
        if self._evading:
            traffic.signals.evading = np.isin(traffic.vehicle, list(self._evading))
        self.egos.overlay(traffic)
        self._traffic = traffic

    def _observe(self, everyone: Traffic) -> Traffic:
        """Return those on the road, with what their drivers see and their crashes."""
        is_ego = _among(everyone, self.egos.present)
        off_lane = is_ego | _among(everyone, self._onsets.u_turns)
        teleported = np.zeros(len(everyone.name), bool)
        if self._is_physical:
            teleported = self._bodies.teleported & ~off_lane
            # With long steps, a careful driver's body overruns too, and does no harm.
            was_watched = _among(everyone, self._watched_until)
            off_lane |= self._bodies.strayed | (self._bodies.overran & was_watched)
        offenders = {name for name, one in self._overrides.items() if one.ignores_priority}
        ignores_priority = _among(everyone, offenders)
        is_risky = ignores_priority | (everyone.behaviours != 0)
        watched = self._update_watched(everyone, off_lane | is_risky)
        never_wrecked = is_ego | (not self._is_physical)
        interpolated = np.zeros(len(everyone.name), bool)
        if not self._is_physical and self._now.time_ms > self._step * STEP_MS:
            interpolated = np.isin(everyone.vehicle, off_straight(self._last, self._now))
        roles = Roles(
            parked=_among(everyone, self._now.parked) & ~is_ego,
            off_lane=off_lane,
            approximate=_among(everyone, self._roster.off_roads) | self._jumps_junctions,
            watched=watched,
            never_wrecked=never_wrecked,
            interpolated=interpolated,
        )
        admitted = self._admission.admit(
            everyone, off_lane, ignores_priority, exempt=never_wrecked, teleported=teleported
        )
        rows = np.flatnonzero(admitted)
        if cleared := self._crashes.cleared(self._step):  # SUMO removes them only at its own step.
            rows = rows[~np.isin(everyone.vehicle[rows], cleared)]

        traffic, roles = everyone.take(rows), roles.take(rows)
        traffic.collisions = self._crashes.find(traffic, roles)
        first, second = pairs_around(traffic, roles)
        traffic.encounters, braking, accel_mps2 = self._perception.look(
            traffic, first, second, self._overrides
        )
        self._brake(braking, accel_mps2)
        return traffic

    def _update_watched(self, traffic: Traffic, departing: Bools) -> Bools:
        """Return those that depart from careful driving now, or just did."""
        for row in np.flatnonzero(departing).tolist():
            self._watched_until[traffic.name[row]] = self._step + WATCHED_AFTER_STEPS
        self._watched_until = {
            name: end for name, end in self._watched_until.items() if end >= self._step
        }
        return _among(traffic, self._watched_until)

    def _places_of_watched(self) -> Complexes:
        return self._traffic.place_m[_among(self._traffic, self._watched_until)]

    def _names_of(self, numbers: Container[int]) -> list[str]:
        if not numbers:
            return []
        return [name for name, entry in self._roster.entries.items() if entry.number in numbers]


def _among(traffic: Traffic, names: Container[str]) -> Bools:
    if not names:
        return np.zeros(len(traffic.name), bool)
    return np.array([name in names for name in traffic.name], bool)
