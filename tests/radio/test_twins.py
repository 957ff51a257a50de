"""The compiled kernels against their plain twins, on drawn worlds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import plain
from bench import Bench, gain_matrix, stations_of
from support import parked
from v2x_nodes.agents.dqn.features import encode, scales_of
from v2x_nodes.core.neighbours import ENDLESS_M, Wrap, neighbours
from v2x_nodes.radio.contract import PAYLOAD
from v2x_nodes.radio.propagation.base_station import UplinkPropagation
from v2x_nodes.radio.propagation.fading import BASE_STATION
from v2x_nodes.radio.propagation.gains import Propagation
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.maps.sight import in_sight, walls_of
from v2x_nodes.traffic.maps.site import site_of

seeds = st.integers(0, 2**31 - 1)


def near_a_junction(rng, count, reach_m=200):
    along_m, lane_m = rng.uniform(-reach_m, reach_m, count), rng.uniform(-6, 6, count)
    swap = rng.random((count, 1)) < 0.5
    return np.where(swap, np.c_[along_m, lane_m], np.c_[lane_m, along_m]) + np.array([250, 433])


@given(seeds, st.integers(0, 40), st.floats(1, 500))
def test_neighbours(seed, count, range_m):
    x_m, y_m = np.random.default_rng(seed).uniform(-400, 400, (2, count))
    start, near = neighbours(x_m, y_m, range_m)
    for row in range(count):
        within = np.hypot(x_m - x_m[row], y_m - y_m[row]) <= range_m
        assert near[start[row] : start[row + 1]].tolist() == np.flatnonzero(within).tolist()


@given(seeds, st.integers(0, 40), st.floats(1, 500), st.sampled_from([300.0, ENDLESS_M]))
def test_neighbours_where_the_map_wraps_around(seed, count, range_m, north_m):
    x_m, y_m = np.random.default_rng(seed).uniform(-5, [[800], [300]], (2, count))
    start, near = neighbours(x_m, y_m, range_m, Wrap(800.0, north_m))
    for row in range(count):
        images = [(east, north) for east in (-800, 0, 800) for north in (-north_m, 0, north_m)]
        apart_m = [np.hypot(x_m + dx - x_m[row], y_m + dy - y_m[row]) for dx, dy in images]
        within = np.min(apart_m, axis=0) <= range_m
        assert near[start[row] : start[row + 1]].tolist() == np.flatnonzero(within).tolist()


@given(seeds, st.integers(0, 8))
def test_sight(seed, count):
    rng = np.random.default_rng(seed)
    buildings = list(rng.uniform(-200, 200, (count, 1, 2)) + rng.uniform(-50, 50, (count, 3, 2)))
    start, end = rng.uniform(-300, 300, (2, 30, 2))
    end[:5, 0], end[5:10, 1] = start[:5, 0], start[5:10, 1]  # Some run along the axes.
    expected = [plain.in_sight(buildings, *ends) for ends in zip(start, end, strict=True)]
    assert in_sight(walls_of(buildings), start, end).tolist() == expected


@given(seeds, st.sampled_from(["manhattan", "manhattan_nr"]))
def test_gains_as_vehicles_move_come_and_go(seed, name):
    rng, scenario = np.random.default_rng(seed), load_scenario(name, ["radio.range_m=500"])
    places_m, heights_m = near_a_junction(rng, 9, 400), rng.choice([1.6, 2.86, 3], 9)
    states, propagation = [], Propagation(scenario, seed)
    for step in range(3):
        places_m, here = places_m + rng.uniform(-1, 1, (9, 2)), np.flatnonzero(rng.random(9) < 0.8)
        states.append(parked(places_m[here], step, here))
        states[-1].height_m = heights_m[here]
        links = propagation.update(stations_of(states[-1]), step)
    found = {
        (here[a], here[b]): 10 * np.log10(gain)
        for (a, b), gain in np.ndenumerate(gain_matrix(links))
        if gain and a != b
    }
    expected = plain.gains_db(scenario, site_of(scenario.traffic), seed, states)
    assert found == pytest.approx(expected, abs=1e-3)


@given(seeds, st.sampled_from(["half", "full"]))
def test_a_slot_of_payloads_and_uplinks(seed, duplex):
    rng, count = np.random.default_rng(seed), 6
    overrides = (f"radio={{duplex: {duplex}, subchannels: 3}}", "v2i.uplinks=2")
    bench = Bench(near_a_junction(rng, count), *overrides, seed=seed)
    partners = (np.arange(count) + rng.integers(1, count, count)) % count
    bench.begin(payloads=[(row, partners[row], 10**9, 0) for row in range(count)])
    choices = {row: (rng.integers(3), rng.uniform(-10, 23)) for row in rng.choice(count, 4)}
    (seen, outcomes), (after, _) = bench.slot(choices), bench.slot({})

    links, sent = bench.channel.links, sent_by(choices, width=1)
    stations = stations_of(parked(bench.places))
    v2i_gain = UplinkPropagation(bench.scenario, seed).update(stations, links, 0)
    slot = plain.Slot(bench.scenario, seed, 0, gain_matrix(links), v2i_gain, list(sent.values()))
    rates = [slot.rate_mbps(sent[row], partners[row]) if row in sent else 0 for row in range(count)]
    assert outcomes["rate_mbps"] == pytest.approx(rates, rel=1e-4, abs=1e-6)
    assert after.v2i_signal_mw[:2] / after.v2i_interference_mw[:2] == pytest.approx(
        [slot.sinr(uplink, uplink.used[0], BASE_STATION) for uplink in slot.uplinks], rel=1e-4
    )
    for row, partner in enumerate(partners):
        probe = plain.Sent(row, range(1), 1)
        expected = [slot.signal(probe, used, partner) for used in range(3)]
        assert seen.gain[row] == pytest.approx(expected, rel=1e-4, abs=0)
        if partner not in slot.deaf:
            expected = [slot.interference(used, partner, sent.get(row)) for used in range(3)]
            assert after.interference_mw[row] == pytest.approx(expected, rel=1e-3, abs=0)
    assert (after.kind == PAYLOAD).all()
    expected = plain.features(after, bench.scenario)
    features = encode(after, scales_of(bench.scenario))
    assert features == pytest.approx(expected, abs=1e-4)


@given(seeds, st.integers(1, 3), st.integers(0, 3))
def test_blind_repeats_on_a_sidelink(seed, width, arm):
    rng, count = np.random.default_rng(seed), 6
    overrides = (
        "radio.subchannels=4",
        f"sidelink.width={width}",
        "messages.harq=blind",
        "tbs=fixed",
        "sps.congestion_control=false",
    )
    bench = Bench(near_a_junction(rng, count, 240), *overrides, seed=seed, base="manhattan_nr")
    bench.begin(beacons=range(count), bits=bench.scenario.pool.sizes_bits[arm])
    links, everyone = bench.channel.links, range(count)
    blocks = [
        plain.Block(bench.scenario, seed, row, arm, [other for other in everyone if other != row])
        for row in everyone
    ]
    bench.wait_for_pending()
    slots = {}
    for number in range(bench.seen.slot, bench.seen.slot + 3):
        choices = {
            row: (rng.integers(5 - width), rng.uniform(-10, 23)) for row in rng.choice(count, 3)
        }
        bench.slot(choices)
        sent = sent_by(choices, width)
        slots[number] = slot = plain.Slot(
            bench.scenario, seed, number, gain_matrix(links), None, list(sent.values())
        )
        for row in sent:
            blocks[row].send(slot, sent[row])

    for number, slot in slots.items():
        while bench.seen.sensed_slot < number:
            bench.slot({})
        after = bench.seen
        assert after.slot == number + 5  # After T_proc,0 and T_proc,1
        assert set(zip(after.decoded.reservation, after.decoded.listener_row, strict=True)) == {
            (entry, row)
            for entry, one in enumerate(slot.sidelinks)
            for row in everyone
            if slot.decodes_control(one, row)
        }
        for row in set(everyone) - slot.deaf:
            expected = [slot.interference(used, row) for used in range(4)]
            assert after.sensed_mw[row] == pytest.approx(expected, rel=1e-4, abs=0)

    results = bench.finish()
    got, fates = results.receptions, results.tally[0]["band_fates"]
    found = zip(got.beacons.sender[got.beacon], got.receiver, got.slot, strict=True)
    expected = {(block.sender, *heard) for block in blocks for heard in block.decoded.items()}
    assert set(found) == expected
    assert (fates[:, 0].sum(), fates.sum()) == (len(expected), count * (count - 1))


def sent_by(choices, width):
    return {
        row: plain.Sent(row, range(first, first + width), plain.linear(power_dbm))
        for row, (first, power_dbm) in sorted(choices.items())
    }
