"""Vehicles that the user's own software drives."""

import numpy as np

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.behaviours import mask_of
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.conflict import COMFORTABLE_MPS2
from v2x_nodes.traffic.maps.bounds import check_on_map
from v2x_nodes.traffic.maps.network import config_of, load_network
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.state import Pose, Traffic
from v2x_nodes.traffic.sumo.controls import DISREGARD_LIMIT, NO_LANE_CHANGES, REGARD_NOTHING
from v2x_nodes.traffic.sumo.demand import Demand
from v2x_nodes.traffic.sumo.u_turn import place_in_sumo

FASTEST_MPS = 100.0
NOT_JAMMED_MPS = 0.11  # SUMO takes a slower vehicle for jammed, and in time teleports it.


class Egos:
    """An ego joins at its first pose, and stays at its last."""

    def __init__(self, demand: Demand, scenario: Scenario) -> None:
        self._demand = demand
        self._scenario = scenario
        self._bounds_m = site_of(scenario.traffic).bounds_m
        self.present: dict[str, Pose] = {}
        self._masks: dict[str, int] = {}
        self._held: set[str] = set()  # Until it moves again
        self._joined: set[str] = set()

    def place(self, name: str, pose: Pose) -> None:
        """Set an ego's pose from the next step on."""
        if not np.isfinite(pose).all():
            raise BadInput("it holds a number that is not finite")
        check_on_map(np.array([pose.x_m, pose.y_m]), self._bounds_m)
        if abs(pose.speed_mps) > FASTEST_MPS:
            raise BadInput(f"its speed is over {FASTEST_MPS:g} m/s")
        self.present[name] = pose

    def hold(self, name: str) -> None:
        """Stop an ego where it is, because its stack has fallen silent."""
        self.present[name] = self.present[name]._replace(speed_mps=0)
        self._held.add(name)

    def report(self, name: str, behaviours: list[str]) -> None:
        """Set the risky behaviours that an ego's stack reports of its driver."""
        self._masks[name] = mask_of(behaviours)

    def move(self) -> None:
        """Put the egos at their poses in SUMO, before its step."""
        sumo = self._demand.sumo
        for name, pose in self.present.items():
            if name not in self._joined or name not in self._demand.roster.entries:
                self._join(name)
            place_in_sumo(sumo, name, pose, self._scenario.ego.length_m)
            sumo.vehicle.setSpeed(name, max(pose.speed_mps, NOT_JAMMED_MPS))

    def overlay(self, traffic: Traffic) -> None:
        """Add what an ego's stack says of its driver."""
        for name in self.present:
            if name in traffic.name:
                row = traffic.name.index(name)
                traffic.behaviours[row] = self._masks.get(name, 0)
                if name in self._held:  # Its speed jumps, and that is no braking.
                    traffic.accel_mps2[row] = traffic.signals.trend_mps2[row] = 0
                traffic.signals.evading[row] = traffic.accel_mps2[row] < -COMFORTABLE_MPS2
        self._held = {name for name in self._held if not self.present[name].speed_mps}

    def _join(self, name: str) -> None:
        """If the scenario has a vehicle of this name, the ego takes it over."""
        sumo = self._demand.sumo
        settings = self._scenario.ego
        if name not in sumo.vehicle.getLoadedIDList():
            if (route := f"{name}@v2x") not in sumo.route.getIDList():
                edges = load_network(config_of(self._scenario.traffic)).net.getEdges()
                edge = max(edges, key=lambda edge: edge.allows("passenger"))
                sumo.route.add(route, [edge.getID()])
            sumo.vehicle.add(name, route)
        for key, value in [
            ("Length", settings.length_m),
            ("Width", settings.width_m),
            ("Height", settings.height_m),
            ("SpeedMode", REGARD_NOTHING + DISREGARD_LIMIT),
            ("LaneChangeMode", NO_LANE_CHANGES),
        ]:
            getattr(sumo.vehicle, f"set{key}")(name, value)
        self._demand.roster.enter(name)
        self._joined.add(name)
