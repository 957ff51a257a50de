"""Two vehicles on course for a crash at one blind junction, amid parked ones with radios.

veh0 is the one that the scenario's event makes risky. West and east have green, and south has red.
"""

import numpy as np

from v2x_nodes.core.draws import Stream, generator
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.network import Network
from v2x_nodes.traffic.state import vehicle_name
from v2x_nodes.traffic.sumo.demand import Demand
from v2x_nodes.traffic.sumo.process import Sumo

MEETING_S = 5.0
SPEEDS_MPS = (11.0, 13.89)
OFFSET_S = 1.2  # The two arrive up to this far apart.
KERB_PITCH_M = 5.5
_STRAIGHT_ON = {"south": "north", "west": "east", "east": "west"}


class StagedConflict(Demand):
    """Sets up the conflict that `settings.source` names, with speeds and timing from the seed."""

    def __init__(self, sumo: Sumo, network: Network, settings: TrafficSettings, seed: int) -> None:
        super().__init__(sumo)
        lanes = sumo.trafficlight.getControlledLanes("centre")
        green = "".join("G" if lane.startswith(("west", "east")) else "r" for lane in lanes)
        sumo.trafficlight.setRedYellowGreenState("centre", green)

        rng = generator(seed, Stream.TRIP, 0)
        first_mps, second_mps = rng.uniform(*SPEEDS_MPS, 2)
        arrival_s = MEETING_S + rng.uniform(-OFFSET_S, OFFSET_S)
        if settings.source == "rear_end":  # The second waits at the red signal.
            self._drive("south", first_mps, 12 + first_mps * (arrival_s + 1))
            self._drive("south", 0, 8)
        elif settings.source == "wrong_way":  # They meet west of the junction.
            self._drive("west", first_mps, (first_mps + second_mps) * (arrival_s + 2) - 12)
            self._drive("east", second_mps, 12)
        else:
            self._drive("south", first_mps, first_mps * MEETING_S)
            if not settings.egos:  # An ego takes the second's part.
                self._drive("west", second_mps, second_mps * arrival_s)

        # The bays fill in one order whatever the count, so that more load only adds vehicles.
        bays = [
            (lane.edge, float(along_m))
            for lane in network.lanes
            if lane.edge.startswith("kerb")
            for along_m in np.arange(KERB_PITCH_M, lane.length_m, KERB_PITCH_M)
        ]
        for bay in rng.permutation(len(bays))[: settings.vehicles - 2]:
            edge, along_m = bays[bay]
            name = self._add([edge], "parked", along_m, 0)
            self.parked.add(name)
            sumo.vehicle.setSpeed(name, 0)

    def may_have_been(self, name: str) -> bool:
        return name in map(vehicle_name, range(self.roster.next_number))

    def _drive(self, arm: str, speed_mps: float, from_centre_m: float) -> None:
        lane = f"{arm}_in_0"
        along_m = float(np.hypot(*self.sumo.lane.getShape(lane)[0])) - from_centre_m
        name = self._add([f"{arm}_in", f"{_STRAIGHT_ON[arm]}_out"], "car", along_m, speed_mps)
        if speed_mps:
            self.sumo.vehicle.setSpeedFactor(name, speed_mps / self.sumo.lane.getMaxSpeed(lane))

    def _add(self, route: list[str], kind: str, along_m: float, speed_mps: float) -> str:
        name = vehicle_name(self.roster.next_number)
        self.sumo.route.add(name, route)
        # SUMO refuses a speed that rounding has lifted above the vehicle's limit.
        depart_mps = speed_mps - 0.005 if speed_mps else 0
        self.sumo.vehicle.add(
            name,
            routeID=name,
            typeID=kind,
            departPos=f"{along_m:.2f}",
            departSpeed=f"{depart_mps:.3f}",
        )
        self.roster.enter(name)
        return name
