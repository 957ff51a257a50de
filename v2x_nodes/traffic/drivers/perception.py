"""What drivers see of one who breaks the rules, and when.

SUMO's drivers see through buildings and answer at once. That stands between careful drivers. But
at a junction they are made to ignore an unruly one, until they have seen it and reacted.
"""

from collections import defaultdict

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints
from v2x_nodes.core.neighbours import neighbours
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.conflict import (
    BEHIND,
    STOP,
    contact_within,
    kinds_of,
    motions_of,
    steady_motions_of,
)
from v2x_nodes.traffic.drivers.reactions import Reactions
from v2x_nodes.traffic.maps.levels import load_levels
from v2x_nodes.traffic.maps.network import config_of
from v2x_nodes.traffic.maps.sight import in_sight
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.state import Encounters, Traffic
from v2x_nodes.traffic.sumo.controls import Overrides
from v2x_nodes.traffic.sumo.crashes import Roles
from v2x_nodes.traffic.sumo.process import Sumo

RANGE_M = 120.0
CLOSE_M = 30.0  # Such a pair is reported even with no conflict, for its post-encroachment time.
JUNCTION_M = 70.0
HORIZON_S, MARGIN_M = 3.5, 0.3


def pairs_around(traffic: Traffic, roles: Roles) -> tuple[Ints, Ints]:
    """Return the rows of each watched vehicle and another near it. A pair comes once."""
    if not (watched := roles.watched).any():
        return np.empty(0, np.int64), np.empty(0, np.int64)
    start, near = neighbours(traffic.x_m, traffic.y_m, RANGE_M)
    rows = np.flatnonzero(watched)
    first = np.repeat(rows, np.diff(start)[rows])
    second = np.concatenate([near[start[row] : start[row + 1]] for row in rows], dtype=np.int64)
    once = (~watched[second] | (first < second)) & roles.can_meet(first, second)
    return first[once], second[once]


class Eyes:
    def __init__(self, sumo: Sumo, scenario: Scenario, seed: int) -> None:
        self._sumo, self._walls = sumo, site_of(scenario.traffic).walls
        self._sight_m, self._reactions = scenario.drivers.sight_m, Reactions(scenario.drivers, seed)
        self._levels = load_levels(config_of(scenario.traffic))
        self._aware_step: dict[tuple[str, str], int] = {}  # By driver and unruly vehicle
        self._ignored: dict[str, str] = {}
        self._unnoticed: dict[str, str] = {}

    def look(
        self, traffic: Traffic, first: Ints, second: Ints, overrides: dict[str, Overrides]
    ) -> tuple[Encounters, Ints, Floats]:
        """Return the pairs' encounters, and the vehicles that brake at what they see, and how."""
        sight_m = np.full(len(traffic.name), self._sight_m)
        unruly = np.zeros(len(traffic.name), bool)
        for row, name in enumerate(traffic.name):
            if override := overrides.get(name):
                sight_m[row] = 0 if override.eyes_off else min(override.sight_m, self._sight_m)
                unruly[row] = override.unruly
        motions = motions_of(traffic)
        motions[unruly, STOP] = np.inf
        threat_s = contact_within(motions[first], motions[second], HORIZON_S, MARGIN_M)
        distance_m = np.hypot(*(motions[first, :2] - motions[second, :2]).T)
        kept = np.isfinite(threat_s) | (distance_m < CLOSE_M)
        then_s = np.where(np.isfinite(threat_s), threat_s, 0)[kept]
        kept[kept] = ~self._levels.apart(
            motions[first[kept]], motions[second[kept]], then_s, then_s
        )
        threat_s[~kept] = np.inf

        driver, other = np.append(first, second), np.append(second, first)
        both_s, both_m = np.tile(threat_s, 2), np.tile(distance_m, 2)
        at_junction = unruly[other] & (both_m < JUNCTION_M)
        sees = (np.isfinite(both_s) | at_junction) & (both_m <= sight_m[driver])
        sees[sees] = in_sight(self._walls, motions[driver[sees], :2], motions[other[sees], :2])
        self._blind(traffic, driver[at_junction], other[at_junction], sees[at_junction])
        acts = sees & np.isfinite(both_s)
        if acts.any():
            acts[acts] = kinds_of(motions[driver[acts]], motions[other[acts]]) != BEHIND
        braking = self._reactions.brake(traffic, driver[acts], both_s[acts], traffic.step)

        first, second = first[kept], second[kept]
        motions = steady_motions_of(traffic)
        ttc_s = contact_within(motions[first], motions[second], HORIZON_S)
        numbers = traffic.vehicle[first], traffic.vehicle[second]
        return Encounters(*numbers, ttc_s, np.isfinite(threat_s[kept])), *braking

    def _blind(self, traffic: Traffic, drivers: Ints, others: Ints, sees: Bools) -> None:
        before, self._aware_step = self._aware_step, {}
        ignored: defaultdict[str, str] = defaultdict(str)
        for driver, other, seen in zip(
            drivers.tolist(), others.tolist(), sees.tolist(), strict=True
        ):
            pair = traffic.name[driver], traffic.name[other]
            if pair in before:
                self._aware_step[pair] = before[pair]
            elif seen:
                self._aware_step[pair] = traffic.step + self._reactions.steps(traffic, driver)
            if self._aware_step.get(pair, np.inf) > traffic.step:
                ignored[pair[0]] += f"{pair[1]} "
        self._unnoticed = ignored

    def apply(self, present: dict[str, int]) -> None:
        """Tell SUMO whom each driver has not yet noticed."""
        for name in {**self._ignored, **self._unnoticed}:
            if name in present and self._unnoticed.get(name, "") != self._ignored.get(name, ""):
                self._sumo.vehicle.setParameter(
                    name, "junctionModel.ignoreIDs", self._unnoticed.get(name, "")
                )
        self._ignored = dict(self._unnoticed)
