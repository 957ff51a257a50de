"""The streets and buildings of a SUMO scenario, read from its files."""

import filecmp
import functools
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import shapely

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.sumo_packages import import_pinned
from v2x_nodes.scenario.file_kinds import Kind, kind_of
from v2x_nodes.scenario.loading import BUILTIN_DIR
from v2x_nodes.scenario.traffic import DROPS, STAGED_CONFLICTS, TrafficSettings
from v2x_nodes.traffic.maps.fcd_header import Header, header_of
from v2x_nodes.traffic.maps.projection import Projection, projection_of
from v2x_nodes.traffic.maps.sumo_files import (
    ADDITIONAL,
    NETWORK,
    ROUTES,
    Configuration,
    Fingerprint,
    elements,
    reading,
)

sumolib = import_pinned("sumolib")

GRID_CONFIG = BUILTIN_DIR / "manhattan" / "manhattan.sumocfg"
CROSSING_CONFIG = BUILTIN_DIR / "crossing" / "crossing.sumocfg"
TURNS = {"s": "straight", "l": "left", "r": "right"}
GIVE_WAY_STATES = "m=sw"  # SUMO's states of a link that must give way without a signal
CACHED_MAPS = 4

Polyline = list[tuple[float, float]]


@dataclass(frozen=True)
class Lane:
    id: str
    edge: str
    index: int
    length_m: float
    width_m: float
    shape: Polyline
    enters_map: bool


class OncomingLanes(NamedTuple):
    """The oncoming half of a street, measured leftwards from one lane's centre.

    Where traffic keeps left, the three offsets are negative.
    """

    far_lane: str  # Its id
    centre_line_m: float
    near_lane_m: float
    far_lane_m: float


class Light(NamedTuple):
    """The traffic light at the end of one lane."""

    signal: str  # The id of its junction's signal programme
    link: int  # Its index in that programme's state
    place_m: tuple[float, float]


def config_of(settings: TrafficSettings) -> Path:
    if settings.is_users:
        return Path(settings.source)
    return CROSSING_CONFIG if settings.source in STAGED_CONFLICTS else GRID_CONFIG


def map_of(settings: TrafficSettings) -> Path | None:
    """Return the file for `load_network`, or None if the traffic has no SUMO network."""
    if not settings.is_trace:
        return None if settings.source in DROPS else config_of(settings)
    if settings.map == "auto":
        trace = Path(settings.source)
        header = header_of(trace)
        if _names_the_grid(header):
            return GRID_CONFIG
        return trace if header.found[NETWORK[0]] else None
    return {"grid": GRID_CONFIG, "none": None}.get(settings.map, Path(settings.map))


def _names_the_grid(header: Header) -> bool:
    """Contents decide, because a sweep's worker has copies of the files."""
    found = [path for paths in header.found.values() for path in paths]
    ours = Configuration(GRID_CONFIG).files(*NETWORK, *ROUTES, *ADDITIONAL)
    return len(found) == len(ours) and all(map(filecmp.cmp, found, ours))


def files_of(path: Path) -> Configuration:
    """Return what a configuration names, or the header of FCD output. A network names itself."""
    kind = kind_of(path)
    if kind is Kind.FCD:
        return Configuration(path, header_of(path).found)
    return Configuration(path, {NETWORK[0]: [path]} if kind is Kind.NETWORK else None)


class Network:
    """A road network and its buildings. `net` is sumolib's model of it.

    Args:
        config: What `files_of` takes. It names the network and the additional files.
    """

    def __init__(self, config: Path) -> None:
        self.is_grid = config == GRID_CONFIG
        files = files_of(config)
        self.fingerprint = Fingerprint(files)
        if len(nets := files.files(*NETWORK)) != 1:
            raise BadInput(f"{config}: net-file: it must name one network")
        with reading(nets[0]):
            nets[0].stat()
            self.net = sumolib.net.readNet(str(nets[0]), lxml=False)
            with sumolib.openz(str(nets[0]), "rb") as file:
                _, root = next(ET.iterparse(file, ["start"]))
        # The side of a driver on which the oncoming traffic is: 1 for left, -1 for right
        self.oncoming_side = -1 if root.get("lefthand", "").lower() in ("1", "true") else 1
        if not self.net.getEdges():
            raise BadInput(f"{nets[0]}: the network has no streets")
        read: list[Path] = []
        self.buildings: list[Polyline] = []
        for path in files.files(*ADDITIONAL):
            with reading(path):
                self.buildings += self._buildings(path, read)
        self.fingerprint.add(read)  # The additional files may include others.
        self.lanes = [
            Lane(
                id=lane.getID(),
                edge=edge.getID(),
                index=lane.getIndex(),
                length_m=lane.getLength(),
                width_m=lane.getWidth(),
                shape=[tuple(point[:2]) for point in lane.getShape()],
                enters_map=not edge.getIncoming(),
            )
            for edge in self.net.getEdges()
            for lane in edge.getLanes()
        ]
        self.oncoming_lanes = functools.cache(self._find_oncoming_lanes)

    @functools.cached_property
    def onward(self) -> dict[str, dict[str, str]]:
        """For each edge of the grid, the edge that each turn leads to."""
        return {
            edge.getID(): {
                TURNS[links[0].getDirection()]: to.getID()
                for to, links in edge.getOutgoing().items()
            }
            for edge in self.net.getEdges()
        }

    @functools.cached_property
    def lights(self) -> list[Light]:
        """One for each lane for cars that ends at a signal."""
        return [
            Light(links[0].getTLSID(), links[0].getTLLinkIndex(), lane.getShape()[-1][:2])
            for edge in self.net.getEdges()
            for lane in edge.getLanes()
            if (links := [link for link in lane.getOutgoing() if link.getTLSID()])
            if lane.allows("passenger")
        ]

    @functools.cached_property
    def links(self) -> list[Any]:
        """sumolib's connections from each lane to the next."""
        lanes = [lane for edge in self.net.getEdges() for lane in edge.getLanes()]
        return [link for lane in lanes for link in lane.getOutgoing()]

    @functools.cached_property
    def has_junction_lanes(self) -> bool:
        return any(link.getViaLaneID() for link in self.links)

    @functools.cached_property
    def features(self) -> set[str]:
        """Those that it has of the features that some risky behaviours need."""
        signal = any(link.getTLSID() for link in self.links)
        found = {
            "signal": signal,
            "junction at which to give way": signal
            or any(link.getState() in GIVE_WAY_STATES for link in self.links),
            "two-way street": any(self.oncoming_lanes(lane.id) for lane in self.lanes),
        }
        return {feature for feature, is_found in found.items() if is_found}

    def _find_oncoming_lanes(self, lane_id: str) -> OncomingLanes | None:
        """A street is two-way if the edge back runs right beside it."""
        if not self.net.hasEdge(lane_id.rpartition("_")[0]):
            return None  # Inside a junction, or parked
        lane = self.net.getLane(lane_id)
        edge = lane.getEdge()
        centre_m = (
            sum(one.getWidth() for one in edge.getLanes()[lane.getIndex() :]) - lane.getWidth() / 2
        )
        for back in edge.getToNode().getOutgoing():
            lanes = [one for one in back.getLanes() if one.allows("passenger")]
            if back.getToNode() is edge.getFromNode() and lanes and lane.getLength() > 0:
                near_m = centre_m + lanes[-1].getWidth() / 2
                far_m = centre_m + sum(one.getWidth() for one in lanes) - lanes[0].getWidth() / 2
                side = self.oncoming_side
                expected = shapely.LineString(lane.getShape()).offset_curve(side * near_m)
                actual = shapely.LineString(lanes[-1].getShape())
                if expected.interpolate(0.5, normalized=True).distance(actual) < 1:
                    return OncomingLanes(
                        lanes[0].getID(), side * centre_m, side * near_m, side * far_m
                    )
        return None

    @functools.cached_property
    def _projection(self) -> Projection:
        return projection_of(self.net)

    def _buildings(self, path: Path, read: list[Path]) -> Iterator[Polyline]:
        """A building is a polygon whose type begins with `building`, as polyconvert names them."""
        for _, element in elements(path, read):
            if element.tag == "poly" and element.get("type", "").startswith("building"):
                points = [point.split(",") for point in element.attrib["shape"].split()]
                outline = [(float(x), float(y)) for x, y, *_ in points]
                if element.get("geo", "").lower() in ("1", "true"):
                    outline = [self._projection.metres(*point) for point in outline]
                if len(outline) >= 3:
                    yield outline


_loaded: dict[Path, Network] = {}  # The most recently used is last.


def load_network(config: Path) -> Network:
    """Return the same object until one of the scenario's files changes.

    Whatever is derived from a map is cached by this object, and never by a path.
    """
    network = _loaded.pop(config, None)
    if network is None or network.fingerprint.is_stale():
        network = Network(config)
    _loaded[config] = network
    if len(_loaded) > CACHED_MAPS:
        del _loaded[next(iter(_loaded))]
    return network
