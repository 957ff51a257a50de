import subprocess
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import sumo

from support import manhattan
from v2x_nodes.scenario.grid import STREETS_X_M, STREETS_Y_M
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG, GRID_CONFIG, load_network
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands


@pytest.mark.parametrize("config", [GRID_CONFIG, CROSSING_CONFIG], ids=lambda path: path.stem)
def test_a_network_is_what_netconvert_makes_of_the_sources(tmp_path, config):
    built, netconvert = tmp_path / "net.xml", Path(sumo.SUMO_HOME, "bin", "netconvert")
    subprocess.run([netconvert, "-c", config.with_suffix(".netccfg"), "-o", built], check=True)
    shipped = config.with_suffix(".net.xml")
    assert ET.canonicalize(from_file=built) == ET.canonicalize(from_file=shipped)


def test_the_network_is_the_3gpp_grid():
    junctions = ET.parse(GRID_CONFIG.with_suffix(".net.xml")).findall(
        "junction[@type='traffic_light']"
    )
    assert {(float(j.get("x")), float(j.get("y"))) for j in junctions} == {
        (x, y) for x in STREETS_X_M for y in STREETS_Y_M
    }
    northward = {
        lane.shape[0][0]
        for lane in load_network(GRID_CONFIG).lanes
        if lane.shape[0][0] == lane.shape[-1][0]
    }
    assert northward == {x + offset for x in STREETS_X_M for offset in (-5.25, -1.75, 1.75, 5.25)}


@pytest.mark.parametrize("vehicles", [1, 60, 130])
def test_the_count_holds_from_the_first_step_and_traffic_flows(vehicles):
    scenario = manhattan(f"traffic.vehicles={vehicles}", "drivers.risky_per_hour=0")
    with open_road(scenario, 4) as road:
        states = [road.advance(DriverCommands(step)) for step in range(3000)]
    assert {len(state.vehicle) for state in states} == {vehicles}
    assert np.mean([state.speed_mps.mean() for state in states[-1200:]]) > 6
    assert not any(state.collisions for state in states)
    assert all(
        site_of(scenario.traffic).streets_at(state.position_m).all() for state in states[::20]
    )
    assert vehicles == 1 or states[-1].vehicle.max() > 2 * vehicles  # They come and go.


def test_turning_shares_and_the_vehicle_mix():
    onward = load_network(GRID_CONFIG).onward
    with open_road(manhattan("traffic.vehicles=1000"), 1) as road:
        state = road.advance(DriverCommands(0))
        routes = [road.sumo.vehicle.getRoute(name) for name in state.name]
    turns = Counter(
        turn
        for route in routes
        for a, b in pairwise(route)
        for turn, to in onward[a].items()
        if to == b
    )
    assert len(state.vehicle) > 950
    assert {turn: count / turns.total() for turn, count in turns.items()} == pytest.approx(
        {"straight": 0.5, "left": 0.25, "right": 0.25}, abs=0.025
    )
    assert [(state.length_m == length).mean() for length in (5, 6.5, 13)] == pytest.approx(
        [0.8, 0.15, 0.05], abs=0.035
    )


def test_a_pose_is_the_centre_and_yaw_points_along_the_motion():
    with open_road(manhattan("drivers.risky_per_hour=0", "traffic.motion=plain"), 1) as road:
        first, second = (road.advance(DriverCommands(step)) for step in range(2))
        bumper = np.array([road.sumo.vehicle.getPosition(name) for name in second.name])
    heading = np.column_stack([np.cos(second.yaw_rad), np.sin(second.yaw_rad)])
    assert second.position_m + heading * second.length_m[:, None] / 2 == pytest.approx(bumper)
    along_m = ((second.position_m - first.position_m) * heading).sum(axis=1)
    assert np.median(along_m / (0.1 * second.speed_mps)) == pytest.approx(1, abs=0.02)


def test_a_driver_command_brakes_the_vehicle():
    with open_road(manhattan("traffic.vehicles=1"), 2) as road:
        before = road.advance(DriverCommands(0))
        for step in range(10):
            after = road.advance(DriverCommands(step, np.array([0]), np.array([-3.0])))
    assert after.speed_mps[0] == pytest.approx(before.speed_mps[0] - 3, abs=0.35)
