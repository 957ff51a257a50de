"""Several runs in one process, as in a notebook."""

import os

import pytest
from streets import STEADY, car, drive, write_scenario

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.maps.geography import Geography
from v2x_nodes.traffic.maps.junction_lanes import lacks_junction_lanes
from v2x_nodes.traffic.maps.levels import load_levels
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands

BEND = {"a": (0, 0), "b": (100, 0), "c": (100, 100)}, ["ab", "bc"]


def write_house(path, x_m):
    shape = f"{x_m},20 50,20 50,40"
    path.write_text(f'<additional><poly id="h" type="building" shape="{shape}"/></additional>')


def test_a_map_is_read_again_when_its_network_changes_and_only_then(tmp_path):
    config = write_scenario(tmp_path, "")
    traffic = load_scenario(config).traffic
    site, levels = site_of(traffic), load_levels(config)
    assert site_of(traffic) is site
    assert load_levels(config) is levels
    assert not lacks_junction_lanes(config)
    place = Geography(traffic).degrees(0, 0)

    build = ["--no-internal-links"]
    write_scenario(tmp_path, STEADY + car("car", "ab bc", 10), BEND, build=build)
    net = tmp_path / "net.xml"
    net.write_text(net.read_text().replace('projParameter="!"', 'projParameter="EPSG:32633"'))
    assert site_of(traffic).bounds_m[1] == pytest.approx([100, 100], abs=2)
    assert load_levels(config) is not levels
    assert lacks_junction_lanes(config)
    assert Geography(traffic).degrees(0, 0) != place
    assert drive(config, 1)[-1].name == ["car"]


@pytest.mark.parametrize("edit", ["same size", "same time"])
def test_a_building_moves_with_the_included_file_that_holds_it(tmp_path, edit):
    write_house(house := tmp_path / "house.xml", 10)
    config = write_scenario(tmp_path, "", additional='<include href="house.xml"/>')
    traffic = load_scenario(config).traffic
    assert site_of(traffic).buildings[0][0] == (10, 20)
    modified_ns = house.stat().st_mtime_ns
    write_house(house, 30 if edit == "same size" else 30.0)
    os.utime(house, ns=(modified_ns, modified_ns + (10**9 if edit == "same size" else 0)))
    assert site_of(traffic).buildings[0][0] == (30, 20)


def test_a_map_follows_the_variables_in_its_paths(tmp_path, monkeypatch):
    config = write_scenario(tmp_path, "", additional_files="${HOUSE}.xml")
    for x_m in (10, 30):
        write_house(tmp_path / f"{x_m}.xml", x_m)
        monkeypatch.setenv("HOUSE", str(x_m))
        assert site_of(load_scenario(config).traffic).buildings[0][0] == (x_m, 20)


def test_a_second_sumo_is_refused_and_the_first_runs_on():
    scenario = load_scenario("crossing")
    with open_road(scenario, 1) as road:
        with pytest.raises(BadInput, match=r"still open\. Close that run"), open_road(scenario, 2):
            pass
        assert road.advance(DriverCommands(0)).name
    assert drive("crossing", 1)
