"""Roadside units in whole runs."""

import numpy as np
import pytest

import v2x_nodes as v2x
from support import finished_run, own_scenario, table, v2x_in_process
from v2x_nodes.agents.sps import Sps
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.vehicles.services.messages import Service

ALL = ["periodic", "spatem", "mapem"]
LTE = {"radio.pool": "lte", "messages.harq": "blind", "messages.attempts": [1] * 5, "tbs": "table"}
LOUD_AND_FAINT = [
    {"name": "loud", "junction": "B1", "messages": ALL, "power_dbm": 30, "mapem_hz": 5},
    {"position_m": [250, 470], "messages": "periodic", "power_dbm": 10, "bytes": 40, "rate_hz": 20},
]


def scenario_with(units, base="manhattan_nr", settings=None):
    short = {"roadside_units": units, "duration_s": 0.5, "traffic.vehicles": 30}
    return v2x.load(base, short | (settings or {}))


@pytest.mark.parametrize(
    ("base", "settings"),
    [
        ("manhattan", {}),
        ("manhattan", {"allocator": "random", "safety.equipped": 0.5}),
        ("manhattan", {"allocator": "frugal", "messages.enabled": False}),
        ("manhattan_nr", {"messages.etsi": True}),
        ("manhattan_nr", {"allocator": "random"}),
        ("manhattan_nr", {"safety.equipped": 0}),
        ("manhattan_nr", LTE),
        ("manhattan_dsrc", {}),
    ],
)
def test_units_send_at_their_own_power_and_count_as_their_own_services(base, settings):
    result = v2x.run(scenario_with(LOUD_AND_FAINT, base, settings), trace=True)
    rows = result.tables["packets"]
    of_units = rows[rows.sender.isin(["loud", "rsu1"])]
    sent = of_units[of_units.attempt > 0]
    assert set(zip(sent.sender, sent.power_dbm, strict=True)) == {("loud", 30), ("rsu1", 10)}

    services = result.tables["services"].set_index("service")
    finals = of_units[of_units.final]
    for name in ("roadside", "spatem", "mapem"):
        assert services.prr[name] == (finals.cause[finals.service == name] == "decoded").mean() > 0
    of_vehicles = rows[rows.final & rows.service.isin(["beacon", "cam", "denm"])]
    if len(of_vehicles):
        assert "loud" in set(of_vehicles.receiver)
        assert result.kpis["prr"] == (of_vehicles.cause == "decoded").mean()
    else:
        assert result.kpis["prr"] is None
    assert "loud" not in set(rows.receiver[rows.service == "payload"])


def test_a_silent_unit_changes_nothing_between_the_vehicles():
    """With blind HARQ it gives no feedback either. There are more uplinks than vehicles."""

    def run_with(units):
        settings = {"messages.harq": "blind", "tbs": "table", "allocator": "random"}
        settings |= {"radio.path_loss": "tr37885", "traffic.vehicles": 15}
        return v2x.run(scenario_with(units, "manhattan", settings), trace=True)

    without, beside = run_with([]), run_with([{"junction": "B1"}, {"junction": "C2"}])
    rows = beside.tables["packets"]
    at_units = rows.receiver.str.startswith("rsu")
    assert at_units.any()
    assert rows[~at_units].reset_index(drop=True).equals(without.tables["packets"])
    for name in ("vehicles_mean", "v2i_mbps", "outage", "tx_power_mw"):
        assert beside.kpis[name] == without.kpis[name]


def test_the_age_of_information_counts_no_link_from_a_unit():
    """On a perfect channel, only such a link could be older than one period."""
    scenario = scenario_with([{"junction": "B1"}], settings={"radio.delivery": "all"})
    assert v2x.run(scenario).tables["age"].age_ms.max() <= 100


def test_a_unit_reserves_each_flows_period_and_a_scheduler_sees_its_place_and_tracks():
    asked = {}

    class Watching(Sps):
        track_range_m = 500

        def select(self, requests):
            for row in np.flatnonzero(requests.vehicle == FIRST_UNIT):
                tracked = requests.tracks.sender[requests.tracks.request == row]
                asked[requests.period_slots[row]] = requests.x_m[row], requests.y_m[row], tracked
            return super().select(requests)

    unit = {"junction": "B1", "messages": ALL, "rate_hz": 50, "spatem_hz": 5, "mapem_hz": 2}
    with v2x.Simulation(
        scenario_with([unit], settings={"duration_s": 1}), allocator=Watching
    ) as run:
        records = list(run)
    assert {period: seen[:2] for period, seen in asked.items()} == dict.fromkeys(
        (20, 200, 500), (250, 433)
    )
    tracked = np.concatenate([seen[2] for seen in asked.values()])
    assert 0 <= tracked.min() <= tracked.max() < FIRST_UNIT
    services = np.concatenate([one.outbox.beacons.service for one in records])
    assert np.bincount(services)[Service.ROADSIDE :].tolist() == [50, 5, 2]
    assert max(one.sizes.vehicle.max() for one in records) < FIRST_UNIT


def test_a_unit_takes_the_narrowest_block_unless_its_size_index_asks_for_a_robust_one():
    """300 bytes need two sub-channels at MCS 15, and five at MCS 4."""
    units = [{"junction": "B1", "messages": "periodic", "size_index": one} for one in (None, 1)]
    rows = v2x.run(scenario_with(units, settings={"safety.equipped": 0}), trace=True).tables[
        "packets"
    ]
    assert set(zip(rows.sender, rows.width, strict=True)) == {("rsu0", 2), ("rsu1", 5)}


def test_a_spatem_has_its_certificate_once_a_second_and_a_mapem_always():
    unit = {"junction": "B1", "messages": ["spatem", "mapem"], "spatem_hz": 2, "mapem_hz": 2}
    added = {Service.SPATEM: [], Service.MAPEM: []}
    for record in v2x.Simulation(
        scenario_with([unit], settings={"duration_s": 2, "safety.equipped": 0})
    ):
        outbox = record.outbox
        for service, bits, data in zip(
            outbox.beacons.service, outbox.beacon_bits, outbox.data(), strict=True
        ):
            added[service].append(bits / 8 - len(data))
    assert added == {Service.SPATEM: [56 + 235, 56 + 93] * 2, Service.MAPEM: [56 + 235] * 4}


def test_a_unit_beyond_the_edge_of_a_road_that_wraps_stands_at_its_other_end():
    unit = {"position_m": [-50, 15], "messages": "periodic"}
    record = v2x.Simulation(scenario_with([unit], "highway_nr")).step()
    assert (record.outbox.beacons.x_m[-1], record.outbox.beacons.y_m[-1]) == (250, 15)


def test_beside_a_trace_a_unit_may_stand_anywhere_but_not_have_a_vehicles_name(tmp_path):
    (trace := tmp_path / "cars.csv").write_text("time,id,x,y\n0,car,0,0\n5,car,50,0\n")

    def run_with(name):
        unit = {"name": name, "position_m": [0, 120], "messages": "periodic"}
        settings = {"traffic.source": str(trace), "duration_s": 0.5, "roadside_units": [unit]}
        return v2x.run(v2x.load("manhattan_nr", settings))

    assert run_with("mast").tables["services"].set_index("service").prr["roadside"] > 0
    with pytest.raises(BadInput, match="a vehicle is named car too"):
        run_with("car")


def test_units_work_on_a_users_map_before_its_first_vehicle_and_the_run_repeats(tmp_path):
    units = "[{name: pole, junction: centre, messages: [spatem]}, {position_m: [30, 0]}]"
    options = ["--duration=0.5", "--record", "--trace-vehicles=rsu1"]
    config = own_scenario(tmp_path)
    summary = finished_run(
        out := tmp_path / "out", config, f"--set=roadside_units={units}", *options
    )
    [spatems] = table(out, "services")
    assert (spatems["service"], float(spatems["prr"])) == ("spatem", 1)
    assert (summary["kpis"]["vehicles_mean"], len(summary["notes"])) == (0, 1)
    assert (out / "etsi.pcap").stat().st_size > 500
    assert '["pole", 0.0, 0.0]' in (out / "report.html").read_text()
    again = v2x.run(out / "scenario.yaml", trace=True)
    assert again.kpis == summary["kpis"]
    assert set(again.tables["packets"].receiver) == {"rsu1"}

    done = v2x_in_process("run", config, "--set=roadside_units=[{name: tram, junction: centre}]")
    assert (done.returncode, "the routes have a vehicle named tram" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "units", "cause"),
    [
        ("manhattan", "{position_m: [951, 0]}", "0.position_m: it is over 100 m off the map"),
        ("highway_nr", "{position_m: [0, 111]}", "off the map"),
        ("manhattan", "{position_m: [1]}", "0.position_m"),
        ("manhattan", "{height_m: 3}", "needs a position_m"),
        ("manhattan", "{junction: B9}", "unknown junction 'B9'"),
        ("highway_nr", "{junction: B1}", "the source highway has none"),
        ("manhattan", "{junction: B1, name: rsu1}, {junction: B2}", "1.name: another unit"),
        ("manhattan", "{junction: B1, name: veh3}", "veh3 stands for a vehicle"),
        ("ego_crossing", "{junction: centre, name: ego}", "ego is an ego's name"),
        ("manhattan", "{junction: B1, name: a/b}", "not a ROS name"),
        (
            "manhattan",
            "{junction: Bs, messages: mapem}",
            "'Bs' has no signals; the nearest is 'B0'",
        ),
        ("manhattan", "{position_m: [250, 500], messages: spatem}", "'B1', 67 m away"),
        ("underlay", "{junction: B1, messages: spatem}", "the source drop has no signals"),
        ("manhattan", "{junction: B1, messages: [spat]}", "nearest valid one is 'spatem'"),
        ("manhattan", "{junction: B1, bytes: 300}", "it needs periodic among"),
        ("manhattan", "{junction: B1, messages: periodic, bytes: 2581}", "largest holds 2580"),
        (
            "manhattan_nr --set=radio.subchannels=2",
            "{junction: B1, messages: mapem}",
            "MAPEM of 'B1': 623 bytes fit no block",
        ),
        (
            "manhattan_nr --set=radio.subchannels=1",
            "{junction: B1, messages: spatem}",
            "SPATEM of 'B1': 436 bytes fit no block",
        ),
        ("mode4_highway", "{position_m: [0, 15], messages: periodic, rate_hz: 25}", "no period"),
        ("mode4_highway", "{position_m: [0, 15], size_index: 2}", "there are only 1 sizes"),
        pytest.param("manhattan", "{junction: B1}," * 257, "the most is 256", id="too many"),
    ],
)
def test_a_unit_that_cannot_work_is_refused_with_the_cause(tmp_path, arguments, units, cause):
    out = tmp_path / "out"
    done = v2x_in_process(
        "run", *arguments.split(), f"--set=roadside_units=[{units}]", "--out", out
    )
    assert (done.returncode, out.exists()) == (2, False)
    assert "roadside_units" in done.stderr
    assert cause in done.stderr
