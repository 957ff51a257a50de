"""Where SUMO's vehicles come from. Unless a subclass makes them, the scenario's own files do."""

from v2x_nodes.core.arrays import Complexes
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.reader import Snapshot
from v2x_nodes.traffic.sumo.roster import Roster


class Demand:
    """Leaves the vehicles to the scenario's route files."""

    def __init__(self, sumo: Sumo) -> None:
        self.sumo = sumo
        self.roster = Roster(sumo)
        self.parked: set[str] = set()

    def update(self, now: Snapshot, hazards_m: Complexes) -> None:
        """Add and remove vehicles before SUMO's next step, away from the given places."""

    def may_have_been(self, name: str) -> bool:
        """Say whether a name that is not on the road could be a past or future vehicle's."""
        return True

    def reroute(self, name: str, destination: str) -> None:
        """Give a vehicle a route after its U-turn. Without one, it leaves at its edge's end."""
        vehicle = self.sumo.vehicle
        # A vehicle whose type was changed has the copy "TYPE@name". findRoute would delete that.
        kind = vehicle.getTypeID(name).removesuffix(f"@{name}")
        route = self.sumo.simulation.findRoute(vehicle.getRoadID(name), destination, kind)
        if route.edges:
            vehicle.setRoute(name, route.edges)
