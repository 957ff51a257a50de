import numpy as np
import pytest

from support import manhattan
from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.radio.contract import Feedback

SIZES = [152, 328, 712, 1032]


def policy(name, *overrides, seed=1):
    return make_block_size_policy(manhattan(f"tbs={name}", *overrides), seed)


def choose(agent, risk_class, step=0, vehicle=0):
    return agent.choose(
        ChannelState(step, vehicle, "", 0.1, 20.0), DriverContext(step, vehicle, "", risk_class, [])
    )


def play(agent, risk_class, chances, steps):
    """Send to five addressees, each of which decodes a size with its chance."""
    rng, sent = np.random.default_rng(0), []
    for step in steps:
        sent.append(bits := choose(agent, risk_class, step))
        acks = rng.binomial(5, chances[SIZES.index(bits)])
        agent.learn(Feedback(step, *np.array([[0], [step], [bits], [1], [5], [acks]])))
    return sent


def usual(sent):
    return max(SIZES, key=sent[-200:].count)


def test_fixed_and_table():
    assert [choose(policy("fixed"), risk) for risk in (1, 5)] == [1032, 1032]
    assert choose(policy("fixed", "fixed.size_index=2"), 5) == 328
    assert [choose(policy("table"), risk) for risk in range(1, 6)] == [*SIZES, 1032]


@pytest.mark.parametrize(("risk_class", "bits"), [(1, 152), (2, 328), (3, 712), (5, 1032)])
def test_the_bandit_starts_from_the_table(risk_class, bits):
    agent = policy("bandit")
    assert (
        np.mean([choose(agent, risk_class, vehicle=number) == bits for number in range(300)]) > 0.85
    )


@pytest.mark.parametrize(("risk_class", "bits"), [(1, 328), (5, 712)])
def test_the_bandit_finds_the_largest_size_that_meets_the_target(risk_class, bits):
    assert usual(play(policy("bandit"), risk_class, [1, 0.999, 0.94, 0.6], range(1500))) == bits


def test_the_bandit_follows_a_changing_channel():
    agent, good, bad = policy("bandit"), [1, 1, 1, 1], [0.99, 0.6, 0.3, 0.1]
    phases = [
        play(agent, 5, chances, range(k * 1500, (k + 1) * 1500))
        for k, chances in enumerate([good, bad, good])
    ]
    assert [usual(sent) for sent in phases] == [1032, 152, 1032]


def test_a_seed_repeats_and_another_differs():
    runs = [
        play(policy("bandit", seed=seed), 5, [1, 0.9, 0.9, 0.9], range(200)) for seed in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]
