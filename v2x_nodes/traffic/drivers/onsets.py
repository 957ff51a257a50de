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
from v2x_nodes.scenario.traffic import STAGED_CONFLICTS, Event, TrafficSettings
from v2x_nodes.traffic.drivers.misbehaviour import (
    MISBEHAVIOURS,
    Car,
    Lapse,
    can_turn_now,
    turning_mps,
)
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
    for index, event in enumerate(scenario.events):
        try:
            _check_network(event.behaviour, load_network(config_of(scenario.traffic)))
            _check_vehicle(event, scenario.traffic)
        except BadInput as error:
            raise BadInput(f"events.{index}: {error}") from None


def _check_vehicle(event: Event, traffic: TrafficSettings) -> None:
    if event.vehicle in traffic.egos:
        raise BadInput(f"{event.vehicle} is an ego, whose driving is yours")
    if traffic.is_users or event.point_m:
        return
    if not re.fullmatch(r"random|veh(0|[1-9][0-9]*)", event.vehicle):
        at_start = [*map(vehicle_name, range(traffic.vehicles)), "random"]
        raise unknown("vehicle", event.vehicle, at_start)
    if traffic.source in STAGED_CONFLICTS and event.vehicle not in ("random", "veh0", "veh1"):
        raise BadInput(f"{event.vehicle} is parked or absent; only veh0 and veh1 drive")


def _check_network(behaviour: str, network: Network) -> None:
    feature = MISBEHAVIOURS[behaviour].precondition.network_feature
    if feature and feature not in network.features:
        raise BadInput(f"{behaviour} cannot happen, because the network has no {feature}")


@dataclass
class _Occurrence:
    """A behaviour of one driver, which is under way or waits for its precondition."""

    event: DriverEvent
    lapse: Lapse
    began_step: int = -1
    end_step: int = 0
    has_turned: bool = False  # Its U-turn has begun.

    @property
    def has_begun(self) -> bool:
        return self.began_step >= 0


class Onsets:
    """Begins and ends the risky behaviours, and lets those under way override SUMO's driving."""

    def __init__(self, demand: Demand, bodies: Bodies, scenario: Scenario, seed: int) -> None:
        self._sumo = demand.sumo
        self._demand = demand
        self._bodies = bodies
        self._scenario = scenario
        self._seed = seed
        self.u_turns: dict[str, UTurn] = {}
        self._network = load_network(config_of(scenario.traffic))
        self._occurrences: list[_Occurrence] = []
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
            self._queue(event, source, now, step, index)
            for index, (event, source) in enumerate(due)
        ]
        ongoing = []
        for occurrence in self._occurrences:
            event = occurrence.event
            if not occurrence.has_begun:
                self._try_to_begin(occurrence, now, step)
                if event.outcome:
                    reports.append(event)
            is_waiting = not event.outcome
            is_turning = occurrence.has_turned and event.vehicle in self.u_turns
            lasts = is_waiting or is_turning or step < occurrence.end_step
            if lasts and event.vehicle in now.rows:
                ongoing.append(occurrence)
        self._occurrences = ongoing
        return [report for report in reports if report]

    def act(self, overrides: defaultdict[str, Overrides], now: Snapshot, step: int) -> None:
        """Let the risky drivers among `now.rows` decide, before a step of SUMO."""
        for occurrence in self._occurrences:
            name = occurrence.event.vehicle
            if occurrence.has_begun and name in now.rows and not occurrence.has_turned:
                car = self._car(name, now)
                occurrence.lapse.since_s = (step - occurrence.began_step) * STEP_S + 1e-9
                behaviour = occurrence.event.behaviour
                MISBEHAVIOURS[behaviour].act(car, occurrence.lapse, overrides[name])
                if behaviour == "improper_turn":
                    self._await_u_turn(occurrence, car, step)

    def end_u_turns(self, driven: dict[str, int]) -> None:
        """Before a step of SUMO, give a new route to each vehicle that has finished its U-turn."""
        for name, turn in list(self.u_turns.items()):
            if name not in driven:
                del self.u_turns[name]
            elif turn.in_lane:
                self._demand.reroute(name, self.u_turns.pop(name).destination)

    def move_u_turns(self, overrides: dict[str, Overrides]) -> None:
        """Drive the U-turns on by one of our steps."""
        for name, turn in self.u_turns.items():
            override = overrides.setdefault(name, Overrides())
            turn.move(override.brake_mps2)
            override.placed_mps = turn.pose.speed_mps

    def place_u_turns(self, lead_s: float) -> None:
        for turn in self.u_turns.values():
            turn.tell_sumo(lead_s)

    def masks(self, names: list[str]) -> Ints:
        """Return the behaviours of each driver, as bits."""
        masks: defaultdict[str, int] = defaultdict(int)
        for occurrence in self._occurrences:
            if occurrence.has_begun:
                masks[occurrence.event.vehicle] |= BEHAVIOURS[occurrence.event.behaviour].bit
        return np.array([masks.get(name, 0) for name in names], np.int64)

    def _try_to_begin(self, occurrence: _Occurrence, now: Snapshot, step: int) -> None:
        """Give the event its outcome once the behaviour begins, or can no longer begin."""
        event = occurrence.event
        name = event.vehicle
        precondition = MISBEHAVIOURS[event.behaviour].precondition
        is_present = name in now.rows
        if is_present and self._drives(name, now) and precondition.is_met(self._car(name, now)):
            occurrence.began_step = step
            occurrence.end_step = step + steps_in(event.duration_s)
            event.outcome = BEGAN
        elif not is_present or step + 1 == self._scenario.steps:
            ending = "the run ended" if is_present else f"{name} left"
            awaited = precondition.description or "its stop to end"
            event.outcome = f"{ending} while it waited for {awaited}"

    def _await_u_turn(self, occurrence: _Occurrence, car: Car, step: int) -> None:
        """The behaviour lasts until the car is slow enough, and then until it has turned."""
        occurrence.end_step = max(occurrence.end_step, step + steps_in(2))
        start = self._bodies.pose(car.name)
        lapse = occurrence.lapse
        if start and car.oncoming and car.name not in self.u_turns and can_turn_now(car, lapse):
            self.u_turns[car.name] = UTurn(
                self._sumo, car.name, start, car.length_m, car.oncoming, turning_mps(lapse)
            )
            occurrence.has_turned = True

    def _car(self, name: str, now: Snapshot) -> Car:
        row = now.rows[name]
        traffic = now.traffic
        return Car(
            self._sumo,
            name,
            length_m=traffic.length_m[row],
            speed_mps=traffic.speed_mps[row],
            stop_m=traffic.signals.stop_m[row],
            at_signal=traffic.signals.at_signal[row],
            along_m=now.along_m[row],
            remaining_m=now.remaining_m[row],
            oncoming=self._network.oncoming_lanes(now.lane[row]),
        )

    def _can_misbehave(self, name: str) -> bool:
        entry = self._demand.roster.entries.get(name)
        egos = self._scenario.traffic.egos
        return bool(
            entry and entry.on_roads and name not in egos and name not in self._demand.parked
        )

    def _drives(self, name: str, now: Snapshot) -> bool:
        """A vehicle that is parked, or at a stop of its route, has no driver to go wrong."""
        return name not in now.parked and not self._sumo.vehicle.isStopped(name)

    def _target(self, event: Event, now: Snapshot, step: int, index: int) -> str:
        """Return the event's vehicle. `index` counts the step's events, for a draw of their own."""
        _check_network(event.behaviour, self._network)
        if (wanted := event.vehicle) in now.rows and self._can_misbehave(wanted):
            return wanted
        candidates = list(filter(self._can_misbehave, now.traffic.name))
        if wanted in now.rows and wanted in self._demand.roster.entries:
            raise BadInput(
                f"{wanted} is an ego, parked or no road vehicle, so it has no such driver"
            )
        if wanted != "random" and not event.point_m:
            if self._demand.may_have_been(wanted):
                raise TooLate(f"{wanted} has left the map, or is not yet on it")
            raise unknown("vehicle", wanted, [*candidates, "random"])
        if not (candidates := [name for name in candidates if self._drives(name, now)]):
            raise TooLate("no vehicle is being driven")
        if event.point_m:
            places_m = now.traffic.position_m[[now.rows[name] for name in candidates]]
            return candidates[np.hypot(*(places_m - event.point_m).T).argmin()]
        key = draws.key_of(self._seed, Stream.TARGET, step)
        return candidates[draws.below(len(candidates), key, index)]

    def _drawn_at_rate(self, step: int, now: Snapshot) -> list[tuple[Event, str]]:
        probability = self._scenario.drivers.risky_per_hour * STEP_S / 3600
        drawn = draws.uniform(draws.key_of(self._seed, Stream.RISK, step), now.traffic.vehicle)
        events = []
        for row in np.flatnonzero(drawn < probability):
            # A draw below the probability is uniform in that range, so it can be used again.
            index = np.searchsorted(FARS_SHARES.cumsum()[:-1], drawn[row] / probability)
            behaviour = list(BEHAVIOURS)[index]
            if self._can_misbehave(name := now.traffic.name[row]) and self._drives(name, now):
                events.append((Event(at_s=0, vehicle=name, behaviour=behaviour), "rate"))
        return events

    def _queue(
        self, event: Event, source: str, now: Snapshot, step: int, index: int
    ) -> DriverEvent | None:
        """Queue a behaviour, or return why it cannot happen."""
        settings = self._scenario.drivers
        report = DriverEvent(
            asked_s=round(step * STEP_S, 1),
            vehicle=event.vehicle,
            behaviour=event.behaviour,
            duration_s=event.duration_s or settings.duration_s,
            severity=settings.severity if event.severity is None else event.severity,
            source=source,
            outcome="",
        )
        try:
            report.vehicle = self._target(event, now, step, index)
        except (TooLate, BadInput) as reason:
            if isinstance(reason, BadInput) and source == "scenario":
                raise BadInput(f"events: at {event.at_s:g} s: {reason}") from None
            report.outcome = str(reason)
            return report
        number = now.traffic.vehicle[now.rows[report.vehicle]]
        side = -1 if draws.below(2, draws.key_of(self._seed, Stream.SIDE, step), number) else 1
        self._occurrences.append(_Occurrence(report, Lapse(report.severity, side)))
        return None
