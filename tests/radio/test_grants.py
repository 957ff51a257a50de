"""The MAC's rules for grants, each on a small hand-worked case."""

from itertools import pairwise

import numpy as np
import pytest

from grant_bench import GrantBench

BLIND = "messages.harq=blind"  # So that a grant's resources may lie close together


def lone(steps, *overrides, seed=1, **flow):
    return GrantBench(*overrides, seed=seed).add_flow(0, **flow).run(steps).sent[0]


def test_a_resource_lies_between_t1_and_t2():
    slots = {lone(1, "sps.window_ms=6", seed=seed)[0].slot for seed in range(40)}
    assert slots == {3, 4, 5, 6}


def test_a_grant_repeats_for_5_to_15_packets_and_its_last_reserves_nothing():
    sent = lone(150)
    ends = [i for i, one in enumerate(sent) if one.period_slots == 0]
    assert len(sent) == 150
    assert all(5 <= later - earlier <= 15 for earlier, later in pairwise([-1, *ends]))
    assert all(b[:2] == (a.slot + 100, a.subchannel) for a, b in pairwise(sent) if a.period_slots)
    kept = lone(150, "sps.keep=0.8")
    assert sum(one.period_slots == 0 for one in kept) < len(ends) / 2


def test_each_sci_announces_the_next_attempt_which_leaves_time_for_feedback():
    bench = GrantBench("messages={attempts: [4, 4, 4, 4, 4]}", "radio.delivery=none")
    sent = bench.add_flow(0, max_attempts=4).run(1).sent[0]
    assert len(sent) == 4
    for one, following in pairwise(sent):
        assert (one.slot + one.next_slots, one.next_subchannel) == following[:2]
        assert 7 <= one.next_slots <= 31


def test_an_ack_spares_the_repeats_and_a_scheduler_learns_of_it():
    bench = GrantBench().add_flow(0, max_attempts=3).run(20)
    (requests, row), sent = bench.asked[0][1], bench.sent[0]
    assert len(sent) == 20
    packets = next(i for i, one in enumerate(sent, 1) if one.period_slots == 0)
    assert (requests.acks[row], requests.nacks[row]) == (packets, 0)


def test_an_sci_reserves_its_next_attempt_and_both_a_period_later():
    bench = GrantBench(BLIND).add_flow(1, fixed=[(4, 1), (13, 0)], priority=2)
    [(requests, _)] = bench.add_flow(0, 7, packets=1).run(1).asked[0]
    reserved = requests.reserved
    # Slot 113 lies beyond the window, and counts against slot 13, whose repeat would meet it.
    assert sorted(zip(reserved.slot, reserved.subchannel, strict=True)) == [
        (13, 0),
        (13, 0),
        (104, 1),
    ]
    assert (set(reserved.sender), set(reserved.priority)) == ({1}, {2})
    excluded = np.argwhere(~requests.candidates[0, : requests.slots[0]])
    assert (excluded + np.array([requests.first_slot[0], 0])).tolist() == [[13, 0], [104, 1]]


@pytest.mark.parametrize(("asked_slot", "is_known"), [(5, False), (6, True)])
def test_an_sci_is_known_only_after_t_proc_0(asked_slot, is_known):
    bench = GrantBench().add_flow(1, fixed=[(4, 1)]).add_flow(0, asked_slot, packets=1)
    requests, _ = bench.run(1).asked[0][0]
    assert bool(len(requests.reserved.slot)) == is_known


def test_a_station_that_was_sending_knows_nothing_of_that_slot_and_avoids_it():
    bench = GrantBench().add_flow(1, fixed=[(30, 1)])
    bench.add_flow(0, fixed=[(30, 0)], period_slots=0, packets=1).add_flow(0, 60, flow=1)
    requests, _ = bench.run(1).asked[0][1]
    unheard = 130 - requests.first_slot[0]
    assert len(requests.reserved.slot) == 0
    assert np.flatnonzero(~requests.candidates[0].any(axis=1)).tolist() == [unheard]
    assert (requests.rssi_mw[0, unheard - 1 : unheard + 2, 0] > 0).tolist() == [True, False, True]


def contested(*overrides, packet=0, before=5, rival=5, widths=(1,)):
    """A rival's SCI reserves the resource of one of station 0's packets, some slots before it."""
    slot = 40 + 100 * packet
    if packet:  # Or the rival would give way first, to the announced resource.
        overrides += ("sps.reevaluation=false",)
    bench = GrantBench(BLIND, *overrides).add_flow(0, fixed=[(40, 0)], widths=widths)
    fixed = [(slot - before, 0), (slot, 0)]
    bench.add_flow(1, slot - 20, fixed=fixed, priority=rival, period_slots=0, packets=1)
    return bench.run(3)


@pytest.mark.parametrize(
    ("setting", "packet", "before", "rival", "moves"),
    [
        ("reevaluation=true", 0, 5, 5, True),
        ("reevaluation=false", 0, 5, 5, False),
        ("reevaluation=true", 0, 4, 5, False),  # Within T_proc,0 of the review
        ("preemption=true", 1, 5, 3, True),
        ("preemption=true", 1, 5, 4, False),  # Not strictly more urgent
        ("preemption=false", 1, 5, 3, False),
    ],
)
def test_reevaluation_and_preemption(setting, packet, before, rival, moves):
    sent = contested(f"sps.{setting}", packet=packet, before=before, rival=rival).sent[0]
    assert (sent[packet][:2] != (40 + 100 * packet, 0)) == moves


def test_a_grant_that_resumes_after_an_idle_period_is_not_reevaluated():
    bench = GrantBench(BLIND).add_flow(0, fixed=[(40, 0)], packets=1).add_flow(0, 200, packets=1)
    bench.add_flow(1, 220, fixed=[(235, 0), (240, 0)], priority=5, period_slots=0, packets=1)
    assert [one[:2] for one in bench.run(3).sent[0]] == [(40, 0), (240, 0)]


@pytest.mark.parametrize(("rival", "moves"), [(5, False), (4, True)])
def test_the_threshold_is_2_db_higher_for_a_less_urgent_rival(rival, moves):
    requests, _ = contested().asked[0][1]
    just_below_dbm = 2 * int(10 * np.log10(requests.reserved.rsrp_mw[0]) // 2)
    sent = contested(f"sps.rsrp_dbm={just_below_dbm}", rival=rival).sent[0]
    assert (sent[0][:2] != (40, 0)) == moves


def test_a_resource_replaced_for_a_narrow_packet_still_fits_the_grants_wide_ones():
    bench = contested("radio.subchannels=3", packet=1, rival=1, widths=(3, 1, 3))
    first, replaced, last = bench.sent[0]
    assert (replaced.slot != 140, last.slot - replaced.slot) == (True, 100)
    assert [one.width for one in (first, replaced, last)] == [3, 1, 3]
    assert first.subchannel == replaced.subchannel == last.subchannel == 0


@pytest.mark.parametrize("seed", range(3))
def test_two_flows_of_a_station_both_keep_their_grants(seed):
    bench = GrantBench("messages.etsi=true", "radio.subchannels=10", seed=seed).add_flow(0)
    bench.add_flow(0, flow=1, period_slots=500, priority=1).run(50)
    for flow, period in enumerate([100, 500]):
        sent = [one for one in bench.sent[0] if one.flow == flow]
        assert len(sent) == 5000 // period
        assert all(one.period_slots == period for one in sent[:4])
        for one, following in pairwise(sent):
            assert not one.period_slots or following[:2] == (one.slot + period, one.subchannel)


def test_lte_averages_the_rssi_only_over_the_slots_in_which_it_listened():
    def rssi_mw(is_deaf_once):
        bench = GrantBench("radio.subchannels=4", "sps.keep=0.8", base="mode4_highway")
        bench.add_flow(1, fixed=[(30, 0)]).add_flow(0, 410, packets=1)
        if is_deaf_once:
            bench.add_flow(0, 100, flow=1, fixed=[(130, 3)], period_slots=0, packets=1)
        requests, _ = bench.run(5).asked[0][-1]
        return requests.rssi_mw[0, 430 - requests.first_slot[0], 0]

    assert rssi_mw(True) == pytest.approx(rssi_mw(False), rel=0.02, abs=0)
