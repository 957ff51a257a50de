"""Each traffic pattern, and the grants that it takes on a sidelink."""

from collections import Counter

import numpy as np
import pytest

import v2x_nodes as v2x
from v2x_nodes.agents.sps import Sps
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.messages import MessageSettings
from v2x_nodes.scenario.radio import RadioSettings
from v2x_nodes.vehicles.services.releases import Releases, ReleaseTimer


def messages_of(stations=300, steps=40, **settings):
    """Return the messages by station and time, and each one's interval. A first has none."""
    timer = ReleaseTimer(MessageSettings(**settings).traffic_pattern, RadioSettings(slot_ms=1), 1)
    made = Releases.joined([timer.releases(np.arange(stations), step) for step in range(steps)])
    made = made.take(made.row.argsort(kind="stable"))
    is_first = np.diff(made.row, prepend=-1) > 0
    return made, np.where(is_first, np.nan, np.diff(made.slot, prepend=0))


def shares_of(values):
    return {int(value): count / len(values) for value, count in Counter(values).items()}


@pytest.mark.parametrize(
    ("settings", "period_ms", "cycle"),
    [
        ({"pattern": "periodic_1"}, 100, [300, 190, 190, 190, 190]),
        ({"pattern": [100, 200, 700], "rate_hz": 25}, 40, [100, 200, 700]),
        ({"bytes": 250, "rate_hz": 5}, 200, [250]),
    ],
)
def test_sizes_come_in_turn_from_a_random_start(settings, period_ms, cycle):
    made, interval_ms = messages_of(steps=20, **settings)
    assert set(interval_ms[~np.isnan(interval_ms)]) == {period_ms}
    turns = {tuple(made.bytes[made.row == row][:10]) for row in range(300)}
    assert turns == {tuple((cycle * 12)[first : first + 10]) for first in range(len(cycle))}
    assert np.histogram(made.slot[np.isnan(interval_ms)], 4, (0, period_ms))[0].min() > 50


def evenly(sizes):
    return dict.fromkeys(sizes, 1 / len(sizes))


@pytest.mark.parametrize(
    ("name", "least_ms", "exponential_ms", "shares"),
    [
        ("periodic_2", 10, 0, {800: 0.8, 1200: 0.2}),
        ("periodic_3", 30, 0, evenly([30_000, 40_000, 50_000, 60_000])),
        ("aperiodic_1", 50, 50, evenly(range(200, 2001, 200))),
        ("aperiodic_2", 10, 10, evenly([10_000, 14_000, 18_000, 22_000, 26_000, 30_000])),
    ],
)
def test_the_models_of_tr37885(name, least_ms, exponential_ms, shares):
    made, interval_ms = messages_of(pattern=name, steps=100, stations=100)
    assert shares_of(made.bytes) == pytest.approx(shares, abs=0.015)
    assert np.nanmin(interval_ms) == least_ms == MessageSettings(pattern=name).life_ms
    assert np.nanmean(interval_ms) - least_ms == pytest.approx(exponential_ms, rel=0.04)
    assert np.nanstd(interval_ms) == pytest.approx(exponential_ms, rel=0.04)


@pytest.mark.parametrize(
    ("name", "mean_ms", "shares"),
    [
        ("cam_volkswagen", 387, {200: 0.33, 300: 0.29, 360: 0.14, 455: 0.24}),
        ("cam_renault", 426, {200: 0.25, 330: 0.16, 480: 0.31, 600: 0.26, 800: 0.01}),
    ],
)
def test_measured_cams_have_the_published_sizes_and_intervals(name, mean_ms, shares):
    made, interval_ms = messages_of(pattern=name, steps=400)
    assert shares_of(made.bytes) == pytest.approx(shares, abs=0.015)
    assert np.nanmean(interval_ms) == pytest.approx(mean_ms, rel=0.015)
    assert np.nanstd(interval_ms - np.round(interval_ms, -2)) == pytest.approx(3, abs=0.2)


def test_a_measured_size_depends_on_the_interval_before_it():
    """A Volkswagen on a highway sends no CAM of 200 bytes after 500 ms or more."""
    made, interval_ms = messages_of(pattern="cam_volkswagen_highway")
    assert set(made.bytes[interval_ms > 450]) == {300, 360, 455}


def test_a_stations_messages_do_not_depend_on_the_others():
    few, _ = messages_of(stations=2, pattern="aperiodic_1")
    many, _ = messages_of(stations=50, pattern="aperiodic_1")
    assert few.slot.tolist() == many.slot[many.row < 2].tolist()


def road(**settings):
    small = {"duration_s": 3, "warm_up_s": 0, "traffic.length_m": 200}
    return v2x.load("tr37885_highway", small | settings)


@pytest.mark.parametrize(
    ("pattern", "reservation", "periods_ms", "asks_for_each"),
    [
        ("aperiodic_1", "auto", {0}, True),
        ("aperiodic_1", "shortest", {50}, False),
        ("periodic_1", "auto", {100}, False),
        ("periodic_1", "none", {0}, True),
        ("periodic_2", "auto", {10}, False),
        ("cam_volkswagen_highway", "auto", {100}, False),
        ("cam_volkswagen_highway", "last", set(range(100, 1001, 100)), False),
    ],
)
def test_the_grants_that_a_pattern_asks_for(pattern, reservation, periods_ms, asks_for_each):
    asked = []

    class Noting(Sps):
        def select(self, requests):
            asked.extend(requests.period_slots[~requests.is_replacement])
            return super().select(requests)

    scenario = road(messages={"pattern": pattern, "reservation": reservation})
    result = v2x.run(scenario, allocator=Noting)
    assert set(asked) <= periods_ms
    assert len(set(asked)) >= min(len(periods_ms), 4)
    assert (len(asked) >= result.tables["services"].packets[0]) == asks_for_each
    assert result.kpis["loss_unsent"] < 0.01


@pytest.mark.parametrize(
    ("settings", "widths"),
    [
        (
            {"radio": {"pool": "lte", "subchannels": 5}, "sidelink.bandwidth_mhz": 10},
            {190: 2, 300: 3},
        ),
        ({"radio.pool": "shared", "allocator": "greedy"}, {190: 2, 300: 3}),
        ({"sidelink.mcs": [13]}, {190: 1, 300: 2}),
    ],
)
def test_a_message_takes_the_sub_channels_that_its_size_needs(settings, widths):
    rows = v2x.run(road(duration_s=0.6, **settings), trace=True).tables["packets"]
    assert set(zip(rows.bits // 8, rows.width, strict=True)) == set(widths.items())
    assert (rows.cause == "decoded").mean() > 0.8


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"messages.pattern": "periodic_3"}, "60000 bytes fit no block.*never split"),
        ({"messages.pattern": "periodic1"}, "the nearest valid one is 'periodic_1'"),
        ({"messages.pattern": []}, "messages.pattern: .*at least 1"),
        ({"messages.pattern": [300, 5]}, r"messages.pattern.1: 5 is out of range"),
        ({"messages.etsi": True}, "the standard sets the rate and the sizes"),
        ({"messages.pattern": "periodic_2", "radio.pool": "lte"}, "LTE has no period of 10 ms"),
        ({"sidelink.mcs": [17], "radio.pool": "lte"}, "LTE has no 64QAM"),
    ],
)
def test_a_pattern_that_cannot_be_sent_is_refused(settings, cause):
    with pytest.raises(BadInput, match=cause):
        road(**settings)
