"""The resources that sensing leaves, on small hand-worked cases."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import plain
from v2x_nodes.radio.access.sidelink.candidates import quietest, survivors


def left(excess, unheard=(), width=1, share=0.2, stride=1):
    """`excess` is each resource's RSRP over its threshold, by slot and sub-channel."""
    is_unheard = np.isin(np.arange(len(excess)), unheard)
    found = survivors(np.array(excess, np.float32), is_unheard, width, stride, share)
    return {tuple(place) for place in np.argwhere(found).tolist()}


def test_candidates_are_all_runs_of_adjacent_subchannels():
    assert left(np.zeros((2, 3)), width=2) == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_aligned_runs_begin_at_multiples_of_their_width_and_the_share_is_of_those_alone():
    excess = [[0, 0, 3, 3, 0], [9, 9, 9, 9, 0]]
    assert left(np.zeros((1, 5)), width=2, stride=2) == {(0, 0), (0, 2)}
    assert left(excess, width=2, stride=2) == {(0, 0)}
    assert left(excess, width=2, stride=2, share=0.5) == {(0, 0), (0, 2)}


def test_an_unheard_slot_goes_whole_unless_too_little_is_left():
    assert left(np.zeros((3, 2)), unheard=[0, 2]) == {(1, 0), (1, 1)}
    assert len(left(np.zeros((3, 2)), unheard=[0, 2], share=0.35)) == 6


def test_a_run_goes_if_any_part_is_reserved_over_the_threshold():
    assert left([[0, 0, 1.1], [0.9, 0, 0]], width=2) == {(0, 0), (1, 0), (1, 1)}


def test_the_threshold_rises_by_3_db_until_the_share_is_left():
    excess = [[1.9], [3.5], [3.9], [4.1], [50]]
    assert left(excess, share=0.2) == {(0, 0)}
    assert left(excess, share=0.35) == {(0, 0), (1, 0), (2, 0)}


@given(st.integers(0, 2**31), st.integers(1, 3), st.sampled_from([0.2, 0.35, 0.5]))
def test_the_exclusion_equals_its_plain_twin(seed, width, share):
    rng = np.random.default_rng(seed)
    excess = 10 ** rng.uniform(-1, 5, (12, 4)) * (rng.random((12, 4)) < rng.random() + 0.3)
    unheard = rng.random(12) < rng.random()
    expected = plain.candidates(unheard, excess, width, 1, share)
    assert left(excess, np.flatnonzero(unheard), width, share) == expected


def test_lte_keeps_the_fifth_with_the_least_mean_rssi():
    rssi_mw = np.array([[4], [1.5], [2], [9], [1]], np.float32)
    not_excluded = np.array([[True], [True], [True], [True], [False]])
    kept = quietest(not_excluded, rssi_mw, 1, 0.2, 1)
    assert kept.ravel().tolist() == [False, True, False, False, False]
