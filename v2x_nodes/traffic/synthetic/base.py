"""What the vehicle drops share. Vehicles keep one speed and pass through each other."""

from abc import ABC, abstractmethod

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.traffic import DROPPED_LENGTH_M, GAP_S, LEAST_GAP_M, Event, TrafficSettings
from v2x_nodes.traffic.state import CAR_SIZE_M, DriverCommands, Signals, Traffic, vehicle_name


class SyntheticTraffic(ABC):
    """Traffic without drivers.

    Args:
        settings: They give the vehicles' speeds.
        seed: The episode's seed, which decides the drop.
        count: The number of vehicles.
    """

    def __init__(self, settings: TrafficSettings, seed: int, count: int) -> None:
        self.settings = settings
        self.seed = seed
        self.step = -1
        self.vehicle = np.arange(count)
        self._names = [vehicle_name(number) for number in range(count)]
        deviation = draws.normal(draws.key_of(seed, Stream.SPEED), self.vehicle)
        self.speed_mps = (settings.speed_kmh + settings.speed_sd_kmh * deviation).clip(0) / 3.6

    @abstractmethod
    def poses(self) -> tuple[Floats, Floats, Floats]:
        """Move on to the present step, and return x, y and yaw."""

    def uniform(self, purpose: int) -> Floats:
        """Return one draw for each vehicle."""
        return draws.uniform(draws.key_of(self.seed, Stream.DROP, purpose), self.vehicle)

    def tr37885_shares(self, lane: Ints, lane_m: Floats) -> Floats:
        """Return how far along its lane each vehicle is, from 0 to 1 (TR 37.885 6.1.2).

        The gaps between bumpers are max(2 m, exponential with a mean of 2 s of driving). Their
        parts above 2 m are scaled, so that each lane is filled exactly.

        Args:
            lane: Each vehicle's lane.
            lane_m: Each lane's length.
        """
        gap_m = -GAP_S * self.settings.speed_kmh / 3.6 * np.log(self.uniform(0))
        slack_m = np.maximum(gap_m - LEAST_GAP_M, 1e-9)
        least_m = DROPPED_LENGTH_M + LEAST_GAP_M
        share = self.uniform(1)
        for index, length_m in enumerate(lane_m):
            if len(rows := np.flatnonzero(lane == index)):
                room_m = max(length_m - least_m * len(rows), 0)
                spacing_m = least_m + room_m * slack_m[rows] / slack_m[rows].sum()
                share[rows] = (share[rows[0]] + spacing_m.cumsum() / spacing_m.sum()) % 1
        return share

    def inject(self, event: Event) -> Event:
        raise BadInput(f"traffic.source: {self.settings.source} has no drivers")

    def advance(self, commands: DriverCommands) -> Traffic:
        self.step += 1
        x_m, y_m, yaw_rad = self.poses()
        length_m, width_m, height_m = CAR_SIZE_M
        count = len(self.vehicle)
        return Traffic(
            step=self.step,
            vehicle=self.vehicle,
            name=self._names,
            x_m=x_m,
            y_m=y_m,
            yaw_rad=yaw_rad,
            speed_mps=self.speed_mps.copy(),
            accel_mps2=np.zeros(count),
            length_m=np.full(count, length_m),
            width_m=np.full(count, width_m),
            height_m=np.full(count, height_m),
            behaviours=np.zeros(count, np.int64),
            signals=Signals.calm(count),
        )
