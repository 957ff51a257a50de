import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from v2x_nodes.core import draws
from v2x_nodes.core.draws import Stream
from v2x_nodes.radio.propagation.fading import fading, log_single, sender_key
from v2x_nodes.radio.propagation.shadowing import next_shadows


@numba.njit
def fading_block(key, size):
    gains = np.empty((size, size, size, size))
    for slot, sender, subchannel, receiver in np.ndindex(gains.shape):
        gains[slot, sender, subchannel, receiver] = fading(
            sender_key(key, slot, sender), subchannel, receiver - 1
        )
    return gains


def test_fading_is_exponential_with_unit_mean_and_independent_along_every_axis():
    gains = fading_block(draws.key_of(1, Stream.FADING), 24)
    assert stats.kstest(gains.ravel(), "expon").pvalue > 0.01
    assert gains.mean() == pytest.approx(1, abs=0.006)
    for axis in range(4):
        assert abs(np.corrcoef(gains.ravel(), np.roll(gains, 1, axis).ravel())[0, 1]) < 0.006


@given(st.floats(2.0**-60, 2.0**60, width=32))
def test_the_fast_logarithm_is_the_logarithm(x):
    assert log_single(np.float32(x)) == pytest.approx(np.log(x), rel=1e-6, abs=1e-7)


def test_a_draw_does_not_depend_on_the_others():
    key = draws.key_of(5, Stream.DECODING, 9)
    assert draws.uniform(key, [7]) == draws.uniform(key, np.arange(100))[7]
    assert stats.kstest(draws.uniform(key, np.arange(50_000)), "uniform").pvalue > 0.01


def test_training_and_episode_seeds_never_meet_a_users_seed():
    seeds = [
        draws.derived_seed(1, stream, i)
        for stream in (Stream.EPISODE, Stream.TRAINING, Stream.VALIDATION)
        for i in range(200)
    ]
    assert len(set(seeds)) == len(seeds)
    assert min(seeds) >= 2**31


@pytest.mark.parametrize("moved_m", [0, 1, 10, 50])
def test_shadowing_keeps_unit_variance_and_decorrelates_with_distance(moved_m):
    links = np.arange(40_000)
    first = next_shadows(np.zeros(len(links)), np.zeros(len(links)), 1, links)
    second = next_shadows(first, np.full(len(links), np.exp(-moved_m / 10)), 2, links)
    assert [first.std(), second.std()] == pytest.approx([1, 1], abs=0.015)
    assert np.corrcoef(first, second)[0, 1] == pytest.approx(np.exp(-moved_m / 10), abs=0.015)
