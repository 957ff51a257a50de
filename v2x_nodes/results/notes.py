"""What a reader must know about a run's traffic before trusting its figures."""

from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.network import config_of, load_network
from v2x_nodes.traffic.sumo_files import Configuration

NO_VEHICLES = (
    "No vehicle ever entered the network. Check that the route files hold vehicles that depart "
    "within the run. Those that another program adds over TraCI are not simulated."
)
NO_INTERNAL_LANES = (
    "This scenario has no lanes inside junctions, so SUMO makes vehicles jump across them, and "
    "crashes there are missed. Build and run its network without no-internal-links."
)


def network_notes(traffic: TrafficSettings) -> list[str]:
    if not traffic.is_users:
        return []
    config = config_of(traffic)
    edges = load_network(config).net.getEdges()
    links = [link for edge in edges for lane in edge.getLanes() for link in lane.getOutgoing()]
    has_internal_lanes = any(link.getViaLaneID() for link in links)
    if links and (not has_internal_lanes or Configuration(config).is_on("no-internal-links")):
        return [NO_INTERNAL_LANES]
    return []
