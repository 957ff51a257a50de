"""`v2x import` takes an extract however it is packed, and builds the right side of the road."""

import bz2
import gzip
import lzma

import pytest
from typer.testing import CliRunner

from v2x_nodes.cli.main import app
from v2x_nodes.core.errors import BadInput
from v2x_nodes.traffic.maps import osm
from v2x_nodes.traffic.maps.driving_side import tagged_side
from v2x_nodes.traffic.maps.network import load_network

LEFT = '<tag k="driving_side" v="left"/>'


@pytest.mark.parametrize(
    ("pack", "tag", "options", "side", "reason"),
    [
        (bz2.compress, LEFT, [], "left", "as the extract's tags say"),
        (gzip.compress, LEFT, ["--righthand"], "right", "as you asked"),
        (lzma.compress, "", ["--lefthand"], "left", "as you asked"),
        (bytes, "", [], "right", "because the extract's tags do not tell. --lefthand"),
    ],
)
def test_the_side_that_is_built_is_the_one_that_is_printed(
    tmp_path, extract, pack, tag, options, side, reason
):
    text = extract.read_text().replace("</way>", f"{tag}</way>")
    (given := tmp_path / "export.pbf").write_bytes(pack(text.encode()))
    out = tmp_path / "out"
    done = CliRunner().invoke(app, ["import", str(given), f"--out={out}", "--vehicles=1", *options])
    assert f"Built {side}-hand traffic, {reason}" in done.output
    network = load_network(out / "map.sumocfg")
    eastbound, westbound = (network.net.getLane(f"{way}_0") for way in ("2#0", "-2#0"))
    assert (eastbound.getShape()[0][1] > westbound.getShape()[-1][1]) == (side == "left")
    west, south, east, north = network.net.getBoundary()
    corners = [corner for building in network.buildings for corner in building]
    assert len(network.buildings) == 4
    assert all(west < x < east and south < y < north for x, y in corners)


@pytest.mark.parametrize(
    ("tags", "side"),
    [
        (["driving_side=left"], "left"),
        (["addr:country=JP"], "left"),
        (["ISO3166-2=AU-NSW"], "left"),
        (["ISO3166-2=US-VI"], "left"),
        (["source:maxspeed=DE:urban"], "right"),
        (["driving_side=right", "maxspeed:type=GB:nsl_single", "addr:country=GB"], "left"),
        (["driving_side=left", "addr:country=US", "ISO3166-2=US-IN"], "right"),
        (["ISO3166-1=TH", "ISO3166-1=LA"], None),
        (["country=GB", "maxspeed=30 mph", "source:maxspeed=sign"], None),
    ],
)
def test_most_tags_decide_the_side(tmp_path, tags, side):
    ways = ('<way><tag k="{}" v="{}"/></way>'.format(*tag.split("=")) for tag in tags)
    (path := tmp_path / "extract").write_text(f"<osm>{''.join(ways)}</osm>")
    assert tagged_side(path) == side


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"\0\0\0\x0d\x0a\x09OSMHeader\x18", "convert it with `osmium cat`"),
        (b"<net/>", "expected OpenStreetMap XML, but it is a SUMO network"),
        (b"", "expected OpenStreetMap XML, but it is not XML"),
        (bz2.compress(b"<osm/>")[:-9], "cut off or damaged"),
        (bz2.compress(b"<osm>" + b" " * 3_000_000), "larger than the limit of 2,000,000 bytes"),
    ],
    ids=["pbf", "network", "empty", "cut off", "large"],
)
def test_what_is_no_extract_is_refused_with_the_cause(tmp_path, monkeypatch, contents, message):
    monkeypatch.setattr(osm, "MAX_FILE_BYTES", 2_000_000)
    (given := tmp_path / "district.osm").write_bytes(contents)
    with pytest.raises(BadInput, match=f"district.osm: .*{message}"):
        osm.import_extract(given, tmp_path, 1, 1)
