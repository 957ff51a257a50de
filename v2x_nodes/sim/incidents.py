"""The safety measures: crashes and near misses, and the warnings that did or did not come."""

import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from v2x_nodes.arrays import Ints, rows_of
from v2x_nodes.radio.contract import Outbox, Receptions
from v2x_nodes.radio.tally import Tally
from v2x_nodes.scenario.behaviours import behaviour_names
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.conflict import ALIGNED_COS, contact_within, motions_of
from v2x_nodes.traffic.state import DriverCommands, Traffic

QUIET_STEPS = steps_in(2)  # An incident, or a warning, is over after this long without a sign.
MEMORY_STEPS = steps_in(6)
CREEPING_MPS = 1.0

Pair = tuple[int, int]  # Vehicle numbers, the lower first


@dataclass
class Incident:
    """A row of incidents.csv. `risky` is the one whose behaviour began last, if either has one."""

    risky: str
    other: str
    behaviours: str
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


@dataclass
class _Lapse:
    began_step: int
    last_step: int
    mask: int = 0
    detected_step: int | None = None
    # The step of each of its messages, and who decoded it
    messages: deque[tuple[int, Ints]] = field(
        default_factory=lambda: deque(maxlen=4 * MEMORY_STEPS)
    )


class _Spells(list[list[int]]):
    """The first and last step of each time that something went on."""

    def note(self, step: int) -> None:
        if not self or self[-1][1] + QUIET_STEPS <= step:
            self.append([step, step])
        self[-1][1] = step

    def began_for(self, step: int) -> list[int]:
        """Return the start of the spell that was on at this step, or just over, if there is one."""
        return [first for first, last in self if first <= step < last + QUIET_STEPS]


@dataclass
class _Case:
    """A pair with a conflict, a warning or both."""

    last_step: int
    real: bool = False
    warned: dict[int, _Spells] = field(default_factory=dict)  # By vehicle
    braked: _Spells = field(default_factory=_Spells)
    incident: Incident | None = None
    lapse: _Lapse | None = None  # Of the incident's risky driver
    other: int = -1


def _seconds(step: int | None) -> float | None:
    return None if step is None else round(step * STEP_S, 1)


class Incidents:
    """It sees the truth, and nothing that it finds goes back into the run."""

    _traffic: Traffic

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._settings = scenario, scenario.safety
        self._lapses: dict[int, _Lapse] = {}
        self._cases: dict[Pair, _Case] = {}
        self._past: deque[Traffic] = deque(maxlen=steps_in(self._settings.near_miss_pet_s))

    def update(
        self,
        traffic: Traffic,
        outbox: Outbox,
        got: Receptions,
        commands: DriverCommands,
        tally: Tally,
    ) -> list[Incident]:
        """Count a step, and return the incidents that are over."""
        self._traffic, step, met, warnings = (
            traffic,
            traffic.step,
            traffic.encounters,
            commands.warnings,
        )
        self._follow_lapses(outbox, got)
        for vehicle, other in zip(warnings.vehicle.tolist(), warnings.other.tolist(), strict=True):
            self._case(vehicle, other).warned.setdefault(vehicle, _Spells()).note(step + 1)
        for row in np.flatnonzero(met.threat):
            self._case(met.watched[row], met.other[row]).real = True
        self._find_near_misses()
        for hit in traffic.collisions:
            incident = self._incident(hit.first, hit.second)
            incident.outcome = "collision"
            self._date(hit.first, hit.second)
            incident.min_ttc_s, incident.pet_s, incident.impact_mps = (
                0,
                None,
                round(hit.impact_mps, 2),
            )
            tally["collisions"] += 1
            tally["impact_mps"] += hit.impact_mps
        self._past.appendleft(traffic)

        evading, over = set(traffic.vehicle[traffic.signals.evading].tolist()), []
        for pair, case in list(self._cases.items()):
            if evading.intersection(pair):
                case.braked.note(step)
            if case.last_step + QUIET_STEPS <= step or step + 1 == self._scenario.steps:
                over += self._close(self._cases.pop(pair), tally)
        return over

    def _find_near_misses(self) -> None:
        """Two that creep towards each other have none, however close they come."""
        traffic, met = self._traffic, self._traffic.encounters
        for row in np.flatnonzero(met.ttc_s < self._settings.near_miss_ttc_s):
            pair, ttc_s = (met.watched[row], met.other[row]), round(float(met.ttc_s[row]), 3)
            if traffic.closing_mps(traffic.vehicle.searchsorted(pair)) > CREEPING_MPS:
                incident = self._incident(*pair)
                if incident.min_ttc_s is None or ttc_s < incident.min_ttc_s:
                    incident.min_ttc_s = ttc_s
                    self._date(*pair)
        for first, second, pet_s in self._encroachments():
            incident = self._incident(first, second)
            if incident.outcome != "collision" and pet_s < (incident.pet_s or math.inf):
                incident.pet_s = pet_s
                if incident.min_ttc_s is None:
                    self._date(first, second)

    def _date(self, first: int, second: int) -> None:
        """Make now the time of the pair's incident."""
        incident, lapse = self._incident(first, second), self._case(first, second).lapse
        incident.time_s = self._traffic.step * STEP_S
        incident.behaviours = " ".join(behaviour_names(lapse.mask if lapse else 0))

    def _follow_lapses(self, outbox: Outbox, got: Receptions) -> None:
        traffic, step = self._traffic, self._traffic.step
        for row in np.flatnonzero(traffic.behaviours):
            lapse = self._lapses.get(number := int(traffic.vehicle[row]))
            if lapse is None or lapse.last_step + 1 < step:
                lapse = self._lapses[number] = _Lapse(step, step)
            lapse.last_step, lapse.mask = step, lapse.mask | int(traffic.behaviours[row])
        self._lapses = {
            n: one for n, one in self._lapses.items() if one.last_step + 2 * MEMORY_STEPS > step
        }
        if not self._lapses:
            return
        numbers = np.array(list(self._lapses), np.int64)
        detected = set(outbox.vehicle[outbox.behaviours != 0].tolist())
        for number in detected & self._lapses.keys():
            if self._lapses[number].detected_step is None:
                self._lapses[number].detected_step = step
        for beacon in np.flatnonzero(np.isin(got.beacons.sender, numbers)).tolist():
            first, end = got.beacon.searchsorted([beacon, beacon + 1])
            self._lapses[int(got.beacons.sender[beacon])].messages.append(
                (int(got.beacons.step[beacon]), got.receiver[first:end].copy())
            )

    def _case(self, first: int, second: int) -> _Case:
        pair = int(min(first, second)), int(max(first, second))
        case = self._cases.setdefault(pair, _Case(0))
        case.last_step = self._traffic.step
        return case

    def _incident(self, first: int, second: int) -> Incident:
        traffic, case = self._traffic, self._case(first, second)
        case.real = True
        if case.incident is None:
            pair = sorted(
                map(int, (first, second)),
                key=lambda number: -self._lapses.get(number, _Lapse(-1, -1)).began_step,
            )
            names = [traffic.name[row] for row in traffic.vehicle.searchsorted(pair)]
            case.incident = Incident(names[0], names[1], "", time_s=traffic.step * STEP_S)
            case.lapse, case.other = self._lapses.get(pair[0]), pair[1]
        return case.incident

    def _encroachments(self) -> list[tuple[int, int, float]]:
        """Find the moving pairs of which one is now where the other crossed a moment ago."""
        traffic, met = self._traffic, self._traffic.encounters
        ends: Ints = np.array(
            [np.append(met.watched, met.other), np.append(met.other, met.watched)]
        )
        rows = traffic.vehicle.searchsorted(ends)
        across = np.abs(np.cos(np.subtract(*traffic.yaw_rad[rows]))) < ALIGNED_COS
        late, early = ends[:, across & (traffic.speed_mps[rows] > CREEPING_MPS).all(axis=0)]
        if not len(late):
            return []
        now, found = motions_of(traffic)[traffic.vehicle.searchsorted(late)], []
        for ago, past in enumerate(self._past, start=1):
            then = rows_of(early, past.vehicle)
            if (then >= 0).any():
                touch = np.isfinite(contact_within(now, motions_of(past)[then], 0)) & (then >= 0)
                found += [
                    (*pair, round(ago * STEP_S, 1))
                    for pair in zip(late[touch], early[touch], strict=True)
                ]
        return found

    def _close(self, case: _Case, tally: Tally) -> list[Incident]:
        """A warning is false if its pair never had a true conflict while it lasted."""
        tally["warnings"] += (warnings := sum(map(len, case.warned.values())))
        tally["false_warnings"] += warnings * (not case.real)
        if (incident := case.incident) is None:
            return []
        step, incident.time_s = steps_in(incident.time_s), round(incident.time_s, 1)
        tally["near_misses"] += incident.outcome == "near_miss"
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
            recent = [
                (sent, case.other in by)
                for sent, by in lapse.messages
                if step - MEMORY_STEPS <= sent < step
            ]
            heard = {sent for sent, decoded in recent if decoded}
            incident.heard_s = " ".join(str(_seconds(sent)) for sent in sorted(heard))
            incident.lost_s = " ".join(
                str(_seconds(sent)) for sent in sorted(dict(recent).keys() - heard)
            )
        return [incident]
