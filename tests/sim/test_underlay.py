"""The DQN paper's world, against values from an independent implementation."""

import pytest

from support import run_kpis, underlay

KPIS = ("outage", "energy_mj_per_payload", "v2i_mbps", "v2v_mbps")
UNSEEN_SEED = 9000


def kpis(allocator, links, path_loss="winner_b1", episodes=None):
    scenario = underlay(
        f"allocator={allocator}", f"traffic.vehicles={links // 3}", f"radio.path_loss={path_loss}"
    )
    found = run_kpis(scenario, UNSEEN_SEED, episodes or 9000 // links)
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
    assert kpis("floor", 300, path_loss)[0] == pytest.approx(outage, abs=0.03)


@pytest.mark.parametrize(("links", "outage_margin"), [(60, 0.01), (300, -0.05)])
def test_the_shipped_dqn_beats_greedy(links, outage_margin):
    ours, greedy = (kpis(name, links, episodes=3000 // links) for name in ("dqn", "greedy"))
    assert ours[0] <= greedy[0] + outage_margin
    assert ours[1] <= greedy[1] / 3
    assert ours[2] >= greedy[2]
