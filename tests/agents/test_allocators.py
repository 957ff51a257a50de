import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from bench import Bench
from support import manhattan, run_kpis, underlay
from v2x_nodes.agents.dqn.checkpoint import LEARNER_CLASSES
from v2x_nodes.agents.dqn.features import PER_SUBCHANNEL, SCALARS
from v2x_nodes.agents.factory import make_allocator
from v2x_nodes.radio.contract import SAFETY, WAIT
from v2x_nodes.scenario.agents import LEARNERS
from v2x_nodes.training.networks import new_network, tensors_of


def decisions(name, slots):
    """Ask about one payload and one safety message in many slots."""
    bench = Bench([(0, 20), (0, 40), (0, 60)], f"allocator={name}", "v2i.uplinks=3")
    allocator = make_allocator(bench.scenario, 1)
    bench.begin(beacons=[2], payloads=[(0, 1, 10**7, 0)])
    bench.slot({})
    seen = bench.seen
    assert seen.kind[1] == SAFETY
    chosen = []
    for seen.slot in range(slots):
        chosen.append(allocator.allocate(seen))
    return (
        seen,
        np.array([one.subchannel for one in chosen]),
        np.array([one.power_dbm for one in chosen]),
    )


def test_random_draws_evenly_and_skips_a_fifth_of_the_payload_slots():
    _, subchannel, power_dbm = decisions("random", 6000)
    assert (subchannel == WAIT).mean(axis=0) == pytest.approx([0.2, 0], abs=0.015)
    assert np.bincount(subchannel[:, 1]) / 6000 == pytest.approx([0.05] * 20, abs=0.012)
    assert [(power_dbm == level).mean() for level in (5, 10, 23)] == pytest.approx(
        [1 / 3] * 3, abs=0.015
    )


def test_greedy_takes_the_best_ratio_at_full_power():
    seen, subchannel, power_dbm = decisions("greedy", 50)
    assert set(subchannel[:, 0]) == {WAIT, np.argmax(seen.gain[0] / seen.interference_mw[0])}
    assert subchannel[:, 1].min() >= 3  # It avoids the uplinks.
    assert (power_dbm == 23).all()


@pytest.mark.parametrize(
    ("sinr_at_1_mw", "bits", "subchannel", "power_dbm"),
    [
        (4, 30_000, 7, 5),
        (2, 30_000, 7, 10),
        (0.5, 30_000, 7, 23),
        (1 / 200, 100_000, 7, 23),  # At full power, the 49 slots that are left carry 147,000 bits.
        (1 / 200, 120_000, WAIT, 23),
    ],
)
def test_frugal_takes_the_least_power_for_10_db_and_gives_up_hopeless_payloads(
    sinr_at_1_mw, bits, subchannel, power_dbm
):
    seen, *_ = decisions("frugal", 0)
    seen.gain[0] = 0
    seen.gain[0, 7] = sinr_at_1_mw * seen.interference_mw[0, 7]
    seen.bits[0] = bits
    answer = make_allocator(underlay("allocator=frugal"), 1).allocate(seen)
    assert (answer.subchannel[0], answer.power_dbm[0]) == (subchannel, power_dbm)


@pytest.mark.parametrize("seed", [9001, 9002])
def test_the_shipped_dqn_beats_random_in_outage_and_energy(seed):
    dqn, random = (
        run_kpis(manhattan("duration_s=4", f"allocator={name}"), seed) for name in ("dqn", "random")
    )
    assert dqn["outage"] < random["outage"] / 2
    assert dqn["energy_mj_per_payload"] < random["energy_mj_per_payload"]
    assert dqn["prr"] > random["prr"]


@given(st.integers(0, 2**31), st.integers(0, 9), st.integers(1, 6), st.sampled_from(LEARNERS))
def test_a_learner_acts_by_the_values_of_its_torch_network(seed, rows, subchannels, name):
    torch.manual_seed(seed)
    scenario = underlay(f"allocator={name}", f"radio.subchannels={subchannels}", "v2i.uplinks=0")
    inputs = SCALARS + PER_SUBCHANNEL * subchannels if name == "dqn" else 4 * subchannels + 2
    network, features = new_network(scenario), torch.randn(rows + 1, inputs)
    allocator = LEARNER_CLASSES[name](scenario, seed, tensors_of(network))
    expected = network(features).detach().numpy()[:rows]
    assert allocator.values(features.numpy()[:rows]) == pytest.approx(expected, abs=1e-5)


def test_the_shipped_dqn_sends_safety_messages_in_full_duplex_too():
    assert run_kpis(manhattan("duration_s=1", "radio.duplex=full"), 1)["loss_unsent"] < 0.01
