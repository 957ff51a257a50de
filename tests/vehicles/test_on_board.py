"""The driver monitor, the tracks, and warnings from hand-made messages."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import manhattan, parked
from v2x_nodes.radio.contract import Measurements
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.traffic.conflict import KINDS
from v2x_nodes.vehicles.context import Detector
from v2x_nodes.vehicles.fleet import Fleet
from v2x_nodes.vehicles.positioning import Positioning
from v2x_nodes.vehicles.services.messages import Payloads, Receptions
from v2x_nodes.vehicles.tracks import Positions, make_tracker

NONE = np.empty(0, np.int64)


def received(step, beacons, pairs, bits=1032):
    """`pairs` are of a beacon's row and a receiver."""
    row, receiver = np.array(pairs, np.int64).reshape(-1, 2).T.copy()
    sizes = np.full(len(beacons.sender), bits)
    return Receptions(
        step, beacons.cut_to(sizes), sizes, row, receiver, 0 * row, NONE, NONE, Payloads.empty()
    )


def test_the_monitor_has_its_delay_miss_rate_and_false_alarms():
    def shares(mask, *settings):
        detector, places = Detector(manhattan(*settings), 1), [(0, 0)] * 2000
        states = (
            parked(places, step, behaviours=[mask * (step < 25)] * 2000) for step in range(40)
        )
        return [(detector.update(state) != 0).mean() for state in states]

    found = shares(
        BEHAVIOURS["drowsy"].bit,
        "safety.monitor={delay_s: 1.5, miss_rate: 0.3, false_alarms_per_hour: 0}",
    )
    assert (max(found[:15]), max(found[25:])) == (0, 0)
    assert found[15:25] == pytest.approx([0.7] * 10, abs=0.03)
    assert shares(0, "safety.monitor.false_alarms_per_hour=60")[-1] == pytest.approx(
        0.05, abs=0.015
    )


def test_a_behaviour_that_does_not_show_in_the_motion_is_not_known():
    masks = [BEHAVIOURS["speeding"].bit, BEHAVIOURS["wrong_way"].bit]
    reports = Fleet(manhattan(), 1).begin_step(parked([(0, 0), (0, 9)], behaviours=masks))
    assert [driver.risk_class for driver in reports.drivers] == [5, 5]


def test_the_position_error_has_its_spread_and_lasts():
    positioning, calm = Positioning(manhattan(), 1), np.zeros(3000, np.int64)
    x_m = [positioning.update(parked([(0, 0)] * 3000, step), calm).x_m for step in range(51)]
    assert [x_m[0].std(), x_m[50].std()] == pytest.approx([0.5, 0.5], abs=0.02)
    assert np.corrcoef(x_m[0], x_m[50])[0, 1] == pytest.approx(np.exp(-0.5), abs=0.04)


@given(st.integers(0, 2**31))
def test_a_track_is_the_last_message_in_range_while_it_is_fresh(seed):
    rng, positioning = (
        np.random.default_rng(seed),
        Positioning(manhattan("safety.position_error_m=0"), 1),
    )
    tracker, places, last = make_tracker(manhattan(), 100), np.c_[[0, 30, 60, 150], [0] * 4], {}
    for step in range(25):
        own = positioning.update(parked(places, step, [3, 4, 8, 9]), np.zeros(4, np.int64))
        rows = [(a, b) for a in range(4) for b in range(4) if a != b and rng.random() < 0.1]
        last |= {(a, b): step for a, b in rows if abs(places[a, 0] - places[b, 0]) <= 100}
        got = received(step, own, [(a, own.sender[b]) for a, b in rows])
        tracks = tracker.update(got, Positions(own.sender, own.x_m, own.y_m))
        senders = own.sender.searchsorted(tracks.heard.sender[tracks.heard_row])
        assert sorted(
            zip(senders, tracks.own_row, (10 * tracks.age_s).round(), strict=True)
        ) == sorted(
            (*pair, step + 1 - sent) for pair, sent in last.items() if step + 1 - sent <= 15
        )


def warned(bits, heard=True, **other):
    """The first drives east and the second north, to meet in 3 s. The second is of class 3."""
    fleet, state = (
        Fleet(manhattan("safety.position_error_m=0"), 1),
        parked([(-33.5, 0), (0, -33.5)]),
    )
    state.yaw_rad, state.speed_mps = np.array([0, np.pi / 2]), np.array([10.0, 10])
    beacons = fleet.begin_step(state).outbox.beacons
    changes = {name: np.array([0, value], float) for name, value in other.items()}
    got = received(
        0, replace(beacons, risk_class=np.array([5, 3]), **changes), [(1, 0)] * heard, bits
    )
    warnings = fleet.end_step(
        got, Measurements(0, state.vehicle, np.zeros(2), np.zeros(2))
    ).warnings
    return [
        (vehicle, KINDS[kind])
        for vehicle, kind in zip(warnings.vehicle, warnings.kind, strict=True)
    ]


def test_only_a_decoded_message_warns():
    assert (warned(152), warned(152, heard=False)) == ([(0, "crossing")], [])


@pytest.mark.parametrize(
    ("other", "enough_bits"),
    [({"accel_mps2": -3}, 328), ({"yaw_rate_radps": 0.9}, 712), ({"stop_m": 22}, 1032)],
)
def test_a_larger_block_tells_that_there_is_no_conflict(other, enough_bits):
    for bits in (152, 328, 712, 1032):
        assert bool(warned(bits, **other)) == (bits < enough_bits)


def test_a_share_of_the_vehicles_has_a_radio_and_a_larger_share_keeps_them():
    few, more = (
        set(
            Fleet(manhattan(f"safety.equipped={share}"), 1)
            .begin_step(parked([(0, 0)] * 1000))
            .outbox.vehicle
        )
        for share in (0.3, 0.6)
    )
    assert (len(few), len(more)) == pytest.approx((300, 600), abs=40)
    assert few < more
