from collections import Counter

import numpy as np
import pytest

from v2x_nodes.scenario.grid import STREETS_X_M, STREETS_Y_M
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.traffic.synthetic.drop import DroppedTraffic


def drive(steps):
    road = DroppedTraffic(TrafficSettings(vehicles=1000), seed=1)
    return [road.advance(DriverCommands(step)) for step in range(steps)]


def test_vehicles_stay_on_the_right_hand_lanes_evenly_at_36_kmh():
    *_, before, state = drive(600)
    northward = np.abs(np.sin(state.yaw_rad)) > 0.5
    east_m = state.x_m[northward, None] - STREETS_X_M
    north_m = state.y_m[~northward, None] - STREETS_Y_M
    right_m = np.concatenate(
        [
            (east_m * np.sin(state.yaw_rad[northward, None]))[np.abs(east_m) < 10],
            (-north_m * np.cos(state.yaw_rad[~northward, None]))[np.abs(north_m) < 10],
        ]
    )
    assert len(right_m) == 1000
    assert set(right_m.round(6)) == {1.75, 5.25}
    assert northward.mean() == pytest.approx(1299 / (1299 + 750), abs=0.05)
    assert np.median(np.linalg.norm(state.position_m - before.position_m, axis=1)) == 1


def test_at_inner_junctions_half_go_straight_and_a_quarter_turn_each_way():
    states = drive(1500)
    places, yaw = np.array([s.position_m for s in states]), np.array([s.yaw_rad for s in states])
    junctions = np.array([(x, y) for x in STREETS_X_M[1:3] for y in STREETS_Y_M[1:3]])
    inside = (np.abs(places[:, :, None] - junctions).max(axis=3) < 10).any(axis=2)
    step, row = np.nonzero(inside[1:-30] & ~inside[:-31])
    turns = Counter(np.round((yaw[step + 30, row] - yaw[step, row]) / (np.pi / 2)) % 4)
    assert [turns[quarter] / turns.total() for quarter in (0, 1, 3)] == pytest.approx(
        [0.5, 0.25, 0.25], abs=0.04
    )
