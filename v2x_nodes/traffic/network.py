"""The streets and buildings of a SUMO scenario, read from its files."""

import functools
import gzip
import os
import re
import xml.etree.ElementTree as ET
import xml.sax
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import shapely
import sumolib

from v2x_nodes.errors import BadInput
from v2x_nodes.scenario.loading import BUILTIN_DIR
from v2x_nodes.scenario.traffic import STAGES, TrafficSettings

GRID_CONFIG = BUILTIN_DIR / "manhattan" / "manhattan.sumocfg"
STAGE_CONFIG = BUILTIN_DIR / "crossing" / "crossing.sumocfg"
TURNS = {"s": "straight", "l": "left", "r": "right"}
GIVE_WAY_STATES = "m=sw"  # SUMO's link states, besides a signal's
MAX_CONFIG_BYTES = 1_000_000
_SHORT_NAMES = ("n", "net", "r", "routes", "a", "additional", "load-state")
_UNREADABLE = (
    OSError,
    EOFError,
    zlib.error,
    ET.ParseError,
    xml.sax.SAXException,
    ValueError,
    KeyError,
)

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


class Across(NamedTuple):
    """The oncoming half of a street, measured leftwards from one lane's centre."""

    edge: str
    centre_line_m: float
    near_lane_m: float
    far_lane_m: float


class Light(NamedTuple):
    signal: str
    link: int
    place_m: tuple[float, float]


def config_of(settings: TrafficSettings) -> Path:
    if settings.is_users:
        return Path(settings.source)
    return STAGE_CONFIG if settings.source in STAGES else GRID_CONFIG


class Network:
    def __init__(self, config: Path) -> None:
        path = config
        try:
            options = _options(config)
            nets = _files(config, options, "net-file", "net", "n")
            if len(nets) != 1:
                raise BadInput(f"{config}: net-file: it must name one network")
            (path := nets[0]).stat()
            self.net = sumolib.net.readNet(str(path), lxml=False)
            if not self.net.getEdges():
                raise BadInput(f"{path}: the network has no streets")
            self.buildings: list[Polyline] = []
            for path in _files(config, options, "additional-files", "additional", "a"):
                self.buildings += self._buildings(path)
        except BadInput:
            raise
        except _UNREADABLE as error:
            cause = getattr(error, "strerror", None) or f"cut off or damaged: {error}"
            raise BadInput(f"{path}: {cause}") from None
        self.lanes = [
            Lane(
                *(lane.getID(), edge.getID(), lane.getIndex(), lane.getLength(), lane.getWidth()),
                [tuple(point[:2]) for point in lane.getShape()],
                not edge.getIncoming(),
            )
            for edge in self.net.getEdges()
            for lane in edge.getLanes()
        ]
        self.across = functools.cache(self._across)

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
    def features(self) -> set[str]:
        """What it has of the things that some behaviours need."""
        links = [
            link
            for edge in self.net.getEdges()
            for lane in edge.getLanes()
            for link in lane.getOutgoing()
        ]
        signal = any(link.getTLSID() for link in links)
        found = {
            "signal": signal,
            "junction at which to give way": signal
            or any(link.getState() in GIVE_WAY_STATES for link in links),
            "two-way street": any(self.across(lane.id) for lane in self.lanes),
        }
        return set(filter(found.get, found))

    def _across(self, lane_id: str) -> Across | None:
        """A street is two-way if the edge back runs right beside it, on the left."""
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
                beside = shapely.LineString(lane.getShape()).offset_curve(near_m)
                oncoming = shapely.LineString(lanes[-1].getShape())
                if beside.interpolate(0.5, normalized=True).distance(oncoming) < 1:
                    return Across(back.getID(), centre_m, near_m, far_m)
        return None

    def _buildings(self, path: Path) -> list[Polyline]:
        """A building is a polygon whose type begins with `building`, as polyconvert names them."""
        outlines = []
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            for _, element in ET.iterparse(file):
                if element.tag == "poly" and element.get("type", "").startswith("building"):
                    points = [point.split(",") for point in element.attrib["shape"].split()]
                    outline = [(float(x), float(y)) for x, y, *_ in points]
                    if element.get("geo", "").lower() in ("1", "true"):
                        outline = [self.net.convertLonLat2XY(*point) for point in outline]
                    outlines += [outline] * (len(outline) >= 3)
                element.clear()
        return outlines


load_network = functools.lru_cache(maxsize=4)(Network)


def input_files(config: Path) -> list[Path]:
    """Return the files that a configuration reads, and those that its additional files include."""
    load_network(config)  # It says what is wrong with them.
    options = _options(config)
    inputs = [
        name for name in options if name.endswith(("-file", "-files")) or name in _SHORT_NAMES
    ]
    found = [path for path in _files(config, options, *inputs) if path.is_file()]
    for path in found:
        if path.suffix == ".xml" and not path.name.endswith(".net.xml"):
            names = re.findall(rb'<include\s+href="([^"]+)"', path.read_bytes())
            included = [path.parent / os.fsdecode(name) for name in names]
            found += [
                one for one in included if one.is_file() and not any(map(one.samefile, found))
            ]
    return found


def _options(config: Path) -> dict[str, str]:
    if config.stat().st_size > MAX_CONFIG_BYTES:
        raise BadInput(f"{config}: larger than the limit of {MAX_CONFIG_BYTES:,} bytes")
    return {
        element.tag: element.get("value") or element.get("v") or (element.text or "").strip()
        for element in ET.parse(config).iter()
    }


def _files(config: Path, options: dict[str, str], *synonyms: str) -> list[Path]:
    listed = ",".join(options.get(name, "") for name in synonyms)
    names = [unquote(name.strip()) for name in listed.split(",") if name.strip()]
    return [config.parent / name for name in names]
