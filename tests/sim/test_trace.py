"""The trace against the KPIs, and its columns against hand-worked values."""

import functools

import numpy as np
import pandas as pd
import pytest

import v2x_nodes as v2x

CASES = {
    "shared pool": ("manhattan", {"traffic.vehicles": 60, "warm_up_s": 0.3}),
    "sps": ("highway_nr", {"traffic.vehicles": 100, "radio.subchannels": 2, "messages.bytes": 190}),
    "random": ("manhattan_nr", {"allocator": "random", "messages.harq": "blind", "tbs": "fixed"}),
    "lte": ("mode4_highway", {"traffic.vehicles": 100}),
    "etsi": ("manhattan_nr", {"messages.etsi": True, "traffic.vehicles": 40}),
    "dsrc": ("manhattan_dsrc", {"traffic.vehicles": 60, "messages.pattern": "aperiodic_1"}),
    "perfect": ("highway_nr", {"traffic.vehicles": 20, "radio.delivery": "all"}),
}


def scenario_of(case):
    name, settings = CASES[case]
    return v2x.load(name, {"duration_s": 1, "warm_up_s": 0, "episodes": 2, **settings})


@functools.cache
def traced(case):
    return v2x.run(scenario_of(case), trace=True)


@pytest.mark.parametrize("case", CASES)
def test_its_sums_equal_the_kpis_which_it_does_not_change(case):
    result = traced(case)
    assert result.kpis == v2x.run(scenario_of(case)).kpis
    rows = result.tables["packets"]
    assert (rows.groupby(["episode", "packet", "receiver"]).final.sum() == 1).all()
    final = rows[rows.final & (rows.service != "payload")]
    shares = final.cause.value_counts(normalize=True)
    assert shares["decoded"] == pytest.approx(result.kpis["prr"], abs=1e-12)
    for cause in ("unsent", "half_duplex", "weak_signal", "interference"):
        assert shares[cause] == pytest.approx(result.kpis[f"loss_{cause}"], abs=1e-12)


def test_its_payloads_give_the_outage_and_the_energy():
    result = traced("shared pool")
    payloads = result.tables["packets"].query("service == 'payload'")
    delivered = (payloads.cause == "decoded").sum()
    assert 1 - delivered / payloads.final.sum() == pytest.approx(result.kpis["outage"])
    energy_mj = (10 ** (payloads.power_dbm / 10)).sum() * 0.002
    assert energy_mj / delivered == pytest.approx(result.kpis["energy_mj_per_payload"])


def test_its_times_give_the_latencies():
    result = traced("sps")
    decoded = result.tables["packets"].query("cause == 'decoded'")
    latency_ms = (1000 * (decoded.time_s - decoded.release_s)).round() + 1
    expected = result.tables["latency"].set_index("latency_ms")["count"]
    assert latency_ms.value_counts().to_dict() == expected.to_dict()


def test_the_interferer_was_on_the_air_and_explains_the_sinr():
    rows = traced("lte").tables["packets"].dropna(subset="sinr_db")
    sent = rows[["episode", "slot", "sender"]].drop_duplicates()
    hit = rows.dropna(subset="interferer")
    found = hit.merge(
        sent, left_on=["episode", "slot", "interferer"], right_on=["episode", "slot", "sender"]
    )
    assert len(found) > 0.9 * len(hit) > 1000  # A packet that ends after the run has no rows.
    alone = rows[rows.interferer.isna()]
    assert alone.sinr_db.to_numpy() == pytest.approx(alone.snr_db, abs=0.02)
    noise_dbm = scenario_of("lte").pool.noise_dbm
    by_strongest_db = hit.snr_db - 10 * np.log10(1 + 10 ** ((hit.interferer_dbm - noise_dbm) / 10))
    assert (hit.sinr_db < by_strongest_db + 0.02).all()
    assert (hit.sinr_db - by_strongest_db).median() == pytest.approx(0, abs=0.02)
    assert rows.snr_db.corr(np.log(rows.distance_m)) < -0.8


def test_a_narrowed_trace_has_just_those_rows_of_the_whole():
    whole = traced("sps").tables["packets"]
    trace = v2x.Trace(["veh3", "veh8"], from_s=0.25, to_s=0.6)
    is_theirs = whole.sender.isin(trace.vehicles) | whole.receiver.isin(trace.vehicles)
    expected = whole[is_theirs & whole.release_s.between(0.25, 0.6, "left")]
    found = v2x.run(scenario_of("sps"), trace=trace).tables["packets"]
    assert len(found) > 100
    pd.testing.assert_frame_equal(found, expected.reset_index(drop=True))


def test_the_file_holds_what_the_table_does(tmp_path):
    stored = v2x.run(scenario_of("shared pool"), trace=True, out=tmp_path).tables["packets"]
    kept = traced("shared pool").tables["packets"]
    assert stored.to_csv() == kept.to_csv()
    assert stored.cause.dtype == kept.cause.dtype


def test_a_vehicle_that_never_appears_gets_a_note():
    [note] = v2x.run(scenario_of("perfect"), trace=v2x.Trace(["veh1", "veh999"])).notes
    assert "no rows of 'veh999'" in note


def test_an_untraced_run_says_how_to_get_the_table():
    with pytest.raises(KeyError, match="trace=True"):
        v2x.run(scenario_of("perfect")).tables["packets"]
