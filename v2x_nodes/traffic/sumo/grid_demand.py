"""Keep a set number of vehicles on the road: as one leaves the map, another enters."""

import numpy as np

from v2x_nodes.core.arrays import Complexes
from v2x_nodes.core.draws import Stream, generator
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.network import Lane, Network
from v2x_nodes.traffic.state import vehicle_name
from v2x_nodes.traffic.sumo.demand import Demand
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.reader import Snapshot

LONGEST_VEHICLE_M = 13.0
STOP_LINE_MARGIN_M = 1.0
EXIT_MARGIN_M = 10.0  # More than any vehicle covers in a step
MOVING_GAP_M = 60.0  # Vehicles that are dropped closer than this start at rest
ENTRY_ROOM_M = 25.0
HAZARD_ROOM_M = 130.0  # Between an entering vehicle and a risky driver or an ego
MAX_ROUTE_EDGES = 500


class GridDemand(Demand):
    """Routes are random walks by the turning shares, which end where a street leaves the map."""

    def __init__(self, sumo: Sumo, network: Network, settings: TrafficSettings, seed: int) -> None:
        super().__init__(sumo)
        self._network = network
        self._settings = settings
        self._seed = seed
        self._entries = [lane for lane in network.lanes if lane.enters_map]
        self._exits = {lane.id for lane in network.lanes if not network.onward[lane.edge]}
        self._drop_evenly()

    def may_have_been(self, name: str) -> bool:
        return name in map(vehicle_name, range(self.roster.next_number))

    def reroute(self, name: str, destination: str) -> None:
        rng = generator(self._seed, Stream.TRIP, self.roster.entries[name].number)
        self.sumo.vehicle.setRoute(name, self._walk(rng, self.sumo.vehicle.getRoadID(name)))

    def _drop_evenly(self) -> None:
        """Give each vehicle an equal stretch of the lanes, and a random place within it."""
        lanes = self._network.lanes
        usable_m = (
            np.array([lane.length_m for lane in lanes]) - LONGEST_VEHICLE_M - STOP_LINE_MARGIN_M
        )
        starts_m = np.cumsum(usable_m) - usable_m
        stretch_m = usable_m.sum() / self._settings.vehicles
        slack_m = max(0, stretch_m - MOVING_GAP_M)
        speed = "max" if slack_m else "0"
        # Numbers are spread at random, because the lowest ones get the V2I uplinks.
        for stretch in np.random.default_rng([self._seed]).permutation(self._settings.vehicles):
            rng = generator(self._seed, Stream.TRIP, self.roster.next_number)
            along_m = stretch * stretch_m + rng.random() * slack_m
            row = int(np.searchsorted(starts_m, along_m, side="right")) - 1
            self._add(rng, lanes[row], along_m - starts_m[row] + LONGEST_VEHICLE_M, speed)

    def update(self, now: Snapshot, hazards_m: Complexes) -> None:
        """Replace vehicles at the map's edge before SUMO removes them, so that the count holds."""
        entries = self.roster.entries
        egos = self._settings.egos
        for row in np.flatnonzero(now.remaining_m < EXIT_MARGIN_M).tolist():
            name = now.traffic.name[row]
            if now.lane[row] in self._exits and name in entries and name not in egos:
                self.roster.remove(name)
        free: list[Lane] = []
        taken: list[Lane] = []
        while len(entries) - sum(name in entries for name in egos) < self._settings.vehicles:
            if not (free := free or self._entry_lanes(hazards_m, taken)):
                return
            rng = generator(self._seed, Stream.TRIP, self.roster.next_number)
            taken.append(free.pop(rng.integers(len(free))))
            self._add(rng, taken[-1], LONGEST_VEHICLE_M, "max")

    def _entry_lanes(self, hazards_m: Complexes, taken: list[Lane]) -> list[Lane]:
        """Prefer the map's edge. If hazards are everywhere, take the lane furthest from them."""

        def clear_m(lane: Lane) -> float:
            return np.abs(hazards_m - complex(*lane.shape[0])).min(initial=np.inf)

        for lanes in (self._entries, self._network.lanes):
            with_room = [lane for lane in self._with_room(lanes) if lane not in taken]
            if clear := [lane for lane in with_room if clear_m(lane) >= HAZARD_ROOM_M]:
                return clear
        return sorted(with_room, key=clear_m)[-1:]

    def _with_room(self, lanes: list[Lane]) -> list[Lane]:
        """The whole edge must be clear, because a vehicle beside a lane may change into it."""
        sumo = self.sumo
        clear_m = ENTRY_ROOM_M + LONGEST_VEHICLE_M
        crowded = {
            lane.edge
            for lane in lanes
            for hindmost in sumo.lane.getLastStepVehicleIDs(lane.id)[:1]
            if sumo.vehicle.getLanePosition(hindmost) < clear_m
        }
        return [lane for lane in lanes if lane.edge not in crowded]

    def _add(self, rng: np.random.Generator, lane: Lane, position_m: float, speed: str) -> None:
        name = vehicle_name(self.roster.next_number)
        self.sumo.route.add(name, self._walk(rng, lane.edge))
        self.sumo.vehicle.add(
            name,
            routeID=name,
            typeID="mix",
            departLane=str(lane.index),
            departPos=f"{position_m:.2f}",
            departSpeed=speed,
        )
        self.roster.enter(name)

    def _walk(self, rng: np.random.Generator, edge: str) -> list[str]:
        shares = self._settings.turns.model_dump()
        probabilities = np.array(list(shares.values())) / sum(shares.values())
        route = [edge]
        while onward := self._network.onward[route[-1]]:
            # Shares such as "always left" would circle for ever.
            is_too_long = len(route) >= MAX_ROUTE_EDGES
            turn = "straight" if is_too_long else rng.choice(list(shares), p=probabilities)
            route.append(onward[str(turn)])
        return route
