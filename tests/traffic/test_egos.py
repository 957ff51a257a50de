"""An ego among a user's traffic."""

import numpy as np
import pytest
from streets import STEADY, car, crashes, standing_car, track, write_scenario

from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands, Pose

FLOW = '<flow id="f" from="ab" to="ab" end="200" period="3" departSpeed="max" departLane="random"/>'


def stand(config, seconds, pose):
    scenario = load_scenario(config, [f"duration_s={seconds}", "traffic.egos=[ego]"])
    with open_road(scenario, 1) as road:
        road.egos.place("ego", pose)
        return [road.advance(DriverCommands(step)) for step in range(scenario.steps)]


def numbers_of_the_ego(states):
    return {state.vehicle[state.name.index("ego")] for state in states}


@pytest.mark.parametrize(
    "options", [{"time_to_teleport": 5}, {"time_to_teleport": 5, "time_to_teleport.remove": "true"}]
)
def test_a_standing_ego_is_never_teleported(tmp_path, options):
    states = stand(write_scenario(tmp_path, FLOW, **options), 20, Pose(100, -1.6, 0, 0))
    assert len(numbers_of_the_ego(states)) == 1
    assert {*map(tuple, track(states, "ego").T)} == {(100, -1.6, 0, 0)}
    assert not crashes(states)


@pytest.mark.parametrize("depart_s", [0, 2, 250])
def test_an_ego_takes_over_the_vehicle_of_its_name(tmp_path, depart_s):
    routes = car("first", "ba", 300) + car("ego", "ba", 10, depart_s=depart_s)
    states = stand(
        write_scenario(tmp_path, routes), 260 if depart_s > 9 else 5, Pose(100, -1.6, 0, 0)
    )
    assert len(numbers_of_the_ego(states)) == 1
    assert {*track(states, "ego")[0]} == {100}


def test_drivers_change_lane_round_a_standing_ego_without_touching_it(tmp_path):
    states = stand(write_scenario(tmp_path, FLOW, lanes=2), 90, Pose(150, -4.8, 0, 0))
    passed = {state.name[row] for state in states for row in np.flatnonzero(state.x_m > 200)}
    assert len(passed) > 15
    assert not crashes(states)


def test_an_ego_that_drives_into_a_car_is_the_striker_and_stays(tmp_path):
    config = write_scenario(tmp_path, STEADY + standing_car("lead", "ab", 200))
    with open_road(load_scenario(config, ["traffic.egos=[ego]"]), 1) as road:
        states = []
        for step in range(100):
            road.egos.place("ego", Pose(170 + 0.8 * step, -1.6, 0, 8))
            states.append(road.advance(DriverCommands(step)))
    assert crashes(states) == [("ego", "lead", 8)]
    assert states[-1].name == ["ego"]
