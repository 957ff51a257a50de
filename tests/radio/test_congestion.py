"""Congestion control: its limits, that they bind every policy, and that the load is steady."""

import functools

import numpy as np
import pytest

import v2x_nodes as v2x
from v2x_nodes.radio.access.sidelink.congestion import cr_limit, repeat_limit

LOADS = [(200, 300), (100, 800), (400, 190), (400, 500)]  # Vehicles within 640 m, and bytes


def test_the_cr_limits():
    cases = [(0.3, 8), (0.5, 2), (0.65, 5), (0.7, 6), (0.9, 3), (np.nan, 8)]
    assert [cr_limit(*case) for case in cases] == [1, 1, 0.03, 0.004, 0.003, 1]


@pytest.mark.parametrize("priority", [1, 4, 8])
def test_the_limit_for_repeats_never_lies_above_the_table_and_never_rises(priority):
    cbrs = np.linspace(0, 1, 201)
    limits = np.array([repeat_limit(cbr, priority) for cbr in cbrs])
    assert (limits <= np.array([cr_limit(cbr, priority) for cbr in cbrs]) + 1e-12).all()
    assert (np.diff(limits) <= 0).all()


def congested(vehicles, size, allocator, attempts):
    settings = {
        "duration_s": 3,
        "warm_up_s": 1,
        "traffic": {"vehicles": vehicles, "density_per_km": vehicles / 1.28},
        "messages": {"harq": "blind", "bytes": size, "attempts": [attempts] * 5},
        "sidelink.mcs": [7],
        "tbs": "fixed",
        "allocator": allocator,
    }
    return v2x.load("highway_nr", settings)


@functools.cache
def prr_and_cbrs(*case):
    with v2x.Simulation(congested(*case), seed=9000) as simulation:
        cbrs = [record.measurements.cbr.mean() for record in simulation]
    return simulation.kpis()["prr"], np.array(cbrs[10:])


@pytest.mark.parametrize("load", LOADS, ids=str)
def test_the_cbr_is_steady_from_step_to_step(load):
    _, cbrs = prr_and_cbrs(*load, "sps", 3)
    assert cbrs.min() > 0.5
    assert np.abs(np.diff(cbrs)).max() < 0.1


@pytest.mark.parametrize("load", LOADS, ids=str)
def test_sps_beats_random_and_repeats_do_no_harm(load):
    repeated, _ = prr_and_cbrs(*load, "sps", 3)
    assert repeated > prr_and_cbrs(*load, "random", 3)[0]
    assert repeated > prr_and_cbrs(*load, "sps", 1)[0] - 0.03


@pytest.mark.parametrize("allocator", ["sps", "random", "greedy", "dqn"])
def test_no_policy_exceeds_the_cr_limit_in_any_second(allocator):
    """The CBR stays over 0.65, where a careful driver's limit is 0.006 of 10 sub-channels."""
    scenario = v2x.load(congested(300, 800, allocator, 3), {"traffic.density_per_km": 300})
    with v2x.Simulation(scenario, seed=1, trace=v2x.Trace(["veh1", "veh2"])) as simulation:
        assert min([record.measurements.cbr[1:3].min() for record in simulation][10:]) > 0.65
    rows = simulation.result().tables["packets"]
    assert "congestion" in set(rows.ended_by)
    for name in ("veh1", "veh2"):
        sent = rows[(rows.sender == name) & (rows.attempt > 0)].drop_duplicates("slot")
        used = [sent.width[sent.slot.between(slot - 999, slot)].sum() for slot in sent.slot]
        assert 20 < max(used) <= 60
