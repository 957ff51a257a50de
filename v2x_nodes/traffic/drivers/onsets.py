"""When drivers turn risky: at the scenario's events, on live requests, and at a set rate."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput, RunFailed, unknown
from v2x_nodes.scenario.behaviours import BEHAVIOURS, FARS_SHARES
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import STAGED_CONFLICTS, Event
from v2x_nodes.traffic.drivers.misbehaviour import CONDUCT, Car, Lapse, can_turn_now, turning_mps
from v2x_nodes.traffic.maps.network import Network, config_of, load_network
from v2x_nodes.traffic.state import DriverEvent, vehicle_name
from v2x_nodes.traffic.sumo.bodies import Bodies
from v2x_nodes.traffic.sumo.controls import Overrides
from v2x_nodes.traffic.sumo.demand import Demand
from v2x_nodes.traffic.sumo.reader import Snapshot
from v2x_nodes.traffic.sumo.u_turn import UTurn

BEGAN = "began"


class TooLate(RunFailed):
    """The vehicle is not on the road, or the run is ending."""


def check_events(scenario: Scenario) -> None:
    """Refuse a behaviour that the network rules out, and a name that no vehicle will ever have."""
    traffic = scenario.traffic
    for index, event in enumerate(scenario.events):
        try:
            _check_network(event.behaviour, load_network(config_of(traffic)))
            if not (traffic.is_users or event.point_m or event.vehicle in traffic.egos):
                if not re.fullmatch(r"random|veh(0|[1-9][0-9]*)", event.vehicle):
                    at_start = [*map(vehicle_name, range(traffic.vehicles)), "random"]
                    raise unknown("vehicle", event.vehicle, at_start)
                if traffic.source in STAGED_CONFLICTS and event.vehicle not in (
                    "random",
                    "veh0",
                    "veh1",
                ):
                    raise BadInput(f"{event.vehicle} is parked or absent; only veh0 and veh1 drive")
            elif event.vehicle in traffic.egos:
                raise BadInput(f"{event.vehicle} is an ego, whose driving is yours")
        except BadInput as error:
            raise BadInput(f"events.{index}: {error}") from None


def _check_network(behaviour: str, network: Network) -> None:
    if (needs := CONDUCT[behaviour][1].needs) and needs not in network.features:
        raise BadInput(f"{behaviour} cannot happen, because the network has no {needs}")


@dataclass
class _Spell:
    event: DriverEvent
    lapse: Lapse
    began_step: int = -1  # While it waits
    end_step: int = 0
    has_turned: bool = False  # Its U-turn has begun.


class Drivers:
    def __init__(self, demand: Demand, bodies: Bodies, scenario: Scenario, seed: int) -> None:
        self._sumo, self._demand, self._bodies = demand.sumo, demand, bodies
        self._scenario, self._seed = scenario, seed
        self.turns: dict[str, UTurn] = {}
        self._network = load_network(config_of(scenario.traffic))
        self._spells: list[_Spell] = []
        self._due: defaultdict[int, list[tuple[Event, str]]] = defaultdict(list)
        for event in scenario.events:
            self._due[steps_in(event.at_s)].append((event, "scenario"))

    def request(self, event: Event, now: Snapshot) -> str:
        """Schedule a live event exactly as a scenario's would be, and return its vehicle."""
        step = steps_in(event.at_s)
        if step >= self._scenario.steps:
            raise TooLate("the run is in its last step")
        name = self._target(event, now, step, len(self._due[step]))
        self._due[step].append((event.model_copy(update={"vehicle": name}), "live"))
        return name

    def update(self, step: int, now: Snapshot) -> list[DriverEvent]:
        """Begin and end behaviours. Return those that began, and those that never will."""
        due = self._due.pop(step, []) + self._drawn_at_rate(step, now)
        reports = [
            self._ask(event, source, now, step, turn) for turn, (event, source) in enumerate(due)
        ]
        spells, self._spells = self._spells, []
        for spell in spells:
            event, chance = spell.event, CONDUCT[spell.event.behaviour][1]
            here = event.vehicle in now.rows
            if spell.began_step < 0:
                drives = here and self._drives(event.vehicle, now)
                if drives and chance.has_come(self._car(event.vehicle, now)):
                    spell.began_step, spell.end_step = step, step + steps_in(event.duration_s)
                    event.outcome = BEGAN
                elif not here or step + 1 == self._scenario.steps:
                    ending = "the run ended" if here else f"{event.vehicle} left"
                    awaited = chance.words or "its stop to end"
                    event.outcome = f"{ending} while it waited for {awaited}"
                reports += [event] * bool(event.outcome)
            turning = spell.has_turned and event.vehicle in self.turns
            if here and (not event.outcome or step < spell.end_step or turning):
                self._spells.append(spell)
        return [report for report in reports if report]

    def act(self, overrides: defaultdict[str, Overrides], now: Snapshot, step: int) -> None:
        """Let the risky drivers among `now.rows` decide, before a step of SUMO."""
        for spell in self._spells:
            name = spell.event.vehicle
            if spell.began_step >= 0 and name in now.rows and not spell.has_turned:
                car = self._car(name, now)
                spell.lapse.since_s = (step - spell.began_step) * STEP_S + 1e-9
                CONDUCT[spell.event.behaviour][0](car, spell.lapse, overrides[name])
                if spell.event.behaviour == "improper_turn":
                    self._await_turn(spell, car, step)

    def end_turns(self, driven: dict[str, int]) -> None:
        """Before a step of SUMO, give a way on to those that it has got back from a U-turn."""
        for name, turn in list(self.turns.items()):
            if name not in driven:
                del self.turns[name]
            elif turn.in_lane:
                self._demand.reroute(name, self.turns.pop(name).destination)

    def turn(self, overrides: dict[str, Overrides]) -> None:
        """Drive the U-turns on by one of our steps."""
        for name, turn in self.turns.items():
            override = overrides.setdefault(name, Overrides())
            turn.move(override.brake_mps2)
            override.placed_mps = turn.pose.speed_mps

    def place_turns(self, lead_s: float) -> None:
        for turn in self.turns.values():
            turn.tell_sumo(lead_s)

    def masks(self, names: list[str]) -> Ints:
        """Return the behaviours of each driver, as bits."""
        masks: defaultdict[str, int] = defaultdict(int)
        for spell in self._spells:
            masks[spell.event.vehicle] |= BEHAVIOURS[spell.event.behaviour].bit * (
                spell.began_step >= 0
            )
        return np.array([masks.get(name, 0) for name in names], np.int64)

    def _await_turn(self, spell: _Spell, car: Car, step: int) -> None:
        """The behaviour lasts until the car is slow enough, and then until it has turned."""
        spell.end_step = max(spell.end_step, step + steps_in(2))
        start = self._bodies.pose(car.name)
        if start and car.across and car.name not in self.turns and can_turn_now(car, spell.lapse):
            self.turns[car.name] = UTurn(
                self._sumo, car.name, start, car.length_m, car.across, turning_mps(spell.lapse)
            )
            spell.has_turned = True

    def _car(self, name: str, now: Snapshot) -> Car:
        row, traffic = now.rows[name], now.traffic
        return Car(
            self._sumo,
            name,
            length_m=traffic.length_m[row],
            speed_mps=traffic.speed_mps[row],
            stop_m=traffic.signals.stop_m[row],
            at_signal=traffic.signals.at_signal[row],
            along_m=now.along_m[row],
            left_m=now.left_m[row],
            across=self._network.across(now.lane[row]),
        )

    def _is_able(self, name: str) -> bool:
        entry, egos = self._demand.roster.entries.get(name), self._scenario.traffic.egos
        return bool(
            entry and entry.on_roads and name not in egos and name not in self._demand.parked
        )

    def _drives(self, name: str, now: Snapshot) -> bool:
        """A vehicle that is parked, or at a stop of its route, has no driver to go wrong."""
        return name not in now.parked and not self._sumo.vehicle.isStopped(name)

    def _target(self, event: Event, now: Snapshot, step: int, turn: int) -> str:
        _check_network(event.behaviour, self._network)
        if (wanted := event.vehicle) in now.rows and self._is_able(wanted):
            return wanted
        able = list(filter(self._is_able, now.traffic.name))
        if wanted in now.rows and wanted in self._demand.roster.entries:
            raise BadInput(
                f"{wanted} is an ego, parked or no road vehicle, so it has no such driver"
            )
        if wanted != "random" and not event.point_m:
            if self._demand.may_have_been(wanted):
                raise TooLate(f"{wanted} has left the map, or is not yet on it")
            raise unknown("vehicle", wanted, [*able, "random"])
        if not (able := [name for name in able if self._drives(name, now)]):
            raise TooLate("no vehicle is being driven")
        if event.point_m:
            places_m = now.traffic.position_m[[now.rows[name] for name in able]]
            return able[np.hypot(*(places_m - event.point_m).T).argmin()]
        return able[draws.below(len(able), draws.key_of(self._seed, Stream.TARGET, step), turn)]

    def _drawn_at_rate(self, step: int, now: Snapshot) -> list[tuple[Event, str]]:
        chance = self._scenario.drivers.risky_per_hour * STEP_S / 3600
        drawn = draws.uniform(draws.key_of(self._seed, Stream.RISK, step), now.traffic.vehicle)
        events = []
        for row in np.flatnonzero(drawn < chance):
            # Given that it fell below the chance, the draw is uniform there and can be used again.
            behaviour = list(BEHAVIOURS)[
                np.searchsorted(FARS_SHARES.cumsum()[:-1], drawn[row] / chance)
            ]
            if self._is_able(name := now.traffic.name[row]) and self._drives(name, now):
                events.append((Event(at_s=0, vehicle=name, behaviour=behaviour), "rate"))
        return events

    def _ask(
        self, event: Event, source: str, now: Snapshot, step: int, turn: int
    ) -> DriverEvent | None:
        """Queue a behaviour, or return why it cannot happen."""
        settings = self._scenario.drivers
        asked = DriverEvent(
            round(step * STEP_S, 1), event.vehicle, event.behaviour,
            event.duration_s or settings.duration_s,
            settings.severity if event.severity is None else event.severity, source, "",
        )  # fmt: skip
        try:
            asked.vehicle = self._target(event, now, step, turn)
        except (TooLate, BadInput) as reason:
            if isinstance(reason, BadInput) and source == "scenario":
                raise BadInput(f"events: at {event.at_s:g} s: {reason}") from None
            asked.outcome = str(reason)
            return asked
        number = now.traffic.vehicle[now.rows[asked.vehicle]]
        side = 1 - 2 * int(draws.below(2, draws.key_of(self._seed, Stream.SIDE, step), number))
        self._spells.append(_Spell(asked, Lapse(asked.severity, side)))
        return None
