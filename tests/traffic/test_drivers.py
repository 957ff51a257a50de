"""When behaviours begin, for whom, and what is refused."""

from collections import Counter

import numpy as np
import pytest

from support import manhattan
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.behaviours import BEHAVIOURS, FARS_SHARES, risk_classes
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.traffic.drivers.onsets import TooLate
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands


def event(behaviour, vehicle="veh0", at_s=0, duration_s=30, severity=0.5):
    lapse = f"behaviour: {behaviour}, duration_s: {duration_s}, severity: {severity}"
    return f"{{at_s: {at_s}, vehicle: {vehicle}, {lapse}}}"


def drive(*events, vehicles=20, seconds=60, rate=0, name="manhattan"):
    settings = [
        f"traffic.vehicles={vehicles}",
        f"drivers.risky_per_hour={rate}",
        f"duration_s={seconds}",
    ]
    scenario = load_scenario(name, [*settings, f"events=[{','.join(events)}]"])
    with open_road(scenario, 3) as road:
        return [road.advance(DriverCommands(step)) for step in range(scenario.steps)]


def reports(states):
    return [(state.step, report) for state in states for report in state.events]


def test_overlapping_behaviours_give_the_worst_class_for_exactly_their_time():
    events = [
        event("reckless", at_s=0.2, duration_s=0.6),
        event("impaired", at_s=0.4, duration_s=0.2),
        event("impaired", at_s=0.5, duration_s=0.2),
    ]
    states = drive(*events, seconds=1)
    assert [risk_classes(state.behaviours)[0] for state in states] == [5, 5, 3, 3, 2, 2, 2, 3, 5, 5]


def test_severity_sets_how_far_a_driver_goes():
    def fastest(severity):
        states = drive(
            event("speeding", severity=severity), name="wrong_way", vehicles=2, seconds=7
        )
        return max(state.speed_mps[0] for state in states)

    assert [fastest(0), fastest(1)] == pytest.approx([1.2 * 13.89, 1.8 * 13.89], abs=0.05)


def test_behaviours_occur_at_the_rate_and_in_fars_proportions():
    states = drive(vehicles=60, seconds=30, rate=2400)
    drawn = Counter(report.behaviour for _, report in reports(states))
    assert drawn.total() == pytest.approx(1200, rel=0.08)
    assert [drawn[name] / drawn.total() for name in BEHAVIOURS] == pytest.approx(
        FARS_SHARES, abs=0.03
    )
    crashes = Counter((hit.first, hit.second) for state in states for hit in state.collisions)
    assert set(crashes.values()) == {1}
    assert {len(state.vehicle) for state in states} == {60}  # Wrecks are replaced.


def test_a_behaviour_waits_for_its_junction_or_says_that_none_came():
    events = [event("ignoring_signals", f"veh{number}", duration_s=1) for number in range(20)]
    states = drive(*events, seconds=12)
    began = [(step, report) for step, report in reports(states) if report.outcome == "began"]
    step, report = began[-1]
    assert step > 10
    assert states[step - 1].signals.stop_m[states[step - 1].name.index(report.vehicle)] < 80
    assert len(reports(states)) == 20
    assert reports(states)[-1][1].outcome == "the run ended while it waited for a red signal"


def test_a_point_names_the_nearest_vehicle():
    states = drive(event("drowsy", "[250, 433]", at_s=0.5), seconds=1)
    nearest = np.hypot(*(states[4].position_m - (250, 433)).T).argmin()
    assert [report.vehicle for _, report in reports(states)] == [states[4].name[nearest]]


def test_a_parked_vehicle_is_refused():
    with pytest.raises(BadInput, match="veh5 is an ego, parked or no road vehicle"):
        drive(event("speeding", "veh5"), name="crossing")


def test_a_vehicle_that_has_left_or_never_was_gets_a_clear_answer():
    def inject(vehicle):
        return road.inject(Event(at_s=0, vehicle=vehicle, behaviour="distracted"))

    with open_road(manhattan("duration_s=600"), 1) as road:
        while not (gone := set(range(60)) - set(road.advance(DriverCommands(0)).vehicle)):
            pass
        with pytest.raises(TooLate, match="has left the map"):
            inject(f"veh{min(gone)}")
        with pytest.raises(
            BadInput, match="unknown vehicle 'veh999'; the nearest valid one is 'veh"
        ):
            inject("veh999")
        chosen = inject("random")
        [began] = [one for one in road.advance(DriverCommands(0)).events if one.source == "live"]
    assert (began.vehicle, began.outcome) == (chosen.vehicle, "began")
