"""Keep a set number of vehicles on the road: as one leaves the map, another enters."""

from dataclasses import dataclass

import numpy as np

from v2x_nodes.draws import Stream, generator
from v2x_nodes.scenario.settings import TrafficSettings
from v2x_nodes.traffic.network import Lane, Network
from v2x_nodes.traffic.state import vehicle_name
from v2x_nodes.traffic.sumo_process import Sumo

LONGEST_VEHICLE_M = 13.0
STOP_LINE_MARGIN_M = 1.0
EXIT_MARGIN_M = 10.0  # More than any vehicle covers in a step
MOVING_GAP_M = 60.0  # Vehicles that are dropped closer than this start at rest
ENTRY_ROOM_M = 25.0
MAX_ROUTE_EDGES = 500


@dataclass
class Trip:
    number: int
    exit_edge: str
    size_m: tuple[float, float, float]  # Length, width and height


class Demand:
    """Routes are random walks by the turning shares, which end where a street leaves the map."""

    def __init__(self, sumo: Sumo, network: Network, settings: TrafficSettings, seed: int) -> None:
        self._sumo, self._network, self._settings, self._seed = sumo, network, settings, seed
        self._entries = [lane for lane in network.lanes if lane.enters_map]
        self.trips: dict[str, Trip] = {}  # By name, in order of number
        self.made = 0

    def drop_evenly(self) -> None:
        """Give each vehicle an equal stretch of the lanes, and a random place within it."""
        lanes = self._network.lanes
        usable_m = (
            np.array([lane.length_m for lane in lanes]) - LONGEST_VEHICLE_M - STOP_LINE_MARGIN_M
        )
        starts_m = np.cumsum(usable_m) - usable_m
        stretch_m = usable_m.sum() / self._settings.vehicles
        play_m = max(0, stretch_m - MOVING_GAP_M)
        speed = "max" if play_m else "0"
        # Numbers are dealt at random, because the lowest ones get the V2I uplinks.
        for stretch in np.random.default_rng([self._seed]).permutation(self._settings.vehicles):
            rng = generator(self._seed, Stream.TRIP, self.made)
            along_m = stretch * stretch_m + rng.random() * play_m
            row = int(np.searchsorted(starts_m, along_m, side="right")) - 1
            self._add(rng, lanes[row], along_m - starts_m[row] + LONGEST_VEHICLE_M, speed)

    def replace_leavers(self) -> None:
        """Take off those at the map's edge before SUMO does, so that no step is short of one."""
        free: list[Lane] | None = None
        for name in [name for name, trip in self.trips.items() if self._at_exit(name, trip)]:
            self._sumo.vehicle.remove(name)
            del self.trips[name]
        while len(self.trips) < self._settings.vehicles:
            if not free:
                free = self._with_room(self._entries) or self._with_room(self._network.lanes)
            if not free:
                return
            rng = generator(self._seed, Stream.TRIP, self.made)
            self._add(rng, free.pop(rng.integers(len(free))), LONGEST_VEHICLE_M, "max")

    def _at_exit(self, name: str, trip: Trip) -> bool:
        vehicle = self._sumo.vehicle
        return (
            vehicle.getRoadID(name) == trip.exit_edge
            and vehicle.getLanePosition(name)
            > self._network.length_m[trip.exit_edge] - EXIT_MARGIN_M
        )

    def _with_room(self, lanes: list[Lane]) -> list[Lane]:
        """The whole edge must be clear, because a vehicle beside a lane may change into it."""
        sumo, clear_m = self._sumo, ENTRY_ROOM_M + LONGEST_VEHICLE_M
        crowded = {
            lane.edge
            for lane in lanes
            for hindmost in sumo.lane.getLastStepVehicleIDs(lane.id)[:1]
            if sumo.vehicle.getLanePosition(hindmost) < clear_m
        }
        return [lane for lane in lanes if lane.edge not in crowded]

    def _add(self, rng: np.random.Generator, lane: Lane, position_m: float, speed: str) -> None:
        name, route, vehicle = (
            vehicle_name(self.made),
            self._walk(rng, lane.edge),
            self._sumo.vehicle,
        )
        self._sumo.route.add(name, route)
        vehicle.add(
            name,
            name,
            "mix",
            departLane=str(lane.index),
            departPos=f"{position_m:.2f}",
            departSpeed=speed,
        )
        size_m = (vehicle.getLength(name), vehicle.getWidth(name), vehicle.getHeight(name))
        self.trips[name] = Trip(self.made, route[-1], size_m)
        self.made += 1

    def _walk(self, rng: np.random.Generator, edge: str) -> list[str]:
        shares = self._settings.turns.model_dump()
        chances = np.array(list(shares.values())) / sum(shares.values())
        route = [edge]
        while onward := self._network.onward[route[-1]]:
            # Shares such as "always left" would circle for ever.
            turn = (
                rng.choice(list(shares), p=chances) if len(route) < MAX_ROUTE_EDGES else "straight"
            )
            route.append(onward[turn])
        return route
