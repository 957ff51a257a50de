"""Warnings, from a vehicle's own state and the messages that it decoded, and nothing else."""

from abc import ABC, abstractmethod

import numpy as np

from v2x_nodes.agents.plugin import blaming, build_plugin, importing
from v2x_nodes.core.arrays import Floats2D, rows_of
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.scenario.behaviours import SAFE_CLASS
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import WITHOUT_DRIVERS
from v2x_nodes.traffic.conflict import BEHIND, KINDS, kinds_of, times_to_collision
from v2x_nodes.traffic.maps.levels import load_levels
from v2x_nodes.traffic.maps.network import config_of
from v2x_nodes.traffic.state import CAR_SIZE_M, Warnings
from v2x_nodes.vehicles.services.messages import Beacons
from v2x_nodes.vehicles.tracks import Tracks

# Added to the gap that counts as contact. Between careful drivers, it takes more to warn.
MARGIN_M, CAREFUL_MARGIN_M = 0.7, -0.7


class Warner(ABC):
    """One instance serves all vehicles with a radio for one episode."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.seed = scenario, seed

    @abstractmethod
    def warn(self, own: Beacons, tracks: Tracks) -> Warnings:
        """Return the warnings that sound now. A driver brakes only while one goes on sounding."""


def motions_from(beacons: Beacons) -> Floats2D:
    """For what a block did not hold, assume a car that keeps its speed and heading."""
    motions = np.column_stack(
        [
            *(beacons.x_m, beacons.y_m, beacons.yaw_rad, beacons.speed_mps, beacons.accel_mps2),
            *(beacons.yaw_rate_radps, beacons.length_m, beacons.width_m, beacons.stop_m),
            beacons.z_m,
        ]
    )
    return np.where(np.isnan(motions), [0, 0, 0, 0, 0, 0, *CAR_SIZE_M[:2], np.inf, 0], motions)


class TtcWarner(Warner):
    """Warns by the time to collision, and earlier when either driver is known to be risky."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        has_map = scenario.traffic.source not in WITHOUT_DRIVERS
        self._levels = load_levels(config_of(scenario.traffic)) if has_map else None

    def warn(self, own: Beacons, tracks: Tracks) -> Warnings:
        settings, heard = self.scenario.safety, tracks.heard
        moving = (own.speed_mps > 0.1)[tracks.own_row]
        own_row, heard_row = tracks.own_row[moving], tracks.heard_row[moving]
        wary = (own.risk_class < SAFE_CLASS)[own_row] | (tracks.risk_class[moving] < SAFE_CLASS)
        mine, theirs = motions_from(own), motions_from(heard)
        # The own state is of the step's start, and so is the time from which this counts.
        age_s = tracks.age_s[moving] - STEP_S
        ttc_s = times_to_collision(
            mine, own_row, theirs, heard_row, age_s,
            np.where(wary, settings.warn_s, settings.warn_careful_s).astype(float),
            np.where(wary, MARGIN_M, CAREFUL_MARGIN_M),
        )  # fmt: skip
        due = np.flatnonzero(np.isfinite(ttc_s))
        if self._levels:  # The vehicle's map tells a bridge from a junction.
            pairs = mine[own_row[due]], theirs[heard_row[due]]
            due = due[~self._levels.apart(*pairs, ttc_s[due], ttc_s[due] + age_s[due])]
        kind = kinds_of(mine[own_row[due]], theirs[heard_row[due]])
        found = Warnings(own.sender[own_row[due]], heard.sender[heard_row[due]], kind, ttc_s[due])
        return found.take(kind != BEHIND)


class PluginWarner(Warner):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._name = scenario.safety.warner
        self._theirs = build_plugin(
            f"safety.warner '{self._name}'", importing(self._name), (Warner,), scenario, seed
        )

    def warn(self, own: Beacons, tracks: Tracks) -> Warnings:
        with blaming(f"safety.warner '{self._name}' in step {own.step.max(initial=0)}", RunFailed):
            answer = self._theirs.warn(own, tracks)
            *numbers, ttc_s = np.array(
                [answer.vehicle, answer.other, answer.kind, answer.ttc_s], float
            )
            vehicle, other, kind = np.array(numbers, np.int64)
            if (rows_of(vehicle, own.sender) < 0).any():
                raise ValueError("it warned a vehicle that is not among those given")
            if not ((ttc_s >= 0) & (kind >= 0) & (kind < len(KINDS))).all():
                raise ValueError(f"a time must be 0 or more, and a kind from 0 to {len(KINDS) - 1}")
            return Warnings(vehicle, other, kind, ttc_s)
