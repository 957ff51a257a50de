"""Vehicles that the user's own software drives."""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.errors import BadInput
from v2x_nodes.scenario.behaviours import mask_of
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.conflict import COMFORTABLE_MPS2
from v2x_nodes.traffic.controls import REGARD_NOTHING
from v2x_nodes.traffic.demand import Demand
from v2x_nodes.traffic.network import config_of, load_network
from v2x_nodes.traffic.site import site_of
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.traffic.u_turn import ANYWHERE

OFF_MAP_M = 100.0
FASTEST_MPS = 100.0
MATCH_M = 1e6  # SUMO refuses a place that is further than this from a lane.


class EgoPose(NamedTuple):
    """Of the footprint's centre, in the frame `map`."""

    x_m: float
    y_m: float
    yaw_rad: float
    speed_mps: float


class Egos:
    """An ego joins at its first pose, and stays at its last."""

    def __init__(self, demand: Demand, scenario: Scenario) -> None:
        self._demand, self._scenario = demand, scenario
        self.present: dict[str, EgoPose] = {}
        self._masks: dict[str, int] = {}
        self._held: set[str] = set()  # Until it moves again

    def place(self, name: str, pose: EgoPose) -> None:
        if not np.isfinite(pose).all():
            raise BadInput("it holds a number that is not finite")
        low_m, high_m = site_of(self._scenario.traffic).bounds_m
        if (pose[:2] < low_m - OFF_MAP_M).any() or (pose[:2] > high_m + OFF_MAP_M).any():
            raise BadInput(
                f"it is over {OFF_MAP_M:g} m off the map, which spans x from {low_m[0]:.0f} to "
                f"{high_m[0]:.0f} and y from {low_m[1]:.0f} to {high_m[1]:.0f}"
            )
        if abs(pose.speed_mps) > FASTEST_MPS:
            raise BadInput(f"its speed is over {FASTEST_MPS:g} m/s")
        self.present[name] = pose

    def hold(self, name: str) -> None:
        self.present[name] = self.present[name]._replace(speed_mps=0)
        self._held.add(name)

    def report(self, name: str, behaviours: list[str]) -> None:
        self._masks[name] = mask_of(behaviours)

    def move(self) -> None:
        vehicle = self._demand.sumo.vehicle
        for name, pose in self.present.items():
            if name not in self._demand.roster.entries:
                self._add(name)
            ahead_m = self._scenario.ego.length_m / 2
            x_m = pose.x_m + ahead_m * math.cos(pose.yaw_rad)
            y_m = pose.y_m + ahead_m * math.sin(pose.yaw_rad)
            angle_deg = (90 - math.degrees(pose.yaw_rad)) % 360
            vehicle.moveToXY(name, "", -1, x_m, y_m, angle_deg, ANYWHERE, MATCH_M)
            vehicle.setSpeed(name, max(pose.speed_mps, 0))

    def overlay(self, traffic: Traffic) -> None:
        """An ego is just where its stack says, whatever SUMO makes of that."""
        for name, pose in self.present.items():
            if name in traffic.name:
                row = traffic.name.index(name)
                traffic.x_m[row], traffic.y_m[row], traffic.yaw_rad[row], traffic.speed_mps[row] = (
                    pose
                )
                traffic.behaviours[row] = self._masks.get(name, 0)
                if name in self._held:  # Its speed jumps, and that is no braking.
                    traffic.accel_mps2[row] = traffic.signals.trend_mps2[row] = 0
                traffic.signals.evading[row] = traffic.accel_mps2[row] < -COMFORTABLE_MPS2
        self._held = {name for name in self._held if not self.present[name].speed_mps}

    def _add(self, name: str) -> None:
        sumo, settings = self._demand.sumo, self._scenario.ego
        if name not in sumo.route.getIDList():
            edges = load_network(config_of(self._scenario.traffic)).net.getEdges()
            sumo.route.add(name, [max(edges, key=lambda edge: edge.allows("passenger")).getID()])
        sumo.vehicle.add(name, name)
        for key, value in [
            ("Length", settings.length_m),
            ("Width", settings.width_m),
            ("Height", settings.height_m),
            ("SpeedMode", REGARD_NOTHING + 64),  # And not the speed limit
            ("LaneChangeMode", 0),
        ]:
            getattr(sumo.vehicle, f"set{key}")(name, value)
        self._demand.roster.enter(name)
