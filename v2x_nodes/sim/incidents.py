"""The safety measures: crashes and near misses, and the warnings that did or did not come.

Each is counted and given to the tables in one place, so that the two agree. Neither has what
happened in the warm-up.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.close_calls import CloseCalls
from v2x_nodes.sim.lapses import Lapse, follow_lapses
from v2x_nodes.sim.tally import Tally
from v2x_nodes.traffic.state import Collision, DriverCommands, Traffic, Warnings
from v2x_nodes.vehicles.services.messages import Outbox, Receptions

QUIET_STEPS = steps_in(2)  # An incident, or a warning, is over after this long without a sign.


@dataclass
class Incident:
    """A row of incidents.csv, which docs/safety.md explains."""

    risky: str = ""
    other: str = ""
    behaviours: str = ""
    outcome: str = "near_miss"
    time_s: float = 0  # Of the crash, or of the closest call
    began_s: float | None = None
    detected_s: float | None = None
    warned_s: float | None = None
    braked_s: float | None = None
    min_ttc_s: float | None = None
    pet_s: float | None = None
    impact_mps: float | None = None
    heard_s: str = ""  # The risky one's messages that the other decoded, up to `time_s`
    lost_s: str = ""
    other_behaviours: str = ""
    striker: str = ""  # Who ran into the other, or would have
    struck: str = ""


class _Spells(list[list[int]]):
    """The first and last step of each time that something went on."""

    def note(self, step: int) -> bool:
        """Say whether this begins a new one."""
        if is_new := not self or self[-1][1] + QUIET_STEPS <= step:
            self.append([step, step])
        self[-1][1] = step
        return is_new

    def began_for(self, step: int) -> list[int]:
        """Return the start of the spell that was on at this step, or just over, if there is one."""
        return [first for first, last in self if first <= step < last + QUIET_STEPS]


@dataclass
class _Case:
    """A pair with a conflict, a warning or both."""

    last_step: int
    real: bool = False
    warned: dict[int, _Spells] = field(default_factory=dict)  # By vehicle
    warnings: int = 0  # That were counted
    braked: _Spells = field(default_factory=_Spells)
    incident: Incident = field(default_factory=Incident)
    step: int = -1  # Of the incident, if there is one
    lapse: Lapse | None = None  # Of the incident's risky driver
    other: int = -1

    @property
    def crashed(self) -> bool:
        return self.incident.outcome == "collision"


def _seconds(step: int | None) -> float | None:
    return None if step is None else round(step * STEP_S, 1)


class Incidents:
    """It sees the truth, and nothing that it finds goes back into the run."""

    _traffic: Traffic

    def __init__(self, scenario: Scenario) -> None:
        self._first_step = scenario.warm_up_steps
        self._last_step = scenario.steps - 1
        self._close_calls = CloseCalls(scenario.safety)
        self._lapses: dict[int, Lapse] = {}
        self._cases: dict[tuple[int, int], _Case] = {}  # By vehicle numbers, the lower first

    def update(
        self,
        traffic: Traffic,
        outbox: Outbox,
        got: Receptions,
        commands: DriverCommands,
        tally: Tally,
    ) -> tuple[list[Incident], Warnings]:
        """Count a step. Return its crashes with the near misses that are over, and new warnings."""
        self._traffic = traffic
        step, met = traffic.step, traffic.encounters
        self._lapses = follow_lapses(self._lapses, traffic, outbox, got)
        new_warnings = self._note_warnings(commands.warnings)
        tally["warnings"] += len(new_warnings.vehicle)
        for row in np.flatnonzero(met.threat):
            self._case(met.watched[row], met.other[row]).real = True
        self._note_near_misses()
        outcomes = list(map(self._note_crash, traffic.collisions))

        evading = set(traffic.vehicle[traffic.signals.evading].tolist())
        for pair, case in list(self._cases.items()):
            if evading.intersection(pair):
                case.braked.note(step)
            if case.last_step + QUIET_STEPS <= step or step == self._last_step:
                del self._cases[pair]
                if not case.real:
                    tally["false_warnings"] += case.warnings
                if not case.crashed:
                    outcomes.append(case)
        counted = [case for case in outcomes if case.step >= self._first_step]
        return [self._conclude(case, tally) for case in counted], new_warnings

    def _case(self, first: int, second: int) -> _Case:
        pair = int(min(first, second)), int(max(first, second))
        if pair not in self._cases:
            self._cases[pair] = _Case(0)
        self._cases[pair].last_step = self._traffic.step
        return self._cases[pair]

    def _note_warnings(self, warnings: Warnings) -> Warnings:
        """Return those that count as new. A warning sounds at the end of its step."""
        step = self._traffic.step
        is_new = np.zeros(len(warnings.vehicle), bool)
        for row, vehicle in enumerate(warnings.vehicle.tolist()):
            case = self._case(vehicle, warnings.other[row])
            begins = case.warned.setdefault(vehicle, _Spells()).note(step + 1)
            if begins and step >= self._first_step:
                case.warnings += 1
                is_new[row] = True
        return warnings.take(is_new)

    def _note_near_misses(self) -> None:
        for striker, struck, ttc_s in self._close_calls.by_time_to_collision(self._traffic):
            incident = self._case(striker, struck).incident
            if incident.min_ttc_s is None or ttc_s < incident.min_ttc_s:
                incident.min_ttc_s = ttc_s
                self._date(striker, struck)
        for striker, struck, pet_s in self._close_calls.by_encroachment(self._traffic):
            case = self._case(striker, struck)
            if not case.crashed and pet_s < (case.incident.pet_s or math.inf):
                case.incident.pet_s = pet_s
                if case.incident.min_ttc_s is None:
                    self._date(striker, struck)

    def _note_crash(self, hit: Collision) -> _Case:
        case = self._case(hit.first, hit.second)
        impact_mps = round(hit.impact_mps, 2)
        case.incident = Incident(outcome="collision", min_ttc_s=0, impact_mps=impact_mps)
        self._date(hit.first, hit.second)
        return case

    def _date(self, striker: int, struck: int) -> None:
        """Make now the time of the pair's incident, and say who had which part in it."""
        traffic = self._traffic
        case = self._case(striker, struck)
        case.real = True
        case.step = traffic.step
        lapses = {number: self._lapses.get(number) for number in (striker, struck)}
        # Whose lapse is the more recent, which is the striker's if both are still on
        risky, case.other = sorted(
            lapses, key=lambda number: -lapse.last_step if (lapse := lapses[number]) else 1
        )
        case.lapse = lapses[risky]

        def name(number: int) -> str:
            return traffic.name[traffic.vehicle.searchsorted(number)]

        def behaviours(number: int) -> str:
            return lapse.behaviours(traffic.step) if (lapse := lapses[number]) else ""

        incident = case.incident
        incident.time_s = round(traffic.step * STEP_S, 1)
        incident.risky, incident.behaviours = name(risky), behaviours(risky)
        incident.other, incident.other_behaviours = name(case.other), behaviours(case.other)
        incident.striker, incident.struck = name(striker), name(struck)

    def _conclude(self, case: _Case, tally: Tally) -> Incident:
        """Count an incident, and fill in its timeline."""
        incident, step = case.incident, case.step
        tally["collisions" if case.crashed else "near_misses"] += 1
        tally["impact_mps"] += incident.impact_mps or 0
        began = [first for spells in case.warned.values() for first in spells.began_for(step)]
        incident.warned_s = _seconds(warned_step := min(began, default=None))
        incident.braked_s = _seconds(min(case.braked.began_for(step), default=None))
        if warned_step is None or warned_step >= step:
            tally["missed_warnings"] += 1
        else:
            tally["timely_warnings"] += 1
            tally["lead_s"] += (step - warned_step) * STEP_S
        if lapse := case.lapse:
            incident.began_s = _seconds(lapse.began_step)
            if lapse.detected_step is not None and lapse.detected_step <= step:
                incident.detected_s = _seconds(lapse.detected_step)
            incident.heard_s, incident.lost_s = (
                " ".join(str(_seconds(sent)) for sent in steps)
                for steps in lapse.fates(case.other, step)
            )
        return incident
