"""What drivers see of one who breaks the rules, and when.

SUMO's drivers see through buildings and react at once. That is kept between careful drivers. But
at a junction they are made to overlook one who ignores priority, until they have had a line of
sight to it and their reaction time has passed.
"""

from collections import defaultdict

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints
from v2x_nodes.core.neighbours import neighbours
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.conflict import (
    BEHIND,
    POSITION,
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

RANGE_M = 120.0  # Pairs that are further apart are not examined.
CLOSE_M = 30.0  # Such a pair is reported even with no conflict, for its post-encroachment time.
JUNCTION_REACH_M = 70.0  # Within this of an offender, a driver overlooks it until aware.
HORIZON_S = 3.5
THREAT_MARGIN_M = 0.3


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


class Perception:
    """Each driver sees within `drivers.sight_m`, and not through walls."""

    def __init__(self, sumo: Sumo, scenario: Scenario, seed: int) -> None:
        self._sumo = sumo
        self._walls = site_of(scenario.traffic).walls
        self._sight_m = scenario.drivers.sight_m
        self._reactions = Reactions(scenario.drivers, seed)
        self._levels = load_levels(config_of(scenario.traffic))
        self._aware_step: dict[tuple[str, str], int] = {}  # By driver and offender
        # For each driver, the names of the offenders, separated by spaces
        self._unnoticed: dict[str, str] = {}
        self._told_to_sumo: dict[str, str] = {}

    def look(
        self, traffic: Traffic, first: Ints, second: Ints, overrides: dict[str, Overrides]
    ) -> tuple[Encounters, Ints, Floats]:
        """Return the pairs' encounters, the vehicles that brake, and their accelerations."""
        sight_m = np.full(len(traffic.name), self._sight_m)
        ignores_priority = np.zeros(len(traffic.name), bool)
        for row, name in enumerate(traffic.name):
            if override := overrides.get(name):
                sight_m[row] = 0 if override.eyes_off_road else min(override.sight_m, self._sight_m)
                ignores_priority[row] = override.ignores_priority
        motions = motions_of(traffic)
        motions[ignores_priority, STOP] = np.inf
        threat_s = contact_within(motions[first], motions[second], HORIZON_S, THREAT_MARGIN_M)
        distance_m = np.hypot(*(motions[first, POSITION] - motions[second, POSITION]).T)
        kept = np.isfinite(threat_s) | (distance_m < CLOSE_M)
        contact_s = np.where(np.isfinite(threat_s), threat_s, 0)[kept]
        kept[kept] = ~self._levels.apart(
            motions[first[kept]], motions[second[kept]], contact_s, contact_s
        )
        threat_s[~kept] = np.inf

        # Each pair counts twice from here on, once for each of its drivers.
        driver, other = np.append(first, second), np.append(second, first)
        ttc_each_s = np.tile(threat_s, 2)
        distance_each_m = np.tile(distance_m, 2)
        at_junction = ignores_priority[other] & (distance_each_m < JUNCTION_REACH_M)
        sees = (np.isfinite(ttc_each_s) | at_junction) & (distance_each_m <= sight_m[driver])
        sees[sees] = in_sight(
            self._walls, motions[driver[sees], POSITION], motions[other[sees], POSITION]
        )
        self._update_awareness(traffic, driver[at_junction], other[at_junction], sees[at_junction])
        reacts = sees & np.isfinite(ttc_each_s)
        if reacts.any():
            reacts[reacts] = kinds_of(motions[driver[reacts]], motions[other[reacts]]) != BEHIND
        braking, accel_mps2 = self._reactions.brake(
            traffic, driver[reacts], ttc_each_s[reacts], traffic.step
        )

        first, second = first[kept], second[kept]
        motions = steady_motions_of(traffic)
        ttc_s = contact_within(motions[first], motions[second], HORIZON_S)
        encounters = Encounters(
            watched=traffic.vehicle[first],
            other=traffic.vehicle[second],
            ttc_s=ttc_s,
            threat=np.isfinite(threat_s[kept]),
        )
        return encounters, braking, accel_mps2

    def _update_awareness(self, traffic: Traffic, drivers: Ints, others: Ints, sees: Bools) -> None:
        """A driver becomes aware of an offender one reaction time after first seeing it."""
        before = self._aware_step
        self._aware_step = {}
        unnoticed: defaultdict[str, str] = defaultdict(str)
        for driver, other, seen in zip(
            drivers.tolist(), others.tolist(), sees.tolist(), strict=True
        ):
            pair = traffic.name[driver], traffic.name[other]
            if pair in before:
                self._aware_step[pair] = before[pair]
            elif seen:
                self._aware_step[pair] = traffic.step + self._reactions.steps(traffic, driver)
            if self._aware_step.get(pair, np.inf) > traffic.step:
                unnoticed[traffic.name[driver]] += f"{traffic.name[other]} "
        self._unnoticed = unnoticed

    def apply(self, present: dict[str, int]) -> None:
        """Tell SUMO whom each driver has not yet noticed."""
        for name in {**self._told_to_sumo, **self._unnoticed}:
            offenders = self._unnoticed.get(name, "")
            if name in present and offenders != self._told_to_sumo.get(name, ""):
                self._sumo.vehicle.setParameter(name, "junctionModel.ignoreIDs", offenders)
        self._told_to_sumo = dict(self._unnoticed)
