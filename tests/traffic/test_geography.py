"""A network lies where netconvert took it from, under each of its projections."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import sumo

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.maps.geography import Geography
from v2x_nodes.traffic.maps.network import load_network
from v2x_nodes.traffic.maps.projection import projection_of
from v2x_nodes.traffic.sumo.process import running_sumo

NORTH_END = (13.4, 52.51)


def street_to_the_north(folder, options, definition=None):
    (folder / "nodes").write_text(
        '<nodes><node id="a" x="13.4" y="52.5"/><node id="b" x="13.4" y="52.51"/></nodes>'
    )
    (folder / "edges").write_text('<edges><edge id="ab" from="a" to="b"/></edges>')
    netconvert = Path(sumo.SUMO_HOME, "bin", "netconvert")
    command = [netconvert, "-n", "nodes", "-e", "edges", "-o", "net.xml", *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    if definition:
        net = folder / "net.xml"
        net.write_text(re.sub('(?<=projParameter=")[^"]*', definition, net.read_text()))
    (folder / "s.cfg").write_text('<configuration><net-file value="net.xml"/></configuration>')
    return folder / "s.cfg"


@pytest.mark.parametrize(
    ("options", "definition"),
    [
        (["--simple-projection"], None),
        (["--proj.utm"], None),
        (["--proj.utm", "--lefthand", "--offset.z", "5"], None),
        (["--proj.dhdn"], None),
        (["--proj", "+proj=tmerc +lat_0=52 +lon_0=13 +geoidgrids=egm96_15.gtx"], None),
        (["--proj.utm"], "UTM"),
        (["--proj.utm"], "EPSG:32633"),
        (["--proj.dhdn"], "DHDN"),
    ],
)
def test_a_junction_is_within_a_metre_of_its_place_on_the_earth(tmp_path, options, definition):
    config = street_to_the_north(tmp_path, options, definition)
    net, geography = load_network(config).net, Geography(load_scenario(config).traffic)
    start, end = (np.array(net.getNode(name).getCoord()) for name in "ab")
    assert geography.degrees(*end) == pytest.approx(NORTH_END, abs=9e-6)
    assert projection_of(net).metres(*NORTH_END) == pytest.approx(end, abs=1)
    east_m, north_m = end - start
    heading_deg = geography.headings_deg(end[:1], end[1:], np.arctan2([north_m], [east_m]))
    assert np.cos(np.radians(heading_deg)) == pytest.approx(1, abs=1e-6)


def test_sumo_loads_a_network_whose_projection_is_an_epsg_code(tmp_path):
    config = street_to_the_north(tmp_path, ["--proj.utm"], "EPSG:32633")
    with running_sumo(config, seed=1, gui=False, more={}) as running:
        end = running.junction.getPosition("b")
        assert running.simulation.convertGeo(*end) == pytest.approx(NORTH_END, abs=9e-6)


def test_a_building_in_degrees_is_placed_under_the_simple_projection(tmp_path):
    config = street_to_the_north(tmp_path, ["--simple-projection"])
    config.write_text('<configuration><n value="net.xml"/><a value="house"/></configuration>')
    (tmp_path / "house").write_text(
        '<add><poly id="h" type="building" geo="1" shape="13.4,52.51 13.5,52.5 13.5,52.6"/></add>'
    )
    network = load_network(config)
    assert network.buildings[0][0] == pytest.approx(network.net.getNode("b").getCoord(), abs=0.1)


def test_a_network_without_a_projection_lies_at_the_origin(tmp_path):
    scenario = load_scenario(street_to_the_north(tmp_path, []), ["traffic.origin_deg=[48, 11]"])
    assert Geography(scenario.traffic).degrees(0, 0) == pytest.approx((11, 48))


def test_a_projection_that_does_not_exist_is_bad_input(tmp_path):
    config = street_to_the_north(tmp_path, ["--proj.utm"], "+proj=nonsense")
    with pytest.raises(BadInput, match=r"projParameter cannot be used.*nonsense"):
        Geography(load_scenario(config).traffic)
