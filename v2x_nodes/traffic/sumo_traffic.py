"""Step SUMO with its drivers, and give the road's state at each of our steps."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from v2x_nodes.arrays import rows_of
from v2x_nodes.scenario.clock import STEP_MS, STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.traffic.controls import Controls, Wishes
from v2x_nodes.traffic.crashes import Crashes
from v2x_nodes.traffic.demand import Demand
from v2x_nodes.traffic.drivers import Drivers
from v2x_nodes.traffic.egos import Egos
from v2x_nodes.traffic.eyes import Eyes, pairs_around
from v2x_nodes.traffic.gui import Painter
from v2x_nodes.traffic.network import config_of, load_network
from v2x_nodes.traffic.reactions import HARDEST_MPS2
from v2x_nodes.traffic.reader import Reader, add_rates, between
from v2x_nodes.traffic.state import DriverCommands, Traffic
from v2x_nodes.traffic.sumo_process import Sumo

WATCHED_AFTER_STEPS = 30  # A lapse can still cause a crash when it has just ended.


class SumoTraffic:
    def __init__(self, demand: Demand, scenario: Scenario, seed: int, gui: bool) -> None:
        self.sumo: Sumo = demand.sumo
        self._demand, self._scenario = demand, scenario
        self._reader = Reader(self.sumo, load_network(config_of(scenario.traffic)), demand.roster)
        self._drivers = Drivers(self.sumo, demand, scenario, seed)
        self._controls, self._crashes = Controls(self.sumo), Crashes()
        self._eyes = Eyes(self.sumo, scenario, seed)
        self.egos = Egos(demand, scenario)
        self._painter = Painter(self.sumo, scenario) if gui else None
        self._sumo_step_ms = round(1000 * self.sumo.simulation.getDeltaT())
        self._step = -1
        self._braking: dict[int, float] = {}  # By number
        self._watched_until: dict[str, int] = {}
        self.sumo.simulationStep()  # It puts the first vehicles on the road.
        self._last = self._now = self._reader.read(-min(self._sumo_step_ms, STEP_MS), {})

    def inject(self, event: Event) -> Event:
        """Ask for a behaviour from the next step on. Return the event that would do the same."""
        event = event.model_copy(update={"at_s": round((self._step + 1) * STEP_S, 1)})
        return event.model_copy(update={"vehicle": self._drivers.request(event, self._now)})

    def advance(self, commands: DriverCommands) -> Traffic:
        """Move on by one step."""
        self._step += 1
        for number, accel_mps2 in zip(
            commands.vehicle.tolist(), commands.accel_mps2.tolist(), strict=True
        ):
            self._braking[number] = max(self._braking.get(number, 0), -accel_mps2)
        events = self._drivers.update(self._step, self._now)
        reported = self._move() if self._now.time_ms < self._step * STEP_MS else []

        traffic = between(self._last, self._now, self._step * STEP_MS)
        traffic.step, traffic.events = self._step, events
        traffic.behaviours = self._drivers.masks(traffic.name)
        self.egos.overlay(traffic)
        self._watch(traffic, reported)
        if self._painter:
            self._painter.paint(traffic, commands.warnings, self._demand.roster.entries.keys())
        return traffic

    def _move(self) -> list[tuple[str, str]]:
        """Step SUMO up to our time or past it. Return the crashes that it reports."""
        now, roster = self._now, self._demand.roster
        steps = -((now.time_ms - self._step * STEP_MS) // self._sumo_step_ms)
        for_s = steps * self._sumo_step_ms / 1000
        for name in self._crashes.to_clear(self._step):
            if name in roster.entries and name not in self._scenario.traffic.egos:
                roster.remove(name)
        self._demand.update(now)
        driven = {
            name: row
            for name, row in now.rows.items()
            if name in roster.entries and name not in self._scenario.traffic.egos
        }
        wishes = self._wishes(driven, for_s)
        self._controls.apply(driven, now.traffic.speed_mps.tolist(), for_s)
        self._eyes.apply(driven)
        reported = []
        for _ in range(steps):
            self.egos.move()
            self.sumo.simulationStep()
            reported += [(hit.collider, hit.victim) for hit in self.sumo.simulation.getCollisions()]

        offsets_m = self._controls.offsets_m() | self._drivers.turning_offsets_m()
        self._last, self._now = now, self._reader.read(now.time_ms + round(1000 * for_s), offsets_m)
        add_rates(self._now.traffic, now.traffic, for_s)
        evading = rows_of(np.array(list(self._braking), np.int64), self._now.traffic.vehicle)
        self._now.traffic.signals.evading[evading[evading >= 0]] = True
        self._braking = {}
        for name in [*offsets_m, *(name for name, wish in wishes.items() if wish.unruly)]:
            self._watched_until[name] = self._step + WATCHED_AFTER_STEPS
        return reported

    def _wishes(self, driven: dict[str, int], for_s: float) -> dict[str, Wishes]:
        now, wishes = self._now, defaultdict[str, Wishes](Wishes)
        self._drivers.act(wishes, replace(now, rows=driven), self._step, for_s)
        rows = rows_of(np.array(list(self._braking), np.int64), now.traffic.vehicle)
        braking = {
            now.traffic.name[r]: b
            for r, b in zip(rows, self._braking.values(), strict=True)
            if r >= 0
        }
        for name, brake_mps2 in (
            braking | dict.fromkeys(self._crashes.wrecks, HARDEST_MPS2)
        ).items():
            if name in driven and self._demand.roster.entries[name].on_roads:
                wishes[name].brake_mps2 = max(wishes[name].brake_mps2, brake_mps2)
        # SUMO would halt at once a vehicle that cannot stop for red. It runs the signal instead.
        for name in self._watched_until.keys() & driven.keys():
            speed_mps, stop_m = (
                now.traffic.speed_mps[driven[name]],
                now.traffic.signals.stop_m[driven[name]],
            )
            if speed_mps > 1 and speed_mps**2 > 2 * stop_m * self.sumo.vehicle.getEmergencyDecel(
                name
            ):
                wishes[name].runs_red = True
        self._controls.wishes = wishes
        return wishes

    def _watch(self, traffic: Traffic, reported: list[tuple[str, str]]) -> None:
        """Follow the pairs with a risky driver or an ego: what each sees, and any crash."""
        names = traffic.name
        for name in [
            *(names[row] for row in np.flatnonzero(traffic.behaviours)),
            *self.egos.present,
        ]:
            self._watched_until[name] = self._step + WATCHED_AFTER_STEPS
        self._watched_until = {
            name: end for name, end in self._watched_until.items() if end >= self._step
        }
        watched = np.array([name in self._watched_until for name in names], bool)
        first, second = pairs_around(traffic, watched)
        wishes = self._controls.wishes
        by_row = {row: wishes[name] for row, name in enumerate(names) if name in wishes}
        traffic.encounters, vehicle, accel_mps2 = self._eyes.look(traffic, first, second, by_row)
        self._braking |= zip(vehicle.tolist(), (-accel_mps2).tolist(), strict=True)
        traffic.collisions = self._crashes.find(traffic, first, second, reported)
