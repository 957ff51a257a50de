"""What a reader must know about a run's traffic before trusting its figures."""

from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.junction_lanes import lacks_junction_lanes
from v2x_nodes.traffic.maps.network import config_of

NO_VEHICLES = (
    "No vehicle ever entered the network. Check that the route files hold vehicles that depart "
    "within the run. Those that another program adds over TraCI are not simulated."
)
JUMPS_JUNCTIONS = (
    "This scenario has no lanes inside junctions, so vehicles jump across them as in SUMO, and "
    "no crash between careful drivers is counted. traffic.motion=physical adds such lanes."
)
ADDED_JUNCTION_LANES = (
    "This scenario has no lanes inside junctions. They were added for physical motion, and the "
    "other lanes now end at the junctions' edges."
)


def network_notes(scenario: Scenario) -> list[str]:
    if not (scenario.traffic.is_users and lacks_junction_lanes(config_of(scenario.traffic))):
        return []
    return [ADDED_JUNCTION_LANES if scenario.moves_physically else JUMPS_JUNCTIONS]
