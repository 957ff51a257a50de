"""Small hand-made cases of the engine's rules."""

import numpy as np
import pytest
from scipy.stats import gamma

from bench import Bench
from support import parked
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.radio.contract import PAYLOAD, SAFETY, Allocations
from v2x_nodes.sim.kpis import kpis_of
from v2x_nodes.sim.tables import prr_by_distance
from v2x_nodes.sim.tally import total

NOISE_MW = 10**-11.4
CLOSE = [(0, 20), (0, 40), (0, 60)]
OUT_OF_REACH = [(0, 200), (750, 1000)]
HUGE = 10**7


def test_a_lone_payload_gets_the_shannon_rate_of_the_gain_that_it_saw():
    bench = Bench(CLOSE)
    bench.begin(payloads=[(0, 1, HUGE, 0)])
    seen, outcomes = bench.slot({0: (4, 10)})
    rate_mbps = 1.5 * np.log2(1 + 10 * seen.gain[0, 4] / NOISE_MW)
    assert outcomes["rate_mbps"][0] == pytest.approx(rate_mbps, rel=1e-5)
    assert outcomes["energy_mj"][0] == pytest.approx(10 * 0.002)
    after, _ = bench.slot({})
    assert after.bits[0] == pytest.approx(HUGE - rate_mbps * 2000)
    assert after.interference_mw[0] == pytest.approx(
        NOISE_MW, rel=1e-4, abs=0
    )  # Its own signal is left out.


def test_only_the_same_subchannel_interferes():
    def rate(other_subchannel):
        bench = Bench(CLOSE)
        bench.begin(payloads=[(0, 1, HUGE, 0), (2, 1, HUGE, 0)])
        seen, outcomes = bench.slot({0: (4, 10), 2: (other_subchannel, 10)})
        return seen.gain[:, 4], outcomes["rate_mbps"][0]

    (mine, theirs), shared = rate(4)
    assert shared == pytest.approx(
        1.5 * np.log2(1 + 10 * mine / (10 * theirs + NOISE_MW)), rel=1e-5
    )
    assert rate(5)[1] == pytest.approx(1.5 * np.log2(1 + 10 * mine / NOISE_MW), rel=1e-5)


def test_a_sidelink_and_the_uplink_on_its_subchannel_harm_each_other():
    bench = Bench([(250, 600), (250, 620), (250, 640)], "v2i.uplinks=1")
    bench.begin(payloads=[(1, 2, HUGE, 0)])
    seen, outcomes = bench.slot({1: (0, 23)})
    after, _ = bench.slot({})
    at_station_mw, signal_mw = 10**2.3 * seen.v2i_gain[0, 0], after.v2i_signal_mw[0]
    harm = 1.5 * (
        np.log2(1 + signal_mw / NOISE_MW) - np.log2(1 + signal_mw / (NOISE_MW + at_station_mw))
    )
    assert outcomes["v2i_harm_mbps"][0] == pytest.approx(harm, rel=1e-4)
    assert after.interference_mw[0, 0] > 1000 * after.interference_mw[0, 1]
    assert after.heard.tolist() == [True, False, True]  # The uplink deafens nobody.


def test_two_vehicles_that_send_at_once_hear_nothing_of_each_other():
    bench = Bench(CLOSE[:2])
    bench.begin(payloads=[(0, 1, 30_000, 0), (1, 0, 30_000, 0)])
    kpis = kpis_of(bench.finish({0: (1, 23), 1: (2, 23)}).tally)
    assert (kpis["outage"], kpis["v2v_mbps"]) == (1, 0)


def test_safety_goes_first_and_a_vehicle_sends_one_thing_a_slot():
    bench = Bench(CLOSE)
    bench.begin(beacons=[0], payloads=[(0, 1, 30_000, 0)])
    assert bench.slot({0: (0, 23)})[0].kind.tolist() == [SAFETY]
    assert bench.slot({0: (0, 23)})[0].kind.tolist() == [PAYLOAD]


def test_harq_repeats_for_a_deaf_addressee_up_to_the_limit_of_the_class():
    for behaviours, attempts in [(0, 3), (1, 5)]:
        bench = Bench(CLOSE)
        traffic = parked(CLOSE, behaviours=[behaviours, 0, 0])
        bench.begin(beacons=[0], payloads=[(1, 2, HUGE, 0)], traffic=traffic)
        results = bench.finish({0: (0, 23), 1: (1, 23)})
        feedback, kpis = results.feedback, kpis_of(results.tally)
        assert (feedback.cost, feedback.acks, feedback.nacks) == (attempts, 1, 0)
        risk_class = 1 if behaviours else 5
        assert kpis["prr"] == 0.5
        assert kpis[f"safety_loss_class_{risk_class}"] == 0  # Half duplex apart
        assert kpis[f"safety_bits_class_{risk_class}"] == 76
        assert kpis["latency_ms_p95"] == 2


def test_decoding_matches_rayleigh_outage_and_chase_combining():
    """A block of 1032 bits needs 4.8 dB. The sum of k faded SINRs follows a gamma distribution."""
    for attempts in (1, 3):
        bench = Bench([(0, 0), (0, 140)], f"messages.attempts={[attempts] * 5}")
        tallies = []
        for step in range(500):
            bench.begin(beacons=[0], bits=1032, step=step)
            tallies.append(bench.finish({0: (0, -7)}).tally)
        mean_snr = 10**-0.7 * float(bench.channel.links.gain[1]) / NOISE_MW
        assert kpis_of(total(tallies))["prr"] == pytest.approx(
            gamma.sf(10**0.48 / mean_snr, attempts), abs=0.05
        )


def test_a_message_without_addressees_is_sent_once_and_others_may_decode_it():
    bench = Bench([(0, 0), (0, 170)])
    bench.begin(beacons=[0])
    results = bench.finish({0: (0, 23)})
    assert results.feedback.cost == 1
    assert results.receptions.receiver.tolist() == [1]
    assert kpis_of(results.tally)["prr"] is None
    assert prr_by_distance([results.tally]) == [[170, 1, 1, 0, 0, 0, 0, None, None]]


def test_a_message_that_is_never_sent_is_lost():
    bench = Bench(CLOSE)
    bench.begin(beacons=[0])
    results = bench.finish()
    assert kpis_of(results.tally)["safety_loss_class_5"] == 1
    assert (len(results.feedback.acks), len(results.receptions.receiver)) == (0, 0)


@pytest.mark.parametrize(("bits", "length_m", "behaviours"), [(152, np.nan, -1), (328, 5, 1)])
def test_a_receiver_learns_only_what_the_block_holds(bits, length_m, behaviours):
    bench = Bench(CLOSE)
    bench.begin(beacons=[1], bits=bits, traffic=parked(CLOSE, behaviours=[0, 1, 0]))
    got = bench.finish({1: (0, 23)}).receptions
    heard = got.beacons.take(got.beacon)
    assert (heard.sender.tolist(), heard.y_m[0], heard.risk_class[0]) == ([1, 1], 40, 1)
    np.testing.assert_equal((heard.length_m[0], heard.behaviours[0]), (length_m, behaviours))


def test_a_payload_lives_100_ms_across_steps_and_counts_at_its_deadline():
    bench = Bench(OUT_OF_REACH)
    bench.begin(payloads=[(0, 1, 30_000, 30)])
    first = bench.finish({0: (0, 10)}).tally
    bench.begin(step=1)
    second = bench.finish({0: (0, 10)}).tally
    assert kpis_of(first)["outage"] is None
    assert kpis_of(second)["outage"] == 1
    assert (first["transmissions"], second["transmissions"]) == (20, 30)
    assert second["payload_energy_mj"] == pytest.approx(50 * 10 * 0.002)


def test_a_payload_whose_partner_leaves_counts_nowhere():
    bench = Bench(OUT_OF_REACH)
    bench.begin(payloads=[(0, 1, 30_000, 30)])
    bench.finish({0: (0, 10)})
    bench.begin(traffic=parked(OUT_OF_REACH, step=1, numbers=[0, 2]))
    tally = bench.finish({0: (0, 10)}).tally
    assert (tally["payloads_due"], tally["transmissions"]) == (0, 0)


def test_the_busy_ratio_is_the_share_of_subchannels_in_use_nearby():
    bench = Bench([(0, 20), (0, 24)], "v2i.uplinks=2")
    bench.begin()
    assert bench.finish().measurements.cbr == pytest.approx([0.1, 0.1], abs=0.003)


@pytest.mark.parametrize(
    ("subchannel", "power_dbm"),
    [([20], [23]), ([-2], [23]), ([0], [24]), ([0], [np.nan]), ([0, 1], [5, 5]), ([], [])],
)
def test_an_illegal_allocation_stops_the_run_with_the_policy_and_the_slot(subchannel, power_dbm):
    bench = Bench(CLOSE, "allocator=greedy")
    bench.begin(beacons=[0])
    bench.slot({})
    with pytest.raises(RunFailed, match="allocator 'greedy' in slot 1"):
        bench.answer(Allocations(1, np.array(subchannel, np.int64), np.array(power_dbm, float)))
