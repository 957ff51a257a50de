"""Made-up city blocks, which stand in for the buildings that a map lacks."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

VERGE_M = 8.0  # From the centre of a street's outer lane to a wall
NARROWEST_BLOCK_M = 15.0  # Anything narrower is a median or a traffic island.
FASTEST_STREET_MPS = 75 / 3.6  # A road with a higher speed limit runs through open land.
MAPPED_WITHIN_M = 100.0  # With a building this near, a block is taken to be as the map shows it.


def town_blocks(net: Any, buildings: list[shapely.Geometry]) -> list[shapely.Polygon]:
    """Return the land between town streets that meet, where the map has no buildings.

    `net` is sumolib's. Each block is judged alone, so a building changes only those near it.
    """
    streets = [edge for edge in net.getEdges() if edge.getSpeed() <= FASTEST_STREET_MPS]
    others = [edge for edge in net.getEdges() if edge.getSpeed() > FASTEST_STREET_MPS]
    street_area = _road_area(net, streets)
    towns = shapely.union_all(shapely.convex_hull(shapely.get_parts(street_area)))
    blocks = _blocks_in(towns - street_area - _road_area(net, others))

    fast_roads = _road_area(net, [edge for edge in others if edge.allows("passenger")])
    by_fast_road = shapely.dwithin(fast_roads, blocks, VERGE_M)
    mapped = shapely.STRtree(buildings).query(blocks, "dwithin", MAPPED_WITHIN_M)[0]
    return list(np.delete(blocks, np.union1d(mapped, np.flatnonzero(by_fast_road))))


def all_blocks(net: Any) -> list[shapely.Polygon]:
    """Return all the land between the roads, whatever their speed limit."""
    roads = _road_area(net, net.getEdges())
    return list(_blocks_in(roads.convex_hull - roads))


def _road_area(net: Any, edges: list[Any]) -> shapely.Geometry:
    """Return these edges with their junctions, the islands of their roundabouts, and a verge."""
    shapes = [
        shapely.LineString(lane.getShape())
        for edge in edges
        for lane in (edge.getLanes()[0], edge.getLanes()[-1])
    ]
    junctions = {
        node.getID(): [node.getCoord(), *(node.getShape() or ())]
        for edge in edges
        for node in (edge.getFromNode(), edge.getToNode())
    }
    islands = [
        [point for node in roundabout.getNodes() for point in junctions.get(node, [])]
        for roundabout in net.getRoundabouts()
    ]
    shapes += [shapely.MultiPoint(points).convex_hull for points in (*junctions.values(), *islands)]
    return shapely.union_all(shapely.buffer(shapes, VERGE_M, quad_segs=2))


def _blocks_in(land: shapely.Geometry) -> NDArray[np.object_]:
    """Shrinking and growing again removes the narrow strips, and keeps the corners."""
    cores = shapely.get_parts(land.buffer(-NARROWEST_BLOCK_M / 2, join_style="mitre"))
    grown = shapely.buffer(cores, NARROWEST_BLOCK_M / 2, join_style="mitre")
    parts = shapely.get_parts(shapely.simplify(shapely.intersection(grown, land), 1))
    return parts[shapely.area(parts) > NARROWEST_BLOCK_M**2 / 2]
