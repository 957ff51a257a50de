"""Each behaviour against the same seed without it, in the real SUMO."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from support import manhattan
from v2x_nodes.errors import BadInput
from v2x_nodes.scenario.behaviours import risk_classes
from v2x_nodes.traffic.drivers import TooLate
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands

LIMIT_MPS = 13.89


def event(behaviour, vehicle="veh0", at_s=0, duration_s=30):
    return f"{{at_s: {at_s}, vehicle: {vehicle}, behaviour: {behaviour}, duration_s: {duration_s}}}"


def drive(*events, vehicles=20, seconds=60, rate=0):
    """Return each step's state, and the steps in which a vehicle crossed a stop line at red."""
    scenario = manhattan(
        f"traffic.vehicles={vehicles}",
        f"drivers.risky_per_hour={rate}",
        f"events=[{','.join(events)}]",
        f"duration_s={seconds}",
    )
    states, ran_red, facing_red = [], [], {}
    with open_road(scenario, 3) as road:
        for step in range(scenario.steps):
            states.append(state := road.advance(DriverCommands(step)))
            ahead = {name: road.sumo.vehicle.getNextTLS(name)[:1] for name in state.name}
            ran_red += [
                step
                for name, light in facing_red.items()
                if name in ahead and [t[0] for t in ahead[name]] != [light]
            ]
            facing_red = {
                name: lights[0][0]
                for name, lights in ahead.items()
                if lights and lights[0][3] == "r"
            }
    return states, ran_red


def everyone(behaviour):
    return [event(behaviour, f"veh{number}") for number in range(20)]


def test_a_speeder_exceeds_the_limit_and_recovers():
    assert max(state.speed_mps.max() for state in drive()[0]) <= LIMIT_MPS
    fastest = [state.speed_mps.max() for state in drive(*everyone("speeding"))[0]]
    assert max(fastest[:300]) == pytest.approx(1.5 * LIMIT_MPS, abs=0.1)
    assert max(fastest[340:]) <= LIMIT_MPS


def test_a_driver_who_ignores_signals_runs_red_lights_and_recovers():
    assert drive()[1] == []
    ran_red = drive(*everyone("ignoring_signals"))[1]
    assert len(ran_red) >= 5
    assert max(ran_red) < 330


def test_a_distracted_driver_holds_the_pedals_still_and_recovers():
    def changing(states):
        """The share of steps in which a moving vehicle's acceleration changes."""
        pairs = [(a, b) for a, b in pairwise(states) if a.name == b.name]
        return np.mean(
            np.concatenate(
                [
                    (abs(a.accel_mps2 - b.accel_mps2) > 1e-6)[(b.speed_mps > 1) & (b.vehicle < 20)]
                    for a, b in pairs
                ]
            )
        )

    attentive, distracted = drive()[0], drive(*everyone("distracted"))[0]
    assert changing(attentive[:300]) > 0.9
    assert changing(distracted[:300]) < 0.15
    assert changing(distracted[320:]) > 0.9


def test_overlapping_behaviours_give_the_worst_class_for_exactly_their_time():
    events = (
        event("ignoring_signals", at_s=0.2, duration_s=0.6),
        event("speeding", at_s=0.4, duration_s=0.2),
    )
    states, _ = drive(*events, event("speeding", at_s=0.5, duration_s=0.2), seconds=1)
    assert [risk_classes(state.behaviours)[0] for state in states] == [5, 5, 3, 3, 1, 1, 1, 3, 5, 5]


def test_behaviours_occur_at_the_rate_and_in_fars_proportions():
    states, _ = drive(vehicles=60, seconds=40, rate=3600)
    drawn = Counter(event.behaviour for state in states for event in state.events)
    assert drawn.total() == pytest.approx(2400, rel=0.06)
    assert {name: count / drawn.total() for name, count in drawn.items()} == pytest.approx(
        {"speeding": 8746 / 13808, "distracted": 3008 / 13808, "ignoring_signals": 2054 / 13808},
        abs=0.03,
    )


def test_a_crash_counts_once():
    states, _ = drive(vehicles=130, seconds=90, rate=1800)
    crashes = Counter((hit.first, hit.second) for state in states for hit in state.collisions)
    assert set(crashes.values()) == {1}


def test_a_vehicle_that_has_left_or_never_was_gets_a_clear_answer():
    with open_road(manhattan("duration_s=600"), 1) as road:
        while not (gone := set(range(60)) - set(road.advance(DriverCommands(0)).vehicle)):
            pass
        with pytest.raises(TooLate, match="has left the map"):
            road.inject(f"veh{min(gone)}", "speeding")
        with pytest.raises(
            BadInput, match="unknown vehicle 'veh999'; the nearest valid one is 'veh"
        ):
            road.inject("veh999", "speeding")
        chosen = road.inject("random", "distracted", 2)
        [began] = [
            event for event in road.advance(DriverCommands(0)).events if event.source == "live"
        ]
    assert (began.vehicle, began.outcome) == (chosen.vehicle, "began")
