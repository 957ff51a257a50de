"""Scenarios with `no-internal-links`, in which SUMO's vehicles jump across junctions."""

import numpy as np
import pytest
from streets import (
    JUNCTION,
    STEADY,
    assert_cars_could_move_so,
    car,
    crashes,
    drive,
    events,
    standing_car,
    track,
    write_scenario,
)

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.notes import ADDED_JUNCTION_LANES, JUMPS_JUNCTIONS, network_notes

PHYSICAL = "traffic.motion=physical"
BUILT_WITHOUT = {"build": ["--no-internal-links"]}
WITHOUT = pytest.mark.parametrize("without", [BUILT_WITHOUT, {"no_internal_links": "true"}])


@WITHOUT
def test_physical_motion_drives_through_the_junction(tmp_path, without):
    routes = STEADY + car("car", "wc cn", 120, 13.9)
    config = write_scenario(tmp_path / "a,b", routes, JUNCTION, lanes=4, **without)
    states = drive(config, 15, PHYSICAL)
    assert_cars_could_move_so(states)
    assert track(states, "car")[2][[0, -1]] == pytest.approx([0, np.pi / 2], abs=0.02)
    assert network_notes(load_scenario(config, [PHYSICAL])) == [ADDED_JUNCTION_LANES]


@WITHOUT
def test_a_distracted_driver_crashes_inside_the_junction(tmp_path, without):
    routes = STEADY + car("one", "wc ce", 121, 13.9) + car("two", "sc cn", 123, 13.9)
    without = without | {"build": [*without.get("build", []), "--keep-nodes-unregulated"]}
    config = write_scenario(tmp_path, routes, JUNCTION, **without)
    [(*_, impact_mps)] = crashes(drive(config, 10, events((0, "one", "distracted"))))
    assert impact_mps > 10


def test_a_jump_that_sweeps_through_a_queue_is_no_crash(tmp_path):
    nodes, edges = JUNCTION
    routes = STEADY + car("car", "sc cw", 150, 10) + standing_car("waits", "wc", 199.9)
    config = write_scenario(tmp_path, routes, (nodes, [*edges, "cw"]), lanes=1, **BUILT_WITHOUT)
    states = drive(config, 10)
    assert abs(track(states, "car")[2][-1]) == pytest.approx(np.pi)
    assert not crashes(states)
    assert network_notes(load_scenario(config)) == [JUMPS_JUNCTIONS]


def test_a_stop_past_the_end_of_a_shortened_lane_is_refused_with_the_cause(tmp_path):
    config = write_scenario(tmp_path, standing_car("waits", "wc", 199.9), JUNCTION, **BUILT_WITHOUT)
    with pytest.raises(BadInput, match="shortened"):
        drive(config, 1, PHYSICAL)


def test_an_ordinary_network_gets_no_note(tmp_path):
    assert network_notes(load_scenario(write_scenario(tmp_path, "", JUNCTION))) == []
