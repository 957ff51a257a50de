from collections import Counter

import numpy as np
import pytest

import v2x_nodes as v2x
from bench import gain_matrix, stations_of
from support import parked
from v2x_nodes.radio.propagation.gains import Propagation
from v2x_nodes.scenario.grid import STREETS_X_M, STREETS_Y_M
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.traffic.synthetic.drop import DroppedTraffic
from v2x_nodes.traffic.synthetic.highway import Highway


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


def test_the_gaps_of_tr37885_are_exponential_above_2_m_with_a_mean_of_2_s():
    settings = TrafficSettings(source="highway", spacing="tr37885", length_m=50_000, speed_kmh=72)
    state = Highway(settings, seed=1).advance(DriverCommands(0))
    lanes = [np.sort(state.x_m[state.y_m == y_m]) for y_m in set(state.y_m)]
    gaps_m = np.concatenate([np.diff(x_m, append=x_m[0] + 50_000) - 5 for x_m in lanes])
    assert (len(lanes), gaps_m.min()) == (6, pytest.approx(2))
    assert gaps_m.mean() == pytest.approx(2 + 40 * np.exp(-2 / 40), abs=0.01)
    assert [(gaps_m > far_m).mean() for far_m in (2.001, 40, 80)] == pytest.approx(
        np.exp([-2 / 40, -1, -2]), abs=0.02
    )


def test_the_wrapped_grid_holds_what_its_48_lane_lengths_do_and_stays_even():
    settings = TrafficSettings(source="drop", spacing="tr37885", wrap=True, speed_kmh=60)
    road = DroppedTraffic(settings, seed=1)
    state = [road.advance(DriverCommands(step)) for step in range(900)][-1]
    assert len(state.vehicle) == 12 * (20 + 34)  # Every 38.4 m
    northward = np.abs(np.sin(state.yaw_rad)) > 0.5
    street = np.round(state.x_m[northward] / 250).astype(int) % 3
    assert np.bincount(street) / len(street) == pytest.approx([1 / 3] * 3, abs=0.06)


def test_a_highway_of_1_km_has_as_many_receivers_at_490_m_as_at_50_m():
    scenario = v2x.load("highway_nr", {"traffic.vehicles": 100, "duration_s": 0.4})
    bands = v2x.run(scenario, episodes=2).tables["prr_by_distance"].set_index("distance_m")
    assert bands["receivers"][490] == pytest.approx(bands["receivers"][50], rel=0.2)


@pytest.mark.parametrize(
    ("settings", "across_the_edge", "within"),
    [
        ({"source": "highway", "vehicles": 100}, [(990, 2), (40, 6)], [(490, 2), (540, 6)]),
        ({"source": "drop", "wrap": True}, [(700, 433), (2, 500)], [(200, 433), (252, 500)]),
        ({"source": "drop", "wrap": True}, [(748, 1250), (2, 50)], [(248, 384), (252, 483)]),
    ],
)
def test_a_link_across_the_edge_is_like_any_other(settings, across_the_edge, within):
    scenario = v2x.load("highway_nr", {"traffic": settings, "radio.path_loss": "tr37885"})
    first, second = (
        gain_matrix(Propagation(scenario, 1).update(stations_of(parked(places)), 0))
        for places in (across_the_edge, within)
    )
    assert first == pytest.approx(second, rel=1e-5, abs=0)


def test_a_duration_within_a_built_in_warm_up_gives_it_half_and_says_so():
    scenario = v2x.load("highway_nr", {"traffic.vehicles": 5, "duration_s": 0.5})
    assert scenario.warm_up_s == 0.2
    assert v2x.run(scenario).notes == [
        "The warm-up is 0.2 s, and with sps.keep at 0 the grants take about 5 s to settle."
    ]
