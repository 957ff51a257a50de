"""Small hand-made cases of the sidelink's rules."""

import numpy as np
import pytest

from bench import Bench
from support import manhattan_nr, run_kpis
from v2x_nodes.core import threads
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.radio.contract import Allocations
from v2x_nodes.radio.phy.emissions import Relief, leakage
from v2x_nodes.sim.kpis import kpis_of
from v2x_nodes.sim.tally import total

CLOSE = [(0, 20), (0, 40), (0, 60)]


def bench_of(*overrides, places=CLOSE):
    return Bench(places, "tbs=fixed", *overrides, base="manhattan_nr")


@pytest.fixture
def hopeless(tmp_path):
    """A table by which no block is ever decoded, though its SCI is."""
    rows = [f"{mcs},{sinr_db},1" for mcs in range(29) for sinr_db in (0, 1)]
    (path := tmp_path / "table.csv").write_text("\n".join(["mcs,mean_snr_db,bler", *rows]))
    return f"radio.bler_table={path}"


def slots_sent(bench, power_dbm):
    bench.begin(beacons=[0], bits=bench.scenario.pool.sizes_bits[0])
    return [slot for slot in range(100) if len(bench.slot({0: (0, power_dbm)})[0])]


@pytest.mark.parametrize(
    ("harq", "power_dbm", "slots", "acks_and_nacks"),
    [
        # An attempt takes 3 slots to prepare. Feedback comes in the first even slot 2 on.
        ("blind", 23, [3, 4, 5], []),
        ("ack_nack", 23, [3, 10, 16], [(0, 2)]),
        ("nack_only", 23, [3, 10, 16], [(0, 1)]),
        ("ack_nack", -90, [3, 10, 16], [(0, 0)]),
        ("nack_only", -90, [3], [(1, 0)]),  # Those who miss the SCI stay silent.
    ],
)
def test_harq_when_nobody_decodes(hopeless, harq, power_dbm, slots, acks_and_nacks):
    bench = bench_of(f"messages.harq={harq}", hopeless)
    assert slots_sent(bench, power_dbm) == slots
    feedback = bench.finish().feedback
    assert list(zip(feedback.acks, feedback.nacks, strict=True)) == acks_and_nacks


@pytest.mark.parametrize(("harq", "count"), [("blind", 3), ("ack_nack", 1), ("nack_only", 1)])
def test_only_blind_repeats_go_on_after_success(harq, count):
    assert len(slots_sent(bench_of(f"messages.harq={harq}"), 23)) == count


@pytest.mark.parametrize(
    ("cause", "choices"),
    [
        ("unsent", {}),
        ("half_duplex", {0: (0, 23), 1: (5, 23), 2: (9, 23)}),
        ("weak_signal", {0: (0, -90)}),
        ("interference", {0: (0, -5), 2: (0, 23)}),
    ],
)
def test_each_loss_has_its_cause(cause, choices):
    places = [(0, 20), (0, 40.5), (0, 43)]
    bench = bench_of("messages={addressee_range_m: 21, harq: blind}", places=places)
    bench.begin(beacons=[0, 1, 2], bits=bench.scenario.pool.sizes_bits[-1])
    bench.wait_for_pending()
    for _ in range(3):
        bench.slot(choices)
    band = bench.finish().tally[0]["band_fates"][2]  # 0 to 1, 1 to 0, 0 to 2 and 2 to 0
    assert band[1 + ["unsent", "half_duplex", "weak_signal", "interference"].index(cause)] >= 1
    assert (band[0], band.sum()) == (0, 4)


@pytest.mark.parametrize(
    ("mcs", "into", "source", "share_db"),
    [
        (4, 0, 0, 0),
        (4, 1, 0, -20.16),  # The mean of −18.14 dB − 0.5 dB per PRB
        (4, 2, 0, -25.16),
        (4, 8, 0, -35.25),  # −25 − 10 log(106 / 10)
        (4, 9, 0, -28.06),  # That, and the image of PRBs 6 to 9 at −25 dB
        (4, 5, 0, -30.31),  # That, and the carrier in two PRBs at −25 dB
        (21, 1, 0, -26.96),  # With an EVM of 8% for 17.5%
    ],
)
def test_the_emission_mask(mcs, into, source, share_db):
    shares = leakage(manhattan_nr(f"sidelink.mcs=[{mcs}]").pool, 10, Relief())
    assert 10 * np.log10(shares[into, source]) == pytest.approx(share_db, abs=0.01)


def test_a_message_of_a_set_size_takes_the_narrowest_block_that_holds_it():
    widths = []
    for bits in (256, 1288):
        bench = bench_of("messages.bytes=190")
        bench.begin(beacons=[0], bits=bits)
        bench.wait_for_pending()
        widths += bench.seen.width.tolist()
    assert widths == [4, 2]


def test_gaps_ages_and_occupancy_when_every_other_message_is_sent():
    bench, tallies = bench_of(places=CLOSE[:2]), []
    for step in range(21):
        bench.begin(beacons=[0, 1], bits=256, step=step)
        bench.wait_for_pending()
        for sender in (0, 1):
            bench.slot({} if step % 2 else {sender: (0, 23)})
        tallies.append(bench.finish().tally)
    kpis = kpis_of(total(tallies[1:]))
    names = ("prr", "pir_ms_mean", "pir_ms_p95", "aoi_ms_mean", "cr")
    assert [kpis[name] for name in names] == [0.5, 200, 200, 150, 1 / 2000]


@pytest.mark.parametrize("reserved", [(50, 0, 0), (100, 32, 0), (100, 5, 10), (100, -1, 0)])
def test_a_reservation_that_no_sci_can_carry_stops_the_run(reserved):
    bench = bench_of()
    bench.begin(beacons=[0], bits=256)
    bench.wait_for_pending()
    with pytest.raises(RunFailed, match="allocator 'sps' in slot 3"):
        bench.answer(Allocations(3, np.array([0]), np.ones(1), *np.reshape(reserved, (3, 1))))


def test_the_second_core_changes_no_result(monkeypatch):
    scenario = manhattan_nr("duration_s=3", "traffic.vehicles=80")
    alone = run_kpis(scenario, 5)
    monkeypatch.setattr(threads, "WORTH_STATIONS", 0)
    assert run_kpis(scenario, 5) == alone
