"""A crash is two bodies on one level that touch, whatever SUMO makes of it."""

import numpy as np
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st
from shapely import affinity
from streets import (
    JUNCTION,
    STEADY,
    car,
    crashes,
    drive,
    events,
    standing_car,
    track,
    write_scenario,
)

from support import parked, run_kpis
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.maps.levels import load_levels
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG
from v2x_nodes.traffic.sumo.crashes import Crashes, Roles

QUEUE = STEADY + standing_car("lead", "ab", 200) + car("tail", "ab", 100, 13.9)
ASLEEP = events((4, "tail", "drowsy"))


@pytest.mark.parametrize(
    "options",
    [
        {},
        *({"collision.action": action} for action in ("warn", "remove", "none")),
        {"collision.mingap_factor": 0},
        {"collision.mingap_factor": 4, "collision.action": "remove"},
        {"collision.stoptime": 10, "collision.check_junctions": "true"},
        {"step_length": 1},
    ],
    ids=str,
)
def test_sumos_settings_change_neither_the_count_nor_the_speed(tmp_path, options):
    states = drive(write_scenario(tmp_path, QUEUE, **options), 10, ASLEEP)
    assert crashes(states) == [("tail", "lead", pytest.approx(13.9))]
    [state] = [state for state in states if state.collisions]
    assert 3.5 < np.ptp(state.x_m) < 5


def test_coming_closer_than_sumos_least_gap_is_no_crash(tmp_path):
    tight = '<vType id="DEFAULT_VEHTYPE" minGap="0.5" collisionMinGapFactor="5"/>'
    routes = tight + standing_car("lead", "ab", 200) + car("tail", "ab", 100, 13)
    states = drive(write_scenario(tmp_path, routes), 20)
    assert np.ptp(states[-1].x_m) == pytest.approx(5.5, abs=0.05)
    assert not crashes(states)


@pytest.mark.parametrize("motion", ["plain", "physical"])
@pytest.mark.parametrize("checked", ["true", "false"])
def test_sumos_own_drivers_clip_each_other_at_an_unregulated_junction(tmp_path, motion, checked):
    routes = STEADY + car("one", "wc ce", 121, 13.9) + car("two", "sc cn", 123, 13.9)
    options = {"collision.check_junctions": checked}
    config = write_scenario(
        tmp_path, routes, JUNCTION, build=["--keep-nodes-unregulated"], **options
    )
    [(*names, impact_mps)] = crashes(drive(config, 10, f"traffic.motion={motion}"))
    assert (sorted(names), impact_mps) == (["one", "two"], pytest.approx(13.9 * 2**0.5, abs=0.01))


def test_no_crash_is_read_into_a_lane_change_between_two_long_steps(tmp_path):
    queue = "".join(standing_car(f"q{n}", "ab", 150 + 25 * n) for n in range(8))
    flow = '<flow id="f" from="ab" to="ab" end="200" period="2" departLane="random"/>'
    states = drive(write_scenario(tmp_path, queue + flow, lanes=2, step_length=1), 120)
    assert states[-1].vehicle.max() > 40
    assert not crashes(states)


@pytest.mark.parametrize("height_m", [8, 0], ids=["with heights", "flat"])
def test_cars_on_two_levels_neither_crash_nor_warn(tmp_path, height_m):
    nodes = {"a": (-200, 0), "b": (200, 0), "c": (0, -200, height_m), "d": (0, 200, height_m)}
    routes = STEADY + car("under", "ab", 123, 13.9) + car("over", "cd", 120, 13.9)
    config = write_scenario(tmp_path, routes, (nodes, ["ab", "cd"]))
    lapse = events((3, "under", "distracted"))
    assert min(abs(np.diff(state.place_m)[0]) for state in drive(config, 8, lapse)) < 2

    settings = ["duration_s=8", "safety.warner=ttc", "allocator=greedy", lapse]
    kpis = run_kpis(load_scenario(config, settings), 1)
    assert (kpis["collisions"], kpis["near_misses"], kpis["warnings"]) == (0, 0, 0)
    assert kpis["prr"] > 0.5


def test_cars_on_a_slope_still_crash(tmp_path):
    config = write_scenario(tmp_path, QUEUE, ({"a": (0, 0, 0), "b": (600, 0, 70)}, ["ab"]))
    assert [hit[:2] for hit in crashes(drive(config, 10, ASLEEP))] == [("tail", "lead")]


def test_parked_cars_have_no_risky_driver_and_do_not_crash(tmp_path):
    area = '<parkingArea id="p" lane="ab_0" startPos="100" endPos="136" roadsideCapacity="6"/>'
    stop = '<stop parkingArea="p" duration="999"/>'
    routes = "".join(car(f"p{n}", "ab", "stop", inside=stop) for n in range(6))
    config = write_scenario(tmp_path, routes, additional=area)
    states = drive(config, 20, "drivers.risky_per_hour=3600", events((5, "p1", "reckless")))
    assert len(states[-1].name) == 6
    assert not any(state.behaviours.any() or state.collisions for state in states)
    [report] = [report for state in states for report in state.events]
    assert report.outcome == "the run ended while it waited for its stop to end"


def test_a_car_that_leaves_its_lane_hits_a_parked_one(tmp_path):
    stop = '<stop lane="ab_0" endPos="200" duration="999" parking="true"/>'
    routes = STEADY + car("parked", "ab", "stop", inside=stop) + car("car", "ab", 100, 13.9, 15)
    config = write_scenario(tmp_path, routes)
    assert not crashes(drive(config, 25, "traffic.motion=physical"))
    blind = "drivers.sight_m=1"
    hits = [
        hit[:2]
        for at_s in (15.2, 15.3, 15.4, 15.5)  # The side is drawn anew for each.
        for hit in crashes(drive(config, 25, blind, events((at_s, "car", "lane_departure"))))
    ]
    assert set(hits) == {("car", "parked")}


def test_a_teleport_is_no_crash(tmp_path):
    nodes = {"a": (0, 0), "b": (100, 0), "c": (300, 0)}
    routes = standing_car("block", "ab", 90) + standing_car("far", "bc", 12)
    routes += car("stuck", "ab bc", 60)
    config = write_scenario(tmp_path, routes, (nodes, ["ab", "bc"]), time_to_teleport=3)
    states = drive(config, 20, events((1, "stuck", "impaired"), duration_s=20))
    assert states[-1].x_m[states[-1].name.index("stuck")] > 100
    assert not crashes(states)


@pytest.mark.parametrize("stop", ["", '<stop edge="ab" endPos="70" duration="1" jump="0"/>'])
def test_a_teleport_or_a_jump_leaves_a_gap_in_the_track(tmp_path, stop):
    nodes = {"a": (0, 0), "b": (200, 0), "c": (400, 0)}
    routes = standing_car("block", "ab", 90) + car("stuck", "ab bc", 60, inside=stop)
    config = write_scenario(tmp_path, routes, (nodes, ["ab", "bc"]), time_to_teleport=3)
    states = drive(config, 20, "traffic.motion=physical")
    steps = [state.step for state in states if "stuck" in state.name]
    [jump] = np.flatnonzero(np.diff(track(states, "stuck")[0]) > 50)
    assert steps[jump + 1] - steps[jump] > 1


@pytest.mark.parametrize("behaviour", ["impaired", "distracted"])
def test_an_overlap_that_did_not_count_is_no_crash_when_a_driver_turns_risky(tmp_path, behaviour):
    routes = '<vType id="DEFAULT_VEHTYPE" vClass="bus"/>' + standing_car("right", "ab", 200)
    routes += car("left", "ab", 200, departLane=1, speedFactor=0.001)
    config = write_scenario(tmp_path, routes, lanes=2, build=["--default.lanewidth", "2.3"])
    states = drive(config, 3, events((2, "left", behaviour)))
    assert states[-1].behaviours.any()
    assert not crashes(states)


def test_an_overlap_with_a_parked_car_is_no_crash_when_a_driver_turns_risky(tmp_path):
    space = '<parkingArea id="p" lane="ab_0" startPos="197" endPos="203"><space x="197" y="-2"/>'
    routes = car("parked", "ab", 190, inside='<stop parkingArea="p" duration="99"/>')
    routes += '<vType id="slow" maxSpeed="0.01"/>' + car("waits", "ab", 198, 0, 25, type="slow")
    config = write_scenario(tmp_path, routes, additional=f"{space}</parkingArea>")
    states = drive(config, 45, events((30, "waits", "impaired"), duration_s=20))
    assert np.ptp(states[-1].x_m) < 4
    assert states[-1].behaviours.any()
    assert not crashes(states)


def test_a_wreck_stands_for_five_seconds(tmp_path):
    states = drive(write_scenario(tmp_path, QUEUE), 15, ASLEEP)
    [crash_step] = [state.step for state in states if state.collisions]
    assert states[crash_step + 49].speed_mps.tolist() == [0, 0]
    assert states[crash_step + 50].name == []


@given(st.integers(0, 2**31))
def test_the_search_for_crashes_equals_its_plain_twin(seed):
    def outline(state, row, share):
        place_m = state.place_m[row] - (1 - share) * way_m[row]
        core = shapely.box(-2.1, -0.6, 2.1, 0.6)
        turned = affinity.rotate(core, state.yaw_rad[row], use_radians=True)
        return affinity.translate(turned, place_m.real, place_m.imag)

    def overlap_m(a, b, shares):
        return max(0.8 - outline(now, a, t).distance(outline(now, b, t)) for t in shares)

    rng = np.random.default_rng(seed)
    before = parked(rng.uniform(0, 18, (6, 2)))
    before.yaw_rad, before.speed_mps = rng.uniform(-3, 3, 6), rng.uniform(1, 25, 6)
    way_m = 0.1 * before.speed_mps * np.exp(1j * before.yaw_rad)
    now = before.copy_of(np.arange(6))
    now.step, now.x_m, now.y_m = 1, before.x_m + way_m.real, before.y_m + way_m.imag

    pairs = [(a, b) for a in range(6) for b in range(a + 1, 6)]
    depths_m = {pair: overlap_m(*pair, np.linspace(0, 1, 41)) for pair in pairs}
    assume(not any(0.05 < depth_m < 0.3 for depth_m in depths_m.values()))
    entered = {pair for pair in pairs if depths_m[pair] > 0.1 > overlap_m(*pair, [0])}

    no, yes = np.zeros(6, bool), np.ones(6, bool)
    roles = Roles(
        parked=no, off_lane=no, approximate=no, watched=yes, never_wrecked=yes, interpolated=no
    )
    search = Crashes(load_levels(CROSSING_CONFIG))
    assert search.find(before, roles) == []
    assert {tuple(sorted((hit.first, hit.second))) for hit in search.find(now, roles)} == entered
