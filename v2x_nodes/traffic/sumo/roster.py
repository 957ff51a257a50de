"""The vehicles in SUMO, and the number that each has in this simulation."""

from typing import NamedTuple

from v2x_nodes.traffic.sumo.process import Sumo

_NOT_DRIVEN_ON_ROADS = (
    "rail",
    "tram",
    "subway",
    "ship",
    "cable_car",
    "pedestrian",
    "aircraft",
    "drone",
)


class Entry(NamedTuple):
    number: int
    size_m: tuple[float, float, float]  # Length, width and height
    vehicle_class: str

    @property
    def on_roads(self) -> bool:
        return not self.vehicle_class.startswith(_NOT_DRIVEN_ON_ROADS)


class Roster:
    """A vehicle that comes back from a teleport has a new number."""

    def __init__(self, sumo: Sumo) -> None:
        self._vehicle = sumo.vehicle
        self._simulation = sumo.simulation
        self.entries: dict[str, Entry] = {}  # By name, in order of number
        self.off_roads: set[str] = set()  # The names of trains, ships and the like
        self.next_number = 0
        self._on_road: set[str] = set()

    def enter(self, name: str) -> None:
        """Number a vehicle, which may still be waiting for room."""
        vehicle = self._vehicle
        size_m = (vehicle.getLength(name), vehicle.getWidth(name), vehicle.getHeight(name))
        self.entries.pop(name, None)
        self.entries[name] = entry = Entry(self.next_number, size_m, vehicle.getVehicleClass(name))
        if not entry.on_roads:
            self.off_roads.add(name)
        self.next_number += 1

    def remove(self, name: str) -> None:
        self._vehicle.remove(name)
        del self.entries[name]

    def update(self) -> list[str]:
        """Number the newcomers. Return the names of those on the road, in order of number."""
        before = self._on_road
        self._on_road = set(self._vehicle.getIDList())
        for name in {*(before - self._on_road), *self._simulation.getEndingTeleportIDList()}:
            self.entries.pop(name, None)
        for name in sorted(self._on_road - self.entries.keys()):
            self.enter(name)
        return [name for name in self.entries if name in self._on_road]
