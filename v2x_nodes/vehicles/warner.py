"""Warnings, from a vehicle's own state and the messages that it decoded, and nothing else."""

from abc import ABC, abstractmethod

import numpy as np

from v2x_nodes.agents.plugin import blaming, build_plugin, importing
from v2x_nodes.core.arrays import Floats2D, rows_of
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.scenario.behaviours import SAFE_CLASS
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic import conflict
from v2x_nodes.traffic.conflict import BEHIND, KINDS, Pairs, kinds_of, times_to_collision
from v2x_nodes.traffic.maps.levels import load_levels
from v2x_nodes.traffic.maps.network import map_of
from v2x_nodes.traffic.state import CAR_SIZE_M, Warnings
from v2x_nodes.vehicles.services.messages import Beacons
from v2x_nodes.vehicles.tracks import Tracks

# Added to the gap that counts as contact. Between careful drivers, it takes more to warn.
RISKY_MARGIN_M = 0.7
CAREFUL_MARGIN_M = -0.7
LEAST_WARNED_MPS = 0.1  # A slower vehicle gets no warning.


class Warner(ABC):
    """A collision warning application. One instance serves all equipped vehicles for an episode.

    Args:
        scenario: The run's settings.
        seed: The episode's seed.
    """

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.seed = seed

    @abstractmethod
    def warn(self, own: Beacons, tracks: Tracks) -> Warnings:
        """Return the warnings that sound now. A driver brakes only while one goes on sounding.

        Args:
            own: Each equipped vehicle's own state, at the start of the step.
            tracks: The latest message that each vehicle has decoded from each of its neighbours.
        """


def motions_from(beacons: Beacons) -> Floats2D:
    """For a field that a message did not hold, assume a car that keeps its speed and heading."""
    motions = conflict.stack_motions(
        {
            conflict.X: beacons.x_m,
            conflict.Y: beacons.y_m,
            conflict.YAW: beacons.yaw_rad,
            conflict.SPEED: beacons.speed_mps,
            conflict.ACCEL: beacons.accel_mps2,
            conflict.YAW_RATE: beacons.yaw_rate_radps,
            conflict.LENGTH: beacons.length_m,
            conflict.WIDTH: beacons.width_m,
            conflict.STOP: beacons.stop_m,
            conflict.ELEVATION: beacons.z_m,
        }
    )
    assumed = np.zeros(conflict.MOTION_COLUMNS)
    assumed[conflict.LENGTH], assumed[conflict.WIDTH], _ = CAR_SIZE_M
    assumed[conflict.STOP] = np.inf
    return np.where(np.isnan(motions), assumed, motions)


class TtcWarner(Warner):
    """Warns by the time to collision, and earlier when either driver is known to be risky."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        map_file = map_of(scenario.traffic)
        self._levels = load_levels(map_file) if map_file else None

    def warn(self, own: Beacons, tracks: Tracks) -> Warnings:
        settings = self.scenario.safety
        heard = tracks.heard
        moving = (own.speed_mps > LEAST_WARNED_MPS)[tracks.own_row]
        own_row, heard_row = tracks.own_row[moving], tracks.heard_row[moving]
        risky = (own.risk_class < SAFE_CLASS)[own_row] | (tracks.risk_class[moving] < SAFE_CLASS)
        mine, theirs = motions_from(own), motions_from(heard)
        # Ages count to the step's end, but the own state is from its start.
        age_s = tracks.age_s[moving] - STEP_S
        pairs = Pairs(
            first_row=own_row,
            second_row=heard_row,
            age_s=age_s,
            horizon_s=np.where(risky, settings.warn_s, settings.warn_careful_s).astype(float),
            margin_m=np.where(risky, RISKY_MARGIN_M, CAREFUL_MARGIN_M),
        )
        ttc_s = times_to_collision(mine, theirs, pairs)
        due = np.flatnonzero(np.isfinite(ttc_s))
        if self._levels:  # The vehicle's map tells a bridge from a junction.
            motions = mine[own_row[due]], theirs[heard_row[due]]
            due = due[~self._levels.apart(*motions, ttc_s[due], ttc_s[due] + age_s[due])]
        kind = kinds_of(mine[own_row[due]], theirs[heard_row[due]])
        found = Warnings(own.sender[own_row[due]], heard.sender[heard_row[due]], kind, ttc_s[due])
        return found.take(kind != BEHIND)


class PluginWarner(Warner):
    """Runs the user's own warner, and checks what it returns."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._name = scenario.safety.warner
        self._plugin = build_plugin(
            f"safety.warner '{self._name}'", importing(self._name), (Warner,), scenario, seed
        )

    def warn(self, own: Beacons, tracks: Tracks) -> Warnings:
        with blaming(f"safety.warner '{self._name}' in step {own.step.max(initial=0)}", RunFailed):
            answer = self._plugin.warn(own, tracks)
            *numbers, ttc_s = np.array(
                [answer.vehicle, answer.other, answer.kind, answer.ttc_s], float
            )
            vehicle, other, kind = np.array(numbers, np.int64)
            if (rows_of(vehicle, own.sender) < 0).any():
                raise ValueError("it warned a vehicle that is not among those given")
            if not ((ttc_s >= 0) & (kind >= 0) & (kind < len(KINDS))).all():
                raise ValueError(f"a time must be 0 or more, and a kind from 0 to {len(KINDS) - 1}")
            return Warnings(vehicle, other, kind, ttc_s)
