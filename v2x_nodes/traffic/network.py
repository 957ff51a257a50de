"""The streets and buildings that SUMO drives among."""

import functools
from dataclasses import dataclass

import sumolib

from v2x_nodes.scenario.loading import BUILTIN_DIR

SUMO_CONFIG = BUILTIN_DIR / "manhattan" / "manhattan.sumocfg"
TURNS = {"s": "straight", "l": "left", "r": "right"}

Polyline = list[tuple[float, float]]


@dataclass(frozen=True)
class Lane:
    id: str
    edge: str
    index: int
    length_m: float
    shape: Polyline
    enters_map: bool


@dataclass(frozen=True)
class Network:
    lanes: list[Lane]
    onward: dict[str, dict[str, str]]  # For each edge, the edge that each turn leads to
    length_m: dict[str, float]  # Of each edge
    buildings: list[Polyline]


@functools.cache
def load_network() -> Network:
    edges = sumolib.net.readNet(str(SUMO_CONFIG.with_suffix(".net.xml"))).getEdges()
    polygons = sumolib.shapes.polygon.read(str(SUMO_CONFIG.with_suffix(".poly.xml")))
    return Network(
        lanes=[
            Lane(
                lane.getID(),
                edge.getID(),
                lane.getIndex(),
                lane.getLength(),
                lane.getShape(),
                not edge.getIncoming(),
            )
            for edge in edges
            for lane in edge.getLanes()
        ],
        onward={
            edge.getID(): {
                TURNS[links[0].getDirection()]: to.getID()
                for to, links in edge.getOutgoing().items()
            }
            for edge in edges
        },
        length_m={edge.getID(): edge.getLength() for edge in edges},
        buildings=[polygon.shape for polygon in polygons if polygon.type == "building"],
    )
