"""ETSI's reactive and adaptive congestion control."""

import numpy as np
import pytest

from frame_bench import Frame, FrameBench
from v2x_nodes.radio.access.dsrc.congestion import ADAPTIVE, REACTIVE, gap_us, update
from v2x_nodes.radio.access.dsrc.state import new_station


def gaps_ms(control, cbrs, airtime_us=448, duty_cycle=0.01):
    station, gaps = new_station(duty_cycle), []
    station["end_us"] = station["start_us"] + airtime_us
    for step, cbr in enumerate(cbrs):
        update(control, station, np.array([cbr]), step)
        gaps.append(gap_us.py_func(control, station[0], airtime_us) / 1000)
    return gaps


@pytest.mark.parametrize(
    ("airtime_us", "cbrs", "expected_ms"),
    [
        (504, [0.29, 0.3, 0.39, 0.4, 0.5, 0.59, 0.6], [100, 200, 200, 400, 500, 500, 1000]),
        (496, [0.29, 0.3, 0.4, 0.5, 0.64, 0.65], [50, 100, 200, 250, 250, 1000]),
        (504, [0.9] * 5 + [0] * 5, [200, 400, 500, 1000, 1000, 500, 400, 200, 100, 100]),
    ],
)
def test_the_reactive_gap_follows_its_table_one_state_at_a_time(airtime_us, cbrs, expected_ms):
    assert gaps_ms(REACTIVE, cbrs, airtime_us) == expected_ms


@pytest.mark.parametrize(
    ("cbrs", "duty_cycle"),
    [
        ([0.4], 0.01),  # It acts every 200 ms.
        ([0.4, 0.6], 0.00984 + 0.0012 * 0.18),
        ([0.4, 0.6, 0.7, 0.7], 0.984 * (0.00984 + 0.0012 * 0.18) + 0.0012 * 0.08),
        ([0, 0], 0.00984 + 0.0005),
        ([1, 1], 0.00984 - 0.00025),
        ([1] * 400, 0.0006),
    ],
)
def test_the_adaptive_gap_is_the_airtime_over_the_duty_cycle(cbrs, duty_cycle):
    assert gaps_ms(ADAPTIVE, cbrs)[-1] == pytest.approx(0.448 / duty_cycle, abs=0.001)


def test_the_adaptive_gap_lies_between_25_ms_and_1_s():
    assert gaps_ms(ADAPTIVE, [0], duty_cycle=0.03) == [25]
    assert gaps_ms(ADAPTIVE, [1], airtime_us=1000, duty_cycle=0.0006) == [1000]


def test_the_gate_holds_a_frame_back_and_drops_one_that_would_be_late():
    frames = [Frame(0, 1000), Frame(0, 2000, life_ms=40), Frame(0, 3000)]
    bench = FrameBench(2, -60, frames, "dsrc.congestion_control=reactive")
    assert bench.starts == {0: 1000, 2: 51_000}
    assert bench.endings[1] == "congestion"


def test_an_alert_passes_the_gate_and_a_frame_that_waits_there():
    frames = [Frame(0, 1000, 1), Frame(0, 2000, 1), Frame(0, 3000, 1, is_alert=True)]
    bench = FrameBench(2, -60, frames, "dsrc.congestion_control=reactive")
    assert bench.starts == {0: 1000, 2: 3000, 1: 53_000}


def test_100_saturated_stations_settle_at_a_load_of_0_6():
    """That is 0.68 × 0.0012 K / (0.016 + 0.0012 K)."""
    stations = np.repeat(new_station(0.0153), 100)
    for step in range(400):
        cbr = min(stations["duty_cycle"].sum(), 1)
        update(ADAPTIVE, stations, np.full(100, cbr), step)
    assert cbr == pytest.approx(0.6, abs=0.001)
