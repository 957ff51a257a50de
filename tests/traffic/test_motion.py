"""Vehicles move as cars can, whatever their drivers and SUMO do."""

import numpy as np
import pytest
from streets import (
    STEADY,
    assert_cars_could_move_so,
    car,
    crashes,
    drive,
    events,
    moves,
    standing_car,
    track,
    write_scenario,
)

from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.traffic.drivers.onsets import check_events
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands

PHYSICAL = "traffic.motion=physical"
WAIT = '<stop lane="ab_0" endPos="192" duration="2"/>'
FLOWS = "".join(
    f'<flow id="{edge}" from="{edge}" to="{edge}" end="200" period="3" departSpeed="max"/>'
    for edge in ("ab", "ba")
)


def begun(states):
    return [one.behaviour for state in states for one in state.events if one.outcome == "began"]


def test_a_city_full_of_risky_drivers_moves_as_cars_can():
    states = drive("manhattan_nr", 200, "drivers={risky_per_hour: 300, severity: 0.8}")
    assert set(begun(states)) == set(BEHAVIOURS)
    assert_cars_could_move_so(states)

    first_step = {}
    for state in states:
        first_step = dict.fromkeys(state.vehicle.tolist(), state.step) | first_step
        for hit in state.collisions:
            assert state.step - max(first_step[hit.first], first_step[hit.second]) > 20


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_a_behaviour_at_its_worst_begins_and_ends_as_a_car_can(behaviour):
    everyone = [(at_s, f"veh{number}", behaviour) for at_s in (0, 15) for number in range(16)]
    calm = ["traffic.vehicles=16", "drivers.risky_per_hour=0"]
    states = drive("manhattan_nr", 45, *calm, events(*everyone), seed=2)
    assert len(begun(states)) >= 4
    assert_cars_could_move_so(states)


@pytest.mark.parametrize("step_s", [0.1, 1])
def test_a_lane_change_takes_seconds(tmp_path, step_s):
    routes = STEADY + car("car", "ab", 100, 13) + standing_car("van", "ab", 200, depart_s=1)
    config = write_scenario(tmp_path, routes, lanes=2, step_length=step_s)
    states = drive(config, 12, PHYSICAL)
    x_m, y_m, _, _ = track(states, "car")
    share = (y_m + 4.8) / 3.2
    assert share.max() == pytest.approx(1, abs=0.05)
    assert 2 < ((share > 0.05) & (share < 0.95) & (x_m < 200)).sum() / 10 < 6
    assert_cars_could_move_so(states)
    assert not crashes(states)


def test_a_car_that_stands_behind_another_pulls_out_by_rolling(tmp_path):
    routes = STEADY + standing_car("van", "ab", 200) + car("car", "ab", 192, inside=WAIT)
    states = drive(write_scenario(tmp_path, routes, lanes=2), 20, PHYSICAL)
    x_m, y_m, _, _ = track(states, "car")
    assert (y_m[0], x_m[-1] > 220) == (pytest.approx(-4.8), True)
    assert (np.abs(np.diff(y_m)) < np.diff(x_m) + 0.03).all()
    assert not crashes(states)


@pytest.mark.parametrize("options", [{"lateral_resolution": 0.8}, {"lanechange.duration": 3}])
def test_sumos_own_models_of_lane_changing_work_with_risky_drivers(tmp_path, options):
    config = write_scenario(tmp_path, FLOWS + standing_car("van", "ab", 300), lanes=2, **options)
    states = drive(config, 60, "drivers={risky_per_hour: 600, severity: 0.8}")
    assert len(set(begun(states))) >= 8
    assert_cars_could_move_so(states)


@pytest.mark.parametrize("step_s", [0.1, 1])
@pytest.mark.parametrize(("build", "side"), [([], 1), (["--lefthand"], -1)])
@pytest.mark.parametrize("also", [[], [(1, "car", "wrong_way")]])
def test_a_u_turn_ends_in_the_oncoming_lane(tmp_path, step_s, build, side, also):
    routes = car("car", "ab", 160, "max")
    config = write_scenario(tmp_path, routes, build=build, step_length=step_s)
    states = drive(config, 16, events((1, "car", "improper_turn"), *also, duration_s=3))
    _, y_m, yaw_rad, speed_mps = track(states, "car")
    assert [y_m[0], y_m[-1]] == pytest.approx([-1.6 * side, 1.6 * side], abs=0.1)
    assert abs(yaw_rad[-1]) == pytest.approx(np.pi, abs=0.02)
    assert speed_mps[-1] > 10
    assert_cars_could_move_so(states)
    assert moves(states).speed_error_mps.max() < 1.5


def test_a_u_turn_in_a_staged_scenario():
    turn = events((0, "veh0", "improper_turn"))
    *_, yaw_rad, _ = track(drive("rear_end", 12, "traffic.vehicles=2", turn), "veh0")
    assert np.degrees([yaw_rad[0], yaw_rad[-1]]) == pytest.approx([90, -90], abs=3)


@pytest.mark.parametrize(("build", "side"), [([], 1), (["--lefthand"], -1)])
def test_a_wrong_way_driver_takes_the_oncoming_lane(tmp_path, build, side):
    config = write_scenario(tmp_path, car("car", "ab", 60, "max"), build=build)
    setting = events((1, "car", "wrong_way"), duration_s=5)
    check_events(load_scenario(config, [setting]))
    y_m = track(drive(config, 12, setting), "car")[1]
    assert y_m[[0, 55, -1]] == pytest.approx(np.array([-1.6, 1.6, -1.6]) * side, abs=0.1)


def test_a_car_that_can_no_longer_stop_at_red_does_not_stop_dead():
    for end_s in np.arange(2.5, 4.6, 0.5):
        lapses = events((0, "veh0", "speeding"), (0, "veh0", "ignoring_signals"), duration_s=end_s)
        assert_cars_could_move_so(drive("crossing", 7, "traffic.vehicles=2", lapses))


def test_no_car_enters_in_front_of_a_wrong_way_driver(tmp_path):
    routes = STEADY + car("ghost", "ab", 100, 13.9) + car("new", "ba", 420, 13.9, depart_s=5)
    states = drive(write_scenario(tmp_path, routes), 10, events((0.5, "ghost", "wrong_way")))
    entry = next(state for state in states if "new" in state.name)
    assert entry.x_m[entry.name.index("new")] < entry.x_m[entry.name.index("ghost")]
    assert not crashes(states)


@pytest.mark.parametrize("step_s", [0.1, 1])
def test_an_injection_into_plain_traffic_is_smooth_and_replays(tmp_path, step_s):
    config = write_scenario(tmp_path, FLOWS, step_length=step_s)
    scenario, live = load_scenario(config, ["duration_s=25"]), []
    with open_road(scenario, 1) as road:
        for step in range(scenario.steps):
            if step == 93:
                event = road.inject(Event(at_s=0, vehicle="ab.1", behaviour="improper_turn"))
            live.append(road.advance(DriverCommands(step)))
    with open_road(scenario.with_live_event(event), 1) as road:
        replay = [road.advance(DriverCommands(step)) for step in range(scenario.steps)]
    assert abs(track(live, "ab.1")[2][-1]) == pytest.approx(np.pi, abs=0.05)
    assert [one.place_m.tolist() for one in live] == [one.place_m.tolist() for one in replay]
    assert_cars_could_move_so(live)


def test_a_careful_driver_whom_sumo_halts_at_a_sudden_red_is_not_taken_for_risky(tmp_path):
    phases = '<phase duration="3" state="G"/><phase duration="99" state="r"/>'
    signal = f'<tlLogic id="b" programID="sudden" type="static">{phases}</tlLogic>'
    streets = {"a": (0, 0), "b": (200, 0), "c": (400, 0)}, ["ab", "bc"]
    routes = STEADY + car("car", "ab bc", 154, 13.9) + standing_car("van", "bc", 30)
    config = write_scenario(tmp_path, routes, streets, build=["--tls.set", "b"], additional=signal)
    states = drive(config, 8, PHYSICAL)
    x_m, _, _, speed_mps = track(states, "car")
    assert (x_m[-1] + 2.5 > 202, speed_mps[-1]) == (True, 0)
    assert_cars_could_move_so(states)
    assert not any(len(state.encounters.watched) for state in states)
