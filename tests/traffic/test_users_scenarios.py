"""Other people's SUMO scenarios, and an imported map."""

import gzip
import os
import shutil
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
import sumo

from support import GAME, finished_run, own_scenario, table, v2x, v2x_in_process
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.drivers.onsets import check_events
from v2x_nodes.traffic.maps.geography import Geography
from v2x_nodes.traffic.maps.network import load_network
from v2x_nodes.traffic.maps.sight import in_sight
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands

QUICK = "--set=allocator=greedy"


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize(("name", "seconds"), [("A10KW", 15), ("DRT", 6), ("grid6", 15)])
def test_a_scenario_from_sumos_wheel_runs_and_its_folder_stays_as_it_was(tmp_path, name, seconds):
    before = files_in(GAME)
    kpis = finished_run(tmp_path, GAME / f"{name}.sumocfg", QUICK, f"--duration={seconds}")["kpis"]
    assert files_in(GAME) == before
    assert kpis["vehicles_mean"] >= 1
    assert kpis["tx_power_mw"] > 0


def test_only_buildings_block_and_the_streets_do_where_there_are_none():
    assert len(load_network(GAME / "A10KW.sumocfg").buildings) == 17
    site = site_of(load_scenario(GAME / "grid6.sumocfg").traffic)
    longest = sorted(site.lanes, key=lambda lane: -np.ptp(lane, axis=0).max())
    along = np.array(next(lane for lane in longest if np.ptp(lane, axis=0).argmax() == 0))
    far = np.array(max(longest[:20], key=lambda lane: abs(np.mean(lane, axis=0)[1] - along[0, 1])))
    ends = np.array([along[-1], far.mean(axis=0)])
    assert in_sight(site.walls, np.tile(along.mean(axis=0), (2, 1)), ends).tolist() == [True, False]


@pytest.mark.parametrize("step_s", [0.04, 0.1, 0.25, 1])
def test_the_vehicles_move_as_in_sumo_alone_at_any_step_length(tmp_path, step_s):
    config = own_scenario(tmp_path, step_s)
    fcd = tmp_path / "fcd.xml"
    command = [
        Path(sumo.SUMO_HOME, "bin", "sumo"),
        "-c",
        config,
        "--seed",
        "1",
        "--fcd-output",
        fcd,
        "--end",
        "115",
    ]
    subprocess.run(command, check=True, capture_output=True)
    alone = np.array(
        [
            (float(step.get("time")) - 100, float(car.get("x")))
            for step in ET.parse(fcd).getroot()
            for car in step
            if car.get("id") == "=car.1"
        ]
    )
    with open_road(load_scenario(config), 1) as road:
        states = [road.advance(DriverCommands(step)) for step in range(130)]
    assert states[0].name == []
    steps = np.arange(45, 130)
    x_m = [states[step].x_m[states[step].name.index("=car.1")] + 2.5 for step in steps]
    lag_s = min(step_s, 0.1)  # Our first step comes after SUMO's first.
    assert x_m == pytest.approx(np.interp(steps / 10 + lag_s, *alone.T), abs=0.02)


def test_odd_names_and_kinds_of_traffic_teleports_and_empty_streets(tmp_path):
    config = own_scenario(tmp_path / "a folder, with spaces")
    before, out = files_in(config.parent), tmp_path / "out"
    (tmp_path / "mine.yaml").write_text(
        f"extends: {config}\ndrivers: {{risky_per_hour: 900}}\nsafety: {{warner: ttc}}"
    )
    assert finished_run(out, tmp_path / "mine.yaml", QUICK, "--duration=70")["kpis"]["prr"] > 0.5
    assert files_in(config.parent) == before
    rows = table(out, "vehicles")
    assert {row["vehicle"] for row in rows} == {"'=car.1", "7/bike#ü", "tram", "blocker", "stuck"}
    assert not any(row["behaviours"] for row in rows if row["vehicle"] == "tram")


def test_a_behaviour_that_the_network_rules_out_is_refused_before_the_start():
    events = "events=[{at_s: 1, vehicle: random, behaviour: ignoring_signals}]"
    with pytest.raises(BadInput, match=r"events\.0: ignoring_signals cannot happen.*no signal"):
        check_events(load_scenario(GAME / "racing" / "racing.sumocfg", [events]))


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("net.net.xml.gz", Path.unlink, "net.net.xml.gz: No such file"),
        (
            "net.net.xml.gz",
            lambda path: path.write_bytes(path.read_bytes()[:900]),
            "net.net.xml.gz: cut off",
        ),
        (
            "net.net.xml.gz",
            lambda path: path.write_bytes(gzip.decompress(path.read_bytes())[:3000]),
            "cut off",
        ),
        ("own.sumocfg", lambda path: path.write_text("<configuration>"), "own.sumocfg: cut off"),
        ("own.sumocfg", lambda path: path.write_text("<configuration/>"), "must name one network"),
        ("routes.rou.xml", Path.unlink, "routes.rou.xml"),
        ("routes.rou.xml", lambda path: os.truncate(path, 700), "routes.rou.xml: cut off"),
        (
            "extra.add.xml",
            lambda path: path.write_text('<additional><busStop id="s" lane="no"/></additional>'),
            "SUMO refused it: Error: The lane no",
        ),
    ],
)
def test_a_missing_or_cut_off_file_exits_2_with_its_name(tmp_path, file, damage, message):
    config = own_scenario(tmp_path)
    damage(tmp_path / file)
    done = v2x_in_process("run", config, QUICK, "--out", tmp_path / "out")
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert message in done.stderr


def test_an_imported_extract_has_signals_buildings_demand_and_its_place(tmp_path, extract):
    shutil.copy(extract, named := tmp_path / "my, district.osm")
    done = v2x_in_process("import", named, "--vehicles=15", "--out", tmp_path / "district")
    assert done.returncode == 0, done.stderr
    settings = load_scenario(scenario := tmp_path / "district" / "scenario.yaml").traffic
    site = site_of(settings)
    assert len(site.buildings) == 4
    assert len(site.lights_m) >= 4
    assert Geography(settings).degrees(*site.base_station_m) == pytest.approx(
        (13.403, 52.502), abs=2e-4
    )
    kpis = finished_run(tmp_path / "out", scenario, QUICK, "--duration=20")["kpis"]
    assert 7 < kpis["vehicles_mean"] < 30
    assert kpis["prr"] > 0.5


def test_a_damaged_extract_exits_2_and_leaves_nothing(tmp_path, extract):
    (tmp_path / "cut.osm").write_bytes(extract.read_bytes()[:700])
    done = v2x("import", tmp_path / "cut.osm", "--out", tmp_path / "district")
    assert (done.returncode, (tmp_path / "district").exists()) == (2, False)
    assert "cut.osm: netconvert could make nothing of it" in done.stderr


def test_buildings_count_in_a_file_that_another_includes(tmp_path):
    config = own_scenario(tmp_path)
    (tmp_path / "extra.add.xml").write_text("<additional><include href='b.xml.gz'/></additional>")
    house = b'<additional><poly id="b" type="building" shape="9,9 90,9 90,90"/></additional>'
    (tmp_path / "b.xml.gz").write_bytes(gzip.compress(house))
    assert site_of(load_scenario(config).traffic).buildings == [[(9, 9), (90, 9), (90, 90)]]
