"""Step SUMO, and read the road's state."""

import numpy as np

from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Event, Scenario
from v2x_nodes.traffic.demand import Demand
from v2x_nodes.traffic.drivers import Drivers
from v2x_nodes.traffic.network import load_network
from v2x_nodes.traffic.state import Collision, DriverCommands, Traffic, vehicle_name
from v2x_nodes.traffic.sumo_process import Sumo


class SumoTraffic:
    def __init__(self, sumo: Sumo, scenario: Scenario, seed: int) -> None:
        self.sumo = sumo
        self._demand = Demand(sumo, load_network(), scenario.traffic, seed)
        self._drivers = Drivers(sumo, self._demand, scenario, seed)
        self._step = -1
        self._touching: set[tuple[str, ...]] = set()
        self._demand.drop_evenly()
        sumo.simulationStep()

    def inject(self, vehicle: str, behaviour: str, duration_s: float | None = None) -> Event:
        """Begin a behaviour in the next step. Return the event that would do the same."""
        at_s = round((self._step + 1) * STEP_S, 1)
        event = Event(at_s=at_s, vehicle=vehicle, behaviour=behaviour, duration_s=duration_s)
        return event.model_copy(update={"vehicle": self._drivers.request(event)})

    def advance(self, commands: DriverCommands) -> Traffic:
        """Move on by one step."""
        self._step += 1
        self._demand.replace_leavers()
        for number, accel_mps2 in zip(commands.vehicle, commands.accel_mps2, strict=True):
            if (name := vehicle_name(number)) in self._demand.trips:
                self.sumo.vehicle.setAcceleration(name, float(accel_mps2), STEP_S)
        events = self._drivers.update(self._step)
        self.sumo.simulationStep()
        traffic = self._read()
        traffic.events, traffic.collisions = events, self._new_collisions()
        return traffic

    def _read(self) -> Traffic:
        vehicle, trips, masks = self.sumo.vehicle, self._demand.trips, self._drivers.masks()
        on_road = set(vehicle.getIDList())
        names = [name for name in trips if name in on_road]
        rows = [
            (
                *vehicle.getPosition(name),
                vehicle.getAngle(name),
                vehicle.getSpeed(name),
                vehicle.getAcceleration(name),
                *trips[name].size_m,
            )
            for name in names
        ]
        bumper_x, bumper_y, angle_deg, speed, accel, length, width, height = np.reshape(
            rows, (-1, 8)
        ).T.copy()
        # SUMO gives the front bumper, and degrees clockwise from north.
        yaw_rad = np.radians((270 - angle_deg) % 360 - 180)
        return Traffic(
            step=self._step,
            vehicle=np.array([trips[name].number for name in names], np.int64),
            name=names,
            x_m=bumper_x - length / 2 * np.cos(yaw_rad),
            y_m=bumper_y - length / 2 * np.sin(yaw_rad),
            yaw_rad=yaw_rad,
            speed_mps=speed,
            accel_mps2=accel,
            length_m=length,
            width_m=width,
            height_m=height,
            behaviours=np.array([masks[name] for name in names], np.int64),
        )

    def _new_collisions(self) -> list[Collision]:
        """SUMO reports a crash in every step of the contact, so count each pair once."""
        pairs = {
            tuple(sorted([hit.collider, hit.victim]))
            for hit in self.sumo.simulation.getCollisions()
        }
        new = sorted(pairs - self._touching)
        self._touching = {
            pair
            for pair in self._touching | pairs
            if all(name in self._demand.trips for name in pair)
        }
        return [Collision(*pair) for pair in new]
