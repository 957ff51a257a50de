"""What a car knows of its own state: all that it could put in a message."""

import math

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints, carried_over, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.behaviours import risk_classes
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Beacons, Service

ERROR_LASTS_S = 10.0


class Positioning:
    """A position errs by a Gauss-Markov process along each axis. All else is exact."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._sigma_m = scenario.safety.position_error_m
        self._seed = seed
        self._vehicle = np.empty(0, np.int64)
        self._error = np.empty((0, 2))

    def update(self, traffic: Traffic, detected: Ints) -> Beacons:
        signals = traffic.signals
        before = rows_of(traffic.vehicle, self._vehicle)
        rho = np.where(before < 0, 0, math.exp(-STEP_S / ERROR_LASTS_S))[:, None]
        key = draws.key_of(self._seed, Stream.POSITIONING, traffic.step)
        fresh = draws.normal(key, draws.pair(traffic.vehicle[:, None], np.arange(2)))
        self._error = rho * carried_over(self._error, before, 0) + np.sqrt(1 - rho**2) * fresh
        self._vehicle = traffic.vehicle
        return Beacons(
            sequence=np.zeros_like(traffic.vehicle),
            service=np.full_like(traffic.vehicle, Service.BEACON),
            sender=traffic.vehicle,
            step=np.full(len(traffic.vehicle), traffic.step),
            risk_class=risk_classes(detected),
            x_m=traffic.x_m + self._sigma_m * self._error[:, 0],
            y_m=traffic.y_m + self._sigma_m * self._error[:, 1],
            z_m=signals.elevation_m,
            yaw_rad=traffic.yaw_rad,
            speed_mps=traffic.speed_mps,
            accel_mps2=signals.trend_mps2,
            length_m=traffic.length_m,
            width_m=traffic.width_m,
            behaviours=detected,
            yaw_rate_radps=signals.yaw_rate_radps,
            stop_m=signals.stop_m,
        )
