"""Make a scenario from an OpenStreetMap extract, with SUMO's own tools."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import sumo

from v2x_nodes.errors import BadInput
from v2x_nodes.traffic.network import Network

MAX_FILE_BYTES = 500_000_000
DEMAND_S = 3600
CITY_MPS = 8.0  # A rough mean speed, to turn a count of vehicles into a rate of trips
_HOME = Path(sumo.SUMO_HOME)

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


def import_extract(extract: Path, folder: Path, vehicles: int, seed: int) -> Path:
    """Fill `folder`, or leave it empty. Return the scenario's file."""
    if not extract.is_file():
        raise BadInput(f"{extract}: no such file")
    if extract.suffix.lower() == ".pbf":
        raise BadInput(f"{extract}: SUMO reads only OSM XML; convert it with `osmium cat`")
    if extract.stat().st_size > MAX_FILE_BYTES:
        raise BadInput(f"{extract}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
    with tempfile.TemporaryDirectory(prefix="v2x-import-") as scratch:
        work = Path(scratch)
        (work / "extract.osm").symlink_to(extract.resolve())  # SUMO would split a name at a comma.
        try:
            _build(work, vehicles, seed)
        except BadInput as error:
            raise BadInput(f"{extract}: {error}") from None
        for path in work.glob("map.*"):
            shutil.move(path, folder)
    (folder / "scenario.yaml").write_text(_SCENARIO)
    return folder / "scenario.yaml"


def _build(work: Path, vehicles: int, seed: int) -> None:
    types = _HOME / "data" / "typemap"
    _run(
        work, _HOME / "bin" / "netconvert", "--osm-files", "extract.osm", "-o", "map.net.xml",
        "--keep-edges.by-vclass", "passenger", "--keep-edges.components", "1",
        "--geometry.remove", "--ramps.guess", "--junctions.join",
        "--tls.guess-signals", "--tls.discard-simple", "--tls.join", "--xml-validation", "never",
    )  # fmt: skip
    _run(
        work, _HOME / "bin" / "polyconvert", "--osm-files", "extract.osm", "-n", "map.net.xml",
        "--type-file", types / "osmPolyconvert.typ.xml", "-o", "map.poly.xml",
        "--xml-validation", "never",
    )  # fmt: skip
    (work / "map.sumocfg").write_text(_CONFIG.format(routes="map.rou.xml"), encoding="utf-8")
    network = Network(work / "map.sumocfg")
    extent_m = float(np.hypot(*np.ptp(np.vstack([lane.shape for lane in network.lanes]), axis=0)))
    trip_s = max(0.6 * extent_m / CITY_MPS, 10)
    # The first trips begin at once, from all over the map, so that the streets are never empty.
    first_s, rates = 1.0, [vehicles * 3600, vehicles * 3600 / trip_s]
    for name, begin, end, rate in [
        ("first", 0, first_s, rates[0]),
        ("later", first_s, DEMAND_S, rates[1]),
    ]:
        _run(
            work, sys.executable, _HOME / "tools" / "randomTrips.py", "-n", "map.net.xml",
            "-o", f"{name}.trips.xml", "-r", f"map.{name}.rou.xml", "--prefix", name,
            "-b", begin, "-e", end, "--insertion-rate", rate, "--seed", seed, "--validate",
            "--length", "--random-departpos", "--fringe-factor", 1 if name == "first" else 5,
            "--trip-attributes", 'departLane="best"',
        )  # fmt: skip
    routes = "map.first.rou.xml,map.later.rou.xml"
    (work / "map.sumocfg").write_text(_CONFIG.format(routes=routes), encoding="utf-8")
    for path in work.glob("*.alt.xml"):
        path.unlink()


def _run(work: Path, *command: object) -> None:
    environment = os.environ | {"SUMO_HOME": str(_HOME)}
    words = list(map(str, command))
    done = subprocess.run(
        words, cwd=work, env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = [
            line
            for line in done.stderr.splitlines()
            if not line.startswith(("Warning", "Quitting"))
        ]
        tool = Path(words[words[0] == sys.executable]).name
        raise BadInput(
            f"{tool} could make nothing of it: {' '.join(' '.join(lines).split())[-400:]}"
        )
