import numpy as np
import pytest
from scipy import stats

from support import manhattan, parked
from v2x_nodes.sim.intervals import Sample, intervals
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.sim.tally import new_tally
from v2x_nodes.vehicles.fleet import Fleet


def episode(**sums):
    tally = new_tally()
    for name, value in sums.items():
        tally[name] = value
    return tally


def test_with_equal_episodes_an_interval_is_students():
    delivered = np.array([80, 85, 70, 90, 78])
    found = intervals(
        [
            episode(payloads_due=100, payloads_delivered=count, collisions=count)
            for count in delivered
        ]
    )
    low, high = stats.t.interval(0.95, 4, delivered.mean(), stats.sem(delivered))
    assert found["outage"] == pytest.approx((1 - high / 100, 1 - low / 100))
    assert found["collisions"] == pytest.approx((5 * low, 5 * high))
    assert found["prr"] is None


def test_one_episode_has_no_interval():
    assert set(intervals([episode(payloads_due=5)]).values()) == {None}


def test_two_policies_meet_the_same_traffic():
    ends = [
        list(
            Simulation(
                manhattan("duration_s=3", "safety.warner=none", f"allocator={a}", f"tbs={t}"), 5
            )
        )[-1].traffic
        for a, t in [("random", "fixed"), ("greedy", "bandit")]
    ]
    assert ends[0].x_m.tolist() == ends[1].x_m.tolist()


def test_a_payload_goes_to_one_of_the_three_nearest_drawn_anew_at_a_fixed_phase():
    fleet, places = Fleet(manhattan(), 1), [(0, y) for y in (0, 0, 20, 30, 200, 300)]
    sent = [fleet.begin_step(parked(places, step)).outbox.payloads for step in range(300)]
    assert np.bincount([one.partner[0] for one in sent]) / 300 == pytest.approx(
        [0, 1 / 3, 1 / 3, 1 / 3], abs=0.08
    )
    assert all((one.partner != one.sender).all() for one in sent)
    assert {one.slot[0] - 50 * step for step, one in enumerate(sent)} == {sent[0].slot[0]}


def test_a_paired_difference_has_the_interval_of_the_differences():
    first, second = np.array([80, 55, 70, 90, 18]), np.array([78, 54, 67, 88, 17])
    a, b = (
        Sample([episode(payloads_due=100, payloads_delivered=count) for count in counts])
        for counts in (first, second)
    )
    gap = b.minus(a, "outage")
    assert (gap.low, gap.high) == pytest.approx(
        stats.ttest_rel(first / 100, second / 100).confidence_interval()
    )
