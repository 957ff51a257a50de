"""Make a scenario from an OpenStreetMap extract, with SUMO's own tools."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.file_kinds import Kind, kind_of, open_unpacked, reading
from v2x_nodes.traffic.maps.driving_side import Side, tagged_side
from v2x_nodes.traffic.maps.network import Network
from v2x_nodes.traffic.maps.sumo_tools import SUMO_HOME, run_tool

MAX_FILE_BYTES = 500_000_000
DEMAND_S = 3600
CITY_MPS = 8.0  # A rough mean speed, to turn a count of vehicles into a rate of trips
_CHUNK_BYTES = 2**20

_CONFIG = """<?xml version="1.0" encoding="UTF-8"?>
<!-- The map's data is © OpenStreetMap contributors, under the Open Database Licence. -->
<configuration>
    <net-file value="map.net.xml"/>
    <route-files value="{routes}"/>
    <additional-files value="map.poly.xml"/>
    <step-length value="0.1"/>
</configuration>
"""
_SCENARIO = """# All else has its default. `drivers` and `safety` can add risk and warnings.
format: 1
traffic: {source: map.sumocfg}
"""


class Imported(NamedTuple):
    scenario_file: Path
    side_note: str  # Tells the user which side traffic drives on, and why


def import_extract(
    extract: Path, folder: Path, vehicles: int, seed: int, lefthand: bool | None = None
) -> Imported:
    """Fill `folder`, or leave it empty. If `lefthand` is None, the extract's tags decide."""
    _require_osm_xml(extract)
    with tempfile.TemporaryDirectory(prefix="v2x-import-") as scratch:
        work = Path(scratch)
        _unpack(extract, work / "extract.osm")
        side, reason = _choose_side(work / "extract.osm", lefthand)
        try:
            _build(work, vehicles, seed, lefthand=side == "left")
        except BadInput as error:
            raise BadInput(f"{extract}: {error}") from None
        for path in work.glob("map.*"):
            shutil.move(path, folder)
    (folder / "scenario.yaml").write_text(_SCENARIO)
    return Imported(folder / "scenario.yaml", f"Built {side}-hand traffic, {reason}.")


def _choose_side(extract: Path, lefthand: bool | None) -> tuple[Side, str]:
    if lefthand is not None:
        return "left" if lefthand else "right", "as you asked"
    if side := tagged_side(extract):
        return side, "as the extract's tags say"
    return "right", "because the extract's tags do not tell. --lefthand builds the other side"


def _require_osm_xml(extract: Path) -> None:
    if not extract.is_file():
        raise BadInput(f"{extract}: no such file")
    kind = kind_of(extract)
    if kind is Kind.OSM_BINARY:
        raise BadInput(f"{extract}: SUMO reads only OSM XML; convert it with `osmium cat`")
    if kind is not Kind.OSM:
        raise BadInput(f"{extract}: expected OpenStreetMap XML, but it is {kind.value}")


def _unpack(extract: Path, plain: Path) -> None:
    """The limit holds for the unpacked size, which a compressed file does not state reliably."""
    with open_unpacked(extract) as source, plain.open("wb") as target:
        while target.tell() <= MAX_FILE_BYTES:
            with reading(extract):
                chunk = source.read(_CHUNK_BYTES)
            if not chunk:
                return
            target.write(chunk)
    raise BadInput(f"{extract}: its XML is larger than the limit of {MAX_FILE_BYTES:,} bytes")


def _build(work: Path, vehicles: int, seed: int, lefthand: bool) -> None:
    common: dict[str, object] = {"osm-files": "extract.osm", "xml-validation": "never"}
    streets = {
        "output-file": "map.net.xml",
        "keep-edges.by-vclass": "passenger",
        "keep-edges.components": 1,
        "geometry.remove": True,
        "ramps.guess": True,
        "junctions.join": True,
        "lefthand": lefthand,
        "tls.guess-signals": True,
        "tls.discard-simple": True,
        "tls.join": True,
    }
    run_tool("bin/netconvert", work, common | streets)
    buildings = {
        "output-file": "map.poly.xml",
        "net-file": "map.net.xml",
        "type-file": SUMO_HOME / "data" / "typemap" / "osmPolyconvert.typ.xml",
    }
    run_tool("bin/polyconvert", work, common | buildings)
    (work / "map.sumocfg").write_text(_CONFIG.format(routes="map.rou.xml"), encoding="utf-8")
    network = Network(work / "map.sumocfg")
    extent_m = float(np.hypot(*np.ptp(np.vstack([lane.shape for lane in network.lanes]), axis=0)))
    trip_s = max(0.6 * extent_m / CITY_MPS, 10)
    # The first trips begin at once, from all over the map, so that the streets are never empty.
    first = {"begin": 0, "end": 1.0, "insertion-rate": vehicles * 3600, "fringe-factor": 1}
    per_hour = vehicles * 3600 / trip_s
    later = {"begin": 1.0, "end": DEMAND_S, "insertion-rate": per_hour, "fringe-factor": 5}
    for name, demand in {"first": first, "later": later}.items():
        trips = {
            "net-file": "map.net.xml",
            "output-trip-file": f"{name}.trips.xml",
            "route-file": f"map.{name}.rou.xml",
            "prefix": name,
            "seed": seed,
            "validate": None,
            "length": None,
            "random-departpos": None,
            "trip-attributes": 'departLane="best"',
        }
        run_tool("tools/randomTrips.py", work, {**trips, **demand})
    routes = "map.first.rou.xml,map.later.rou.xml"
    (work / "map.sumocfg").write_text(_CONFIG.format(routes=routes), encoding="utf-8")
    for path in work.glob("*.alt.xml"):
        path.unlink()
