"""The DQN paper's world, against values from an independent implementation."""

import functools

import pytest

from support import run_kpis, underlay
from v2x_nodes import run

KPIS = ("outage", "energy_mj_per_payload", "v2i_mbps", "v2v_mbps")
UNSEEN_SEED = 9000


@functools.cache
def kpis(allocator, links, path_loss):
    scenario = underlay(
        f"allocator={allocator}", f"traffic.vehicles={links // 3}", f"radio.path_loss={path_loss}"
    )
    found = run_kpis(scenario, UNSEEN_SEED, 9000 // links)
    return [found[name] for name in KPIS]


@pytest.mark.parametrize(
    ("path_loss", "links", "allocator", "expected"),
    [
        ("winner_b1", 60, "random", (0.378, 5.5, 148, 16)),
        ("winner_b1", 60, "greedy", (0.215, 7.8, 156, 20)),
        ("winner_b1", 180, "random", (0.425, 6.5, 62, 43)),
        ("winner_b1", 180, "greedy", (0.266, 10.0, 73, 57)),
        ("winner_b1", 300, "random", (0.452, 7.2, 37, 68)),
        ("winner_b1", 300, "greedy", (0.351, 13.9, 76, 83)),
        ("winner_b1_stepped", 60, "random", (0.170, 2.5, 183, 22)),
        ("winner_b1_stepped", 60, "greedy", (0.021, 1.9, 223, 26)),
        ("winner_b1_stepped", 180, "random", (0.216, 3.2, 89, 61)),
        ("winner_b1_stepped", 180, "greedy", (0.021, 2.2, 156, 77)),
        ("winner_b1_stepped", 300, "random", (0.285, 4.1, 49, 93)),
        ("winner_b1_stepped", 300, "greedy", (0.100, 4.8, 115, 115)),
    ],
)
def test_the_baselines_give_the_reference_values(path_loss, links, allocator, expected):
    outage, *rest = kpis(allocator, links, path_loss)
    assert outage == pytest.approx(expected[0], abs=0.03)
    assert rest == pytest.approx(expected[1:], rel=0.1)


@pytest.mark.parametrize(
    ("path_loss", "outage"), [("winner_b1", 0.205), ("winner_b1_stepped", 0.008)]
)
def test_the_floor_gives_the_reference_values(path_loss, outage):
    floor, greedy = (kpis(name, 300, path_loss)[0] for name in ("floor", "greedy"))
    assert floor == pytest.approx(outage, abs=0.03)
    assert greedy > floor + 0.06


@functools.cache
def paired(allocator, links):
    scenario = underlay(f"allocator={allocator}", f"traffic.vehicles={links // 3}")
    return run(scenario, UNSEEN_SEED, 3000 // links)


def test_the_shipped_dqn_beats_greedy_under_load():
    gaps = paired("dqn", 300).minus(paired("greedy", 300))
    assert gaps["outage"].high < -0.05
    assert gaps["v2i_mbps"].low > 0


@pytest.mark.parametrize("links", [60, 300])
@pytest.mark.parametrize("allocator", ["dqn", "frugal"])
def test_dqn_and_frugal_spend_under_a_third_of_greedys_energy(allocator, links):
    ours, greedy = (paired(name, links).kpis for name in (allocator, "greedy"))
    assert ours["energy_mj_per_payload"] < greedy["energy_mj_per_payload"] / 3


@pytest.mark.parametrize("links", [60, 300])
def test_frugal_ties_with_the_shipped_dqn_in_outage(links):
    gap = paired("dqn", links).minus(paired("frugal", links))["outage"]
    assert -0.015 < gap.low <= gap.high < 0.015
