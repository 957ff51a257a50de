"""How a driver reacts to a threat, seen or warned of: after a delay, and only by braking."""

import math
from dataclasses import dataclass

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.traffic import DriverSettings
from v2x_nodes.traffic.state import Traffic

HARDEST_MPS2 = 7.0  # On a dry road. A heavy vehicle's own limit is lower.
ALERT_STEPS = steps_in(3)  # For so long after a threat, a driver reacts to the next at once.
SLOWING_BEHAVIOURS = BEHAVIOURS["impaired"].bit | BEHAVIOURS["drowsy"].bit
SLOWED_FACTOR = 1.5


@dataclass
class _Alert:
    acts_step: int
    last_step: int


class Reactions:
    """Turns threats into braking, once each driver's reaction time has passed.

    Args:
        settings: They give the median reaction time, and its log-normal spread.
        seed: The episode's seed. A driver has the same reaction time in every instance.
    """

    def __init__(self, settings: DriverSettings, seed: int) -> None:
        self._settings = settings
        self._key = draws.key_of(seed, Stream.REACTION)
        self._alerts: dict[int, _Alert] = {}

    def steps(self, traffic: Traffic, row: int) -> int:
        """Return a driver's reaction time, in steps."""
        draw = float(draws.normal(self._key, traffic.vehicle[row]))
        seconds = self._settings.reaction_s * math.exp(self._settings.reaction_spread * draw)
        if traffic.behaviours[row] & SLOWING_BEHAVIOURS:
            seconds *= SLOWED_FACTOR
        return round(seconds / STEP_S)

    def brake(self, traffic: Traffic, rows: Ints, ttc_s: Floats, step: int) -> tuple[Ints, Floats]:
        """Take the threats known at `step`. Return the vehicles that brake, and their acceleration.

        A driver brakes harder than it takes to stop at the point of contact.
        """
        self._alerts = {
            number: alert
            for number, alert in self._alerts.items()
            if alert.last_step + ALERT_STEPS >= step
        }
        braking: dict[int, float] = {}
        for row, time_s in zip(rows.tolist(), ttc_s.tolist(), strict=True):
            if (number := int(traffic.vehicle[row])) not in self._alerts:
                self._alerts[number] = _Alert(step + self.steps(traffic, row), step)
            self._alerts[number].last_step = step
            if step >= self._alerts[number].acts_step:
                wanted_mps2 = 1 + 1.5 * traffic.speed_mps[row] / (2 * time_s + 1e-9)
                braking[number] = max(braking.get(number, 0), min(wanted_mps2, HARDEST_MPS2))
        return np.array(list(braking), np.int64), -np.array(list(braking.values()), float)
