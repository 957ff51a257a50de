"""Runs on what SUMO really writes, against runs on the scenario that it came from."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from support import finished_run, manhattan_nr, own_scenario, v2x_in_process
from v2x_nodes import Simulation, run
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.notes import network_notes
from v2x_nodes.studies.job_bundle import bundle_of
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG, sumolib
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.maps.sumo_tools import run_tool
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.traffic.traces.reader import Sample
from v2x_nodes.traffic.traces.vehicle_types import VehicleTypes

# SUMO has made one step when our time begins.
ALIGNED = "traffic.start_s=100.1"


def sumo_trace(config, name, **options):
    """Run SUMO from the folder above the scenario's."""
    folder = config.parent.parent
    relative = {"configuration-file": config.relative_to(folder), "fcd-output": name}
    run_tool("bin/sumo", folder, relative | {"end": 120, "precision": 6} | options)
    return folder / name


def states(scenario, steps=150):
    """Return each step's names, and an array of all poses and sizes."""
    with open_road(scenario, 23423) as road:  # SUMO's default seed
        played = [road.advance(DriverCommands(step)) for step in range(steps)]
    rows = [
        (*one.pose(row), one.length_m[row], one.width_m[row], one.height_m[row], one.vehicle[row])
        for one in played
        for row in range(len(one.name))
    ]
    return [one.name for one in played], np.array(rows)


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    config = own_scenario(tmp_path_factory.mktemp("traces") / "own")
    (config.parent / "extra.add.xml").write_text(
        '<additional><poly id="b" type="building" shape="9,9 90,9 90,90"/></additional>'
    )
    return config


@pytest.fixture(scope="module")
def fcd(config):
    return sumo_trace(config, "fcd.xml.gz")


def test_fcd_gives_the_vehicles_and_the_map_of_its_scenario(config, fcd):
    own = load_scenario(config)
    names, expected = states(own)
    as_csv = sumo_trace(config, "fcd.csv")
    for traced in (
        load_scenario(fcd, [ALIGNED]),
        load_scenario(as_csv, [ALIGNED, f"traffic.map={config}"]),
    ):
        traced_names, found = states(traced)
        assert traced_names == names
        assert found == pytest.approx(expected, abs=1e-4)
        assert site_of(traced.traffic).obstacles.buildings == [[(9, 9), (90, 9), (90, 90)]]


def test_a_node_of_sumos_ns2_export_is_there_only_while_its_vehicle_is(fcd, tmp_path):
    run_tool("tools/traceExporter.py", tmp_path, {"fcd-input": fcd, "ns2mobility-output": "m.tcl"})
    names, found = states(load_scenario(tmp_path / "m.tcl"), 100)
    fcd_names, expected = states(load_scenario(fcd, ["traffic.start_s=102"]), 100)
    assert list(map(len, names)) == list(map(len, fcd_names))
    assert found[:, -1].max() == expected[:, -1].max() >= 4


def test_degrees_are_projected_by_the_map_and_refused_without_it(tmp_path):
    (folder := tmp_path / "own").mkdir()
    network = CROSSING_CONFIG.with_suffix(".net.xml").read_text()
    network = network.replace(
        'projParameter="!"', 'projParameter="+proj=utm +zone=33 +datum=WGS84"'
    )
    network = network.replace('netOffset="0.00,0.00"', 'netOffset="-390000,-5820000"')
    config = own_scenario(folder)
    (folder / "geo.net.xml").write_text(network)
    config.write_text(config.read_text().replace("net.net.xml.gz", "geo.net.xml"))
    _, expected = states(load_scenario(config), 50)
    for option in ("utm", "geo"):
        trace = sumo_trace(config, f"{option}.xml", **{f"fcd-output.{option}": True})
        assert states(load_scenario(trace, [ALIGNED]), 50)[1] == pytest.approx(expected, abs=0.1)
    shutil.rmtree(folder)
    with pytest.raises(BadInput, match=r"degrees, as from --fcd-output\.geo"):
        network_notes(load_scenario(trace))


def test_a_trace_that_has_lost_its_files_says_so(fcd, tmp_path, monkeypatch):
    moved = load_scenario(shutil.copy(fcd, tmp_path))
    assert not site_of(moved.traffic).obstacles
    no_map, no_types, *_ = network_notes(moved)
    assert "not found: net.net.xml.gz, routes.rou.xml, extra.add.xml" in no_map
    assert "a car's size: bike, tram" in no_types
    monkeypatch.chdir(fcd.parent)
    assert site_of(moved.traffic).obstacles
    with pytest.raises(BadInput, match=r"for a sweep, set traffic\.map"):
        bundle_of(moved)


def test_a_trace_that_is_off_its_map_is_refused(tmp_path):
    (tmp_path / "t.csv").write_text("time,id,x,y\n0,a,390000,5820000\n")
    with pytest.raises(BadInput, match="its vehicles are off the map"):
        network_notes(load_scenario(tmp_path / "t.csv", ["traffic.map=grid"]))


def test_a_job_bundle_carries_the_trace_with_its_map(fcd, tmp_path):
    scenario = load_scenario(fcd)
    bundle = bundle_of(scenario)
    unpacked = bundle.unpack(scenario.model_dump(mode="json"), tmp_path, tmp_path)
    assert len(bundle.inputs) == 4
    assert all(path.is_relative_to(tmp_path) for path in bundle_of(unpacked).inputs)
    assert network_notes(unpacked) == network_notes(scenario)


def test_the_fcd_output_of_the_grid_gives_its_prr(tmp_path):
    sets = ["duration_s=1", "traffic.vehicles=80", "radio.subchannels=1", "safety.warner=none"]
    options = [word for one in sets for word in ("--set", one)]
    trace = tmp_path / "grid.xml"
    assert v2x_in_process("fcd", "manhattan_nr", *options, "--out", trace).returncode == 0
    own = run(manhattan_nr(*sets), episodes=3)
    traced = manhattan_nr(sets[0], sets[2], f"traffic.source={trace}")
    assert site_of(traced.traffic) is site_of(own.scenario.traffic)
    low, high = own.ci95["prr"]
    assert low < run(traced).kpis["prr"] < high
    heights_m = [sorted(states(one, 1)[1][:, -2]) for one in (traced, own.scenario)]
    assert set(heights_m[0]) == set(heights_m[1]) == {1.6, 2.86, 3}


def test_the_command_runs_a_trace_with_no_map_and_notes_a_change_to_it(tmp_path):
    trace = tmp_path / "t.csv"
    trace.write_text("time,id,x,y\n0,007,0,0\n0,=car,50,0\n1,007,9,0\n1,=car,50,0\n")
    summary = finished_run(tmp_path / "run", trace, "--duration", 0.5, "--set", "payloads.links=0")
    assert summary["kpis"]["vehicles_mean"] == 2
    assert "The trace has no map" in summary["notes"][0]
    trace.write_text(trace.read_text().replace("50", "nan"))
    again = v2x_in_process("run", tmp_path / "run" / "scenario.yaml", "--out", tmp_path / "again")
    assert again.returncode == 2
    assert "t.csv has changed" in again.stderr
    assert "t.csv, line 3: x 'nan'" in again.stderr


def test_a_trace_takes_no_injection_and_no_gui(fcd):
    with pytest.raises(BadInput, match="a mobility trace runs without SUMO"):
        Simulation(fcd, gui=True)
    with Simulation(fcd) as simulation, pytest.raises(BadInput, match="trace has no drivers"):
        simulation.inject("random", "speeding")


def test_the_default_sizes_are_sumos(tmp_path):
    classes = sorted(sumolib.net.lane.SUMO_VEHICLE_CLASSES)
    defined = "".join(f'<vType id="{name}" vClass="{name}"/>' for name in classes)
    config = own_scenario(tmp_path)
    routes = Path(tmp_path, "routes.rou.xml")
    routes.write_text(f'<routes>{defined}<vType id="low" refId="bus" height="2"/></routes>')
    types = VehicleTypes([routes])
    with open_road(load_scenario(config), 0) as road:
        sumo = road.sumo.vehicletype
        for name in sumo.getIDList():
            size_m = (sumo.getLength(name), sumo.getWidth(name), sumo.getHeight(name))
            assert types.size_of(Sample(0j, vehicle_type=name)) == size_m, name
