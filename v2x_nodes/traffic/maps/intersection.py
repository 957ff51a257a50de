"""A junction with signals, as a MAPEM describes it: its lanes, connections and signal groups."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import shapely
from shapely.ops import substring

from v2x_nodes.traffic.maps.network import Network, Polyline

INGRESS_M = 300.0  # The most of a lane that is described
EGRESS_M = 30.0
TOLERANCE_M = 0.2  # Of a centre line with fewer points


class SignalGroup(NamedTuple):
    """One letter of a SUMO signal programme's state."""

    signal: str  # The programme's id
    link: int


class Connection(NamedTuple):
    egress: int  # An index of the intersection's lanes
    direction: str  # SUMO's letter, such as s, l or r
    group: int | None  # An index of its signal groups, or None if no signal controls it


class IntersectionLane(NamedTuple):
    id: str  # SUMO's
    arm: int  # From 0. The lanes from and to one neighbouring junction share it.
    width_m: float
    vehicle_classes: set[str]
    centre_line: Polyline  # From the junction outwards
    connections: list[Connection]  # An egress lane has none.


@dataclass(frozen=True)
class Intersection:
    """The ingress lanes come first. Footways and crossings are left out."""

    junction: str  # SUMO's id
    number: int  # From 1, among the network's junctions with signals, in order of their ids
    centre_m: tuple[float, float]
    lanes: list[IntersectionLane]
    groups: list[SignalGroup]  # In order of SUMO's link index


def signalled_junctions(network: Network) -> dict[str, tuple[float, float]]:
    """Return the centre of each, in order of their ids."""
    nodes = {link.getJunction() for link in network.links if _group_of(link)}
    return dict(sorted((node.getID(), node.getCoord()[:2]) for node in nodes))


def intersection_at(network: Network, junction: str) -> Intersection:
    """The junction is one of `signalled_junctions`."""
    node = network.net.getNode(junction)
    links = [
        link
        for edge in node.getIncoming()
        for lane in edge.getLanes()
        for link in lane.getOutgoing()
    ]
    links.sort(key=lambda link: _group_of(link) or ())
    groups = sorted(set(filter(None, map(_group_of, links))))
    ingress = list(dict.fromkeys(link.getFromLane() for link in links))
    egress = list(dict.fromkeys(link.getToLane() for link in links))
    far_ends = [lane.getEdge().getFromNode() for lane in ingress]
    far_ends += [lane.getEdge().getToNode() for lane in egress]
    arms = list(dict.fromkeys(far_ends))

    def connection(link: Any) -> Connection:
        group = _group_of(link)
        return Connection(
            egress=len(ingress) + egress.index(link.getToLane()),
            direction=link.getDirection(),
            group=groups.index(group) if group else None,
        )

    lanes = []
    for index, lane in enumerate([*ingress, *egress]):
        if index < len(ingress):
            centre_line = _first_part(lane.getShape()[::-1], INGRESS_M)
            connections = [connection(link) for link in links if link.getFromLane() is lane]
        else:
            centre_line = _first_part(lane.getShape(), EGRESS_M)
            connections = []
        lanes.append(
            IntersectionLane(
                id=lane.getID(),
                arm=arms.index(far_ends[index]),
                width_m=lane.getWidth(),
                vehicle_classes=set(lane.getPermissions()),
                centre_line=centre_line,
                connections=connections,
            )
        )
    centres_m = signalled_junctions(network)
    number = list(centres_m).index(junction) + 1
    return Intersection(junction, number, centres_m[junction], lanes, groups)


def _group_of(link: Any) -> SignalGroup | None:
    is_controlled = link.getTLSID() and link.getTLLinkIndex() >= 0
    return SignalGroup(link.getTLSID(), link.getTLLinkIndex()) if is_controlled else None


def _first_part(shape: Polyline, length_m: float) -> Polyline:
    line = shapely.LineString(shape)
    if line.length > length_m:
        line = substring(line, 0, length_m)
    return list(line.simplify(TOLERANCE_M).coords)
