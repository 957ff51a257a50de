"""When drivers turn risky: at the scenario's events, on live requests, and at a set rate."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from v2x_nodes import draws
from v2x_nodes.draws import Stream
from v2x_nodes.errors import BadInput, RunFailed, unknown
from v2x_nodes.scenario.behaviours import BEHAVIOURS, RISK_COLOURS, risk_classes
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Event, Scenario
from v2x_nodes.traffic.conduct import CONDUCT, Recover
from v2x_nodes.traffic.demand import Demand
from v2x_nodes.traffic.state import DriverEvent, vehicle_name
from v2x_nodes.traffic.sumo_process import Sumo

_FARS_SHARES = np.cumsum([behaviour.fars_drivers for behaviour in BEHAVIOURS.values()], dtype=float)
_FARS_SHARES /= _FARS_SHARES[-1]


class TooLate(RunFailed):
    """The vehicle has left, or the run is ending."""


def check_event_targets(scenario: Scenario) -> None:
    """Refuse a name that no vehicle will ever have. Later vehicles get higher numbers."""
    for index, event in enumerate(scenario.events):
        if not re.fullmatch(r"random|veh(0|[1-9][0-9]*)", event.vehicle):
            at_start = [*map(vehicle_name, range(scenario.traffic.vehicles)), "random"]
            raise BadInput(f"events.{index}.vehicle: {unknown('vehicle', event.vehicle, at_start)}")


@dataclass
class _Spell:
    end_step: int
    recover: Recover


class Drivers:
    def __init__(self, sumo: Sumo, demand: Demand, scenario: Scenario, seed: int) -> None:
        self._sumo, self._demand, self._scenario, self._seed = sumo, demand, scenario, seed
        self._spells: dict[tuple[str, str], _Spell] = {}  # By vehicle and behaviour
        self._due: defaultdict[int, list[tuple[Event, str]]] = defaultdict(list)
        for event in scenario.events:
            self._due[steps_in(event.at_s)].append((event, "scenario"))

    def request(self, event: Event) -> str:
        """Schedule a live event exactly as a scenario's would be, and return its vehicle."""
        step = steps_in(event.at_s)
        if step >= self._scenario.steps:
            raise TooLate("the run is in its last step")
        name = self._target(event.vehicle, step, len(self._due[step]))
        self._due[step].append((event.model_copy(update={"vehicle": name}), "live"))
        return name

    def update(self, step: int) -> list[DriverEvent]:
        """End and begin the behaviours that are due before SUMO moves to `step`."""
        for (name, behaviour), spell in list(self._spells.items()):
            if name not in self._demand.trips:
                del self._spells[name, behaviour]
            elif spell.end_step <= step:
                self._spells.pop((name, behaviour)).recover()
                self._paint(name)
        due = self._due.pop(step, []) + self._drawn_at_rate(step)
        return [self._begin(event, source, step, turn) for turn, (event, source) in enumerate(due)]

    def masks(self) -> defaultdict[str, int]:
        """Return the behaviours of each driver, as bits."""
        masks: defaultdict[str, int] = defaultdict(int)
        for name, behaviour in self._spells:
            masks[name] |= BEHAVIOURS[behaviour].bit
        return masks

    def _target(self, wanted: str, step: int, turn: int) -> str:
        present = list(self._demand.trips)
        if wanted == "random":
            return present[
                draws.below(len(present), draws.key_of(self._seed, Stream.TARGET, step), turn)
            ]
        if wanted in present:
            return wanted
        if wanted in map(vehicle_name, range(self._demand.made)):
            raise TooLate(f"{wanted} has left the map")
        raise unknown("vehicle", wanted, [*present, "random"])

    def _drawn_at_rate(self, step: int) -> list[tuple[Event, str]]:
        chance = self._scenario.drivers.risky_per_hour * STEP_S / 3600
        numbers = [trip.number for trip in self._demand.trips.values()]
        drawn = draws.uniform(draws.key_of(self._seed, Stream.RISK, step), numbers)
        events = []
        for row in np.flatnonzero(drawn < chance):
            # Given that it fell below the chance, the draw is uniform there and can be used again.
            behaviour = list(BEHAVIOURS)[np.searchsorted(_FARS_SHARES, drawn[row] / chance)]
            event = Event(
                at_s=round(step * STEP_S, 1),
                vehicle=vehicle_name(numbers[row]),
                behaviour=behaviour,
            )
            events.append((event, "rate"))
        return events

    def _begin(self, event: Event, source: str, step: int, turn: int) -> DriverEvent:
        settings = self._scenario.drivers
        duration_s = event.duration_s or settings.duration_s
        try:
            name = self._target(event.vehicle, step, turn)
        except TooLate as reason:
            return DriverEvent(event.vehicle, event.behaviour, duration_s, source, str(reason))
        except BadInput as error:
            raise BadInput(f"events: at {event.at_s:g} s: {error}") from None
        end_step = step + steps_in(duration_s)
        if spell := self._spells.get((name, event.behaviour)):
            spell.end_step = max(spell.end_step, end_step)
        else:
            recover = CONDUCT[event.behaviour](self._sumo, name, settings)
            self._spells[name, event.behaviour] = _Spell(end_step, recover)
            self._paint(name)
        return DriverEvent(name, event.behaviour, duration_s, source, "began")

    def _paint(self, name: str) -> None:
        [risk_class] = risk_classes(np.array([self.masks()[name]]))
        self._sumo.vehicle.setColor(name, (*RISK_COLOURS[risk_class], 255))
