"""802.11p in whole runs."""

import pytest

import v2x_nodes as v2x
from support import v2x_in_process
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.studies.dsrc import TOLERANCE, Row, comparison, settings_of
from v2x_nodes.studies.parallel import episode_tally
from v2x_nodes.training.parallel_env import V2xParallelEnv

REPORTS = {"tbs": "bandit", "dsrc.reports": True}


def test_it_gives_the_published_curve():
    row = Row(120, 10, 6, 23, 500)
    scenario = load_scenario("dsrc_highway", [*settings_of(row), "duration_s=2", "seed=9000"])
    assert comparison(row, [episode_tally(scenario, 0)]).furthest_outside()[0] <= TOLERANCE


def test_the_adaptive_control_brings_100_stations_in_mutual_range_to_a_cbr_of_0_6():
    settings = {
        "duration_s": 17,
        "warm_up_s": 15,
        "traffic": {"length_m": 100, "density_per_km": 1000},
        "messages": {"rate_hz": 25, "bytes": 600},
        "dsrc": {"congestion_control": "adaptive", "access_category": "auto"},
    }
    kpis = v2x.run(v2x.load("dsrc_highway", settings)).kpis
    assert kpis["cbr"] == pytest.approx(0.6, abs=0.02)
    assert kpis["loss_unsent"] > 0.5


@pytest.mark.parametrize("slot_ms", [0.5, 2])
def test_on_a_quiet_channel_the_latency_is_the_airtime_whatever_the_slot(slot_ms):
    road = {"length_m": 200, "density_per_km": 20}
    settings = {"duration_s": 1.5, "traffic": road, "radio.slot_ms": slot_ms}
    services = v2x.run(v2x.load("dsrc_highway", settings)).tables["services"]
    assert services.latency_ms_mean[0] == pytest.approx(0.04 + 8 * 220 / 6000, abs=0.02)


def test_a_note_names_the_service_that_congestion_control_starves():
    def notes(control):
        unit = {"position_m": [50, 0], "messages": "periodic", "rate_hz": 50}
        settings = {"duration_s": 1.5, "traffic.length_m": 200, "roadside_units": [unit]}
        scenario = v2x.load("dsrc_highway", settings | {"dsrc.congestion_control": control})
        return v2x.run(scenario).notes

    assert notes("none") == []
    [note] = notes("reactive")
    assert note.startswith("Of the roadside messages, 60% were never sent.")


def test_there_is_nothing_to_decide_or_to_train(tmp_path):
    with pytest.raises(BadInput, match="nothing to decide"):
        v2x.Simulation(v2x.load("dsrc_highway")).observe()
    with pytest.raises(BadInput, match="nothing to decide"):
        V2xParallelEnv("dsrc_highway")
    done = v2x_in_process("train", "dsrc_highway", "--out", tmp_path / "my.safetensors")
    assert done.returncode == 2
    assert "nothing to decide" in done.stderr


def test_warnings_over_it_prevent_the_crash_at_the_crossing():
    dsrc = {"radio": {"pool": "dsrc", "subchannels": 1}, "allocator": "edca", "tbs": "fixed"}
    crashes = [
        v2x.run(v2x.load("crossing", dsrc | {"traffic.vehicles": 4, **more})).kpis["collisions"]
        for more in ({"messages.etsi": True}, {"radio.delivery": "none"})
    ]
    assert crashes == [0, 1]


def test_a_report_tells_the_sender_what_each_neighbour_that_it_hears_had_decoded():
    parked = {"length_m": 900, "speed_kmh": 0, "speed_sd_kmh": 0, "wrap": False}
    settings = {"duration_s": 0.3, "traffic": parked, "messages.bytes": None}
    scenario = v2x.load("dsrc_highway", settings | REPORTS | {"radio.tx_power_dbm": 10})
    _, told, telling = v2x.Simulation(scenario)
    place_m, feedback = told.traffic.place_m, telling.feedback

    def decoded(record):
        got = record.receptions
        return set(zip(got.beacons.sender[got.beacon], got.receiver, strict=True))

    replies = [(b, a) for a, b in decoded(telling) if abs(place_m[a] - place_m[b]) <= 150]
    for vehicle, acks, nacks in zip(feedback.vehicle, feedback.acks, feedback.nacks, strict=True):
        fates = [pair in decoded(told) for pair in replies if pair[0] == vehicle]
        assert (acks, nacks) == (fates.count(True), fates.count(False))
    assert feedback.acks.sum() > 300
    assert feedback.nacks.sum() > 0


def test_the_bandit_sends_less_where_its_reports_show_losses():
    def mean_bits(targets):
        settings = {"duration_s": 3, "traffic.length_m": 900, "messages.bytes": None}
        scenario = v2x.load("dsrc_highway", settings | REPORTS | {"bandit.targets": targets})
        return v2x.run(v2x.load(scenario, {"radio.tx_power_dbm": 10})).kpis["safety_bits_class_5"]

    assert mean_bits([0.999] * 5) < 0.5 * mean_bits([0.5] * 5)


@pytest.mark.parametrize(
    ("name", "overrides", "cause"),
    [
        ("manhattan_dsrc", "allocator=sps", "no resources to pick"),
        ("manhattan_dsrc", "allocator=mine:Mine", "no resources to pick"),
        ("manhattan_dsrc", "allocator=external", "no resources to pick"),
        ("manhattan_nr", "allocator=edca", "edca needs radio.pool: dsrc"),
        ("manhattan_dsrc", "tbs=bandit", "nobody acknowledges a broadcast"),
        ("dsrc_highway", "tbs=bandit dsrc.reports=true", "have set sizes"),
        ("manhattan_dsrc", "radio.subchannels=2", "one channel"),
        ("manhattan_dsrc", "dsrc.rate_mbps=5", "the nearest valid value is 4.5"),
        ("manhattan_dsrc", "messages.bytes=2305", "the largest holds 2304"),
        ("manhattan_dsrc", "radio.bler_table=nr_mcs", "go by mcs"),
    ],
)
def test_what_it_cannot_use_is_refused_with_the_reason(tmp_path, name, overrides, cause):
    sets = [f"--set={one}" for one in overrides.split()]
    done = v2x_in_process("run", name, *sets, "--out", tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
