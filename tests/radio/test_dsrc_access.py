"""802.11p's channel access and reception, on cases worked by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from frame_bench import Frame, FrameBench
from v2x_nodes.core.draws import Stream, key_of, uniform
from v2x_nodes.radio.access.dsrc.edca import airtime_us

NEAR, FAR = -60, -120  # dBm
HIDDEN = [[0, NEAR, FAR], [NEAR, 0, NEAR], [FAR, NEAR, 0]]  # 0 and 2 hear only 1.


def backoff(station, idle_us, category=2, slots=16, seed=1):
    key = key_of(seed, Stream.BACKOFF, idle_us, station)
    return int(uniform(key, category) * slots)


@pytest.mark.parametrize(
    ("size", "rate_mbps", "expected_us"),
    [(300, 6, 448), (300, 3, 848), (300, 4.5, 584), (300, 27, 136), (3, 6, 48), (4, 6, 56)],
)
def test_airtime(size, rate_mbps, expected_us):
    assert airtime_us(np.array([8 * size]), rate_mbps) == [expected_us]


def test_a_frame_goes_at_once_on_a_channel_that_has_been_idle_and_else_after_the_aifs():
    bench = FrameBench(3, NEAR, [Frame(0, 1000), Frame(1, 1460), Frame(2, 5000)])
    assert bench.starts == {0: 1000, 1: 1448 + 110, 2: 5000}
    assert {fate for one in bench.fates.values() for fate in one.values()} == {"decoded"}
    assert bench.cbrs[0] == pytest.approx([3 * 448 / 100_000] * 3)


@pytest.mark.parametrize(
    ("priority", "aifs_us", "slots"), [("alert", 58, 4), (3, 71, 8), (5, 110, 16), (8, 149, 16)]
)
def test_a_frame_that_meets_a_busy_channel_draws_each_slot_of_its_window(priority, aifs_us, slots):
    starts_us = range(0, 99_000, 1100)
    kind = {"is_alert": True} if priority == "alert" else {"priority": priority}
    frames = [
        Frame(n, time_us + 100 * n, bytes=100, **kind) for time_us in starts_us for n in (0, 1)
    ]
    bench = FrameBench(2, NEAR, frames)
    waits_us = {bench.starts[i + 1] - bench.starts[i] - 184 for i in range(0, len(frames), 2)}
    assert waits_us == {aifs_us + 13 * slot for slot in range(slots)}


def test_a_backoff_stops_while_the_channel_is_busy_and_goes_on_after_another_aifs():
    first, second = sorted(backoff(station, 448) for station in (1, 2))
    assert first < second
    bench = FrameBench(3, NEAR, [Frame(0, 0), Frame(1, 100), Frame(2, 200)])
    early_us = 448 + 110 + 13 * first
    late_us = early_us + 448 + 110 + 13 * (second - first)
    assert sorted(bench.starts.values()) == [0, early_us, late_us]


@pytest.mark.parametrize(("later_us", "fate"), [(7, "interference"), (8, "decoded")])
def test_a_frame_is_sensed_8_us_after_its_start(later_us, fate):
    bench = FrameBench(3, NEAR, [Frame(0, 0), Frame(1, later_us)])
    assert bench.fates[0] == {1: "half_duplex" if later_us < 8 else "decoded", 2: fate}


@pytest.mark.parametrize("first_us", [1000, 99_800], ids=["within a step", "across two"])
@pytest.mark.parametrize(("later_us", "fate"), [(447, "interference"), (448, "decoded")])
def test_a_hidden_sender_does_not_defer_and_any_overlap_loses_both(first_us, later_us, fate):
    bench = FrameBench(3, HIDDEN, [Frame(0, first_us), Frame(2, first_us + later_us)], steps=2)
    assert bench.starts == {0: first_us, 1: first_us + later_us}
    assert bench.fates[0][1] == bench.fates[1][1] == fate
    assert sum(bench.cbrs)[1] == pytest.approx((448 + later_us) / 100_000)


@pytest.mark.parametrize(
    ("second_dbm", "capture_db", "decoded"),
    [(-71, 6, {0}), (-69, 6, set()), (-49, 6, {1}), (-49, 12, set()), (-20, "null", set())],
)
def test_a_receiver_keeps_its_frame_unless_another_captures_it(second_dbm, capture_db, decoded):
    power_dbm = np.array(HIDDEN)
    power_dbm[2, 1] = second_dbm
    bench = FrameBench(3, power_dbm, [Frame(0, 0), Frame(2, 100)], f"dsrc.capture_db={capture_db}")
    assert {frame for frame in (0, 1) if bench.fates[frame][1] == "decoded"} == decoded


@pytest.mark.parametrize(
    ("power_dbm", "overrides", "defers"),
    [
        (-84, [], True),
        (-86, [], False),
        (-66, ["dsrc.preamble_sinr_db=50"], False),  # With no preamble detected
        (-64, ["dsrc.preamble_sinr_db=50"], True),
        (-60, ["dsrc.sensitivity_dbm=-59"], False),
    ],
)
def test_carrier_sense_by_preamble_and_by_energy(power_dbm, overrides, defers):
    bench = FrameBench(2, power_dbm, [Frame(0, 0), Frame(1, 100)], *overrides)
    assert (bench.starts[1] > 448) == defers


def test_a_stations_urgent_frame_goes_first_and_one_that_cannot_end_in_time_is_dropped():
    bench = FrameBench(
        2, NEAR, [Frame(0, 0), Frame(1, 10, life_ms=1), Frame(1, 20), Frame(1, 30, is_alert=True)]
    )
    assert sorted(bench.starts, key=bench.starts.get) == [0, 3, 2]
    assert bench.endings[1] == "deadline"


def starts_by_the_microsecond(hears, frames):
    """Each station has one frame of best effort, which takes 112 µs."""
    count, starts = len(frames), {}
    idle_us, busy_us, left = [-1000] * count, [None] * count, [None] * count
    for now_us in range(3000):
        if len(starts) == count:
            break
        for row, frame in enumerate(frames):
            heard = [s for o, s in starts.items() if hears[o][row] and s <= now_us < s + 112]
            if row in starts:
                continue
            if heard and busy_us[row] is None:
                busy_us[row] = min(heard)
            if not heard and busy_us[row] is not None:
                idle_us[row], busy_us[row] = now_us, None
                if frame.release_us < now_us and left[row] is None:
                    left[row] = backoff(row, now_us)
            if busy_us[row] is not None and now_us >= busy_us[row] + 8:
                continue
            beyond_us = now_us - idle_us[row] - 110
            if left[row] and beyond_us > 0 and beyond_us % 13 == 0:
                left[row] -= 1
            if frame.release_us <= now_us and beyond_us >= 0 and not left[row]:
                starts[row] = now_us
    return starts


@given(st.integers(0, 2**32))
def test_the_events_give_what_a_clock_of_microseconds_does(seed):
    rng = np.random.default_rng(seed)
    hears = rng.random((6, 6)) < 0.7
    frames = [Frame(row, int(rng.integers(400)), bytes=50) for row in range(6)]
    bench = FrameBench(6, np.where(hears, NEAR, FAR), frames)
    assert bench.starts == starts_by_the_microsecond(hears, frames)
