import math

import numpy as np
import pytest

from v2x_nodes.radio.bler import bler_at, finite_blocklength_bler, finite_blocklength_curves


def test_half_of_the_blocks_are_lost_where_the_rate_meets_capacity():
    sinr = 2 ** ((1056 - math.log2(648) / 2) / 648) - 1
    assert finite_blocklength_bler(np.array([sinr]), 1056, 648) == pytest.approx(0.5)


def test_a_hand_worked_point():
    # At 0 dB, C = 1 and V = 0.75 × 1.4427².
    # (256 − 240 + 4) / √(256 V) = 1.0005, and Q of that is 0.1585.
    assert finite_blocklength_bler(np.array([1.0]), 240, 256) == pytest.approx(0.1585, abs=1e-4)


@pytest.mark.parametrize("sinr_db", [-60, -7.03, -3.11, 0.77, 3.21, 90])
def test_the_sampled_curves_follow_the_formula(sinr_db):
    sizes, sinr = [152, 328, 712, 1032], 10 ** (sinr_db / 10)
    curves = finite_blocklength_curves(sizes, prbs=6)
    exact = [finite_blocklength_bler(np.array(sinr), bits + 24, 648) for bits in sizes]
    assert [bler_at(curves, i, sinr) for i in range(4)] == pytest.approx(exact, abs=0.003)
    assert exact == sorted(exact)
