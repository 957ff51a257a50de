"""From a driver's mistake to the crash that did, or did not, happen."""

import functools

import numpy as np
import pytest
from streets import events

from support import ROOT, finished_run, manhattan, run_kpis, summary_of, table, v2x
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.traffic.maps.sight import in_sight
from v2x_nodes.traffic.maps.site import site_of

UNSEEN_SEED = 9000


@functools.cache
def episodes(name, count, *settings):
    scenario = load_scenario(name, ["traffic.vehicles=4", *settings])
    return [list(Simulation(scenario, UNSEEN_SEED, episode=n)) for n in range(count)]


def crashes(*arguments):
    return [
        [(one.traffic.step, hit) for one in steps for hit in one.traffic.collisions]
        for steps in episodes(*arguments)
    ]


@pytest.mark.parametrize(("name", "count"), [("crossing", 14), ("rear_end", 6), ("wrong_way", 6)])
def test_warnings_prevent_most_crashes(name, count):
    without, warned = (
        sum(map(bool, crashes(name, count, f"safety.equipped={share}"))) for share in (0, 1)
    )
    assert without >= count / 4
    assert warned <= without / 5


def test_a_radio_that_loses_everything_gives_just_the_crashes_of_no_radio():
    assert crashes("crossing", 14, "radio.delivery=none") == crashes(
        "crossing", 14, "safety.equipped=0"
    )


def test_a_driver_sees_nothing_through_the_building_and_brakes_late_and_within_limits():
    for steps in episodes("crossing", 14, "safety.equipped=0"):
        places_m = np.array([one.traffic.position_m[:2] for one in steps]).transpose(1, 0, 2).copy()
        first_sight = in_sight(site_of(load_scenario("crossing").traffic).walls, *places_m).argmax()
        accel_mps2 = np.array([one.traffic.accel_mps2[1] for one in steps])
        assert first_sight > 25
        assert accel_mps2[: first_sight + 4].min() > -0.1
        assert accel_mps2.min() > -7.01


def test_an_incident_has_its_timeline_in_order():
    incidents = [
        one
        for steps in episodes("crossing", 14, "safety.equipped=1")
        for step in steps
        for one in step.incidents
    ]
    warned = [one for one in incidents if one.warned_s and one.braked_s]
    assert len(warned) >= 4
    for one in warned:
        assert (one.risky, one.other, one.behaviours) == ("veh0", "veh1", "ignoring_signals")
        assert one.began_s < one.detected_s < one.warned_s < one.braked_s - 0.3
        assert len(one.heard_s.split()) > 20
    assert any(one.pet_s for one in incidents)


def test_careful_traffic_has_no_crash_and_few_warnings():
    kpis = run_kpis(
        manhattan("drivers.risky_per_hour=0", "allocator=greedy", "payloads.links=0"), 3
    )
    assert (kpis["collisions"], kpis["near_misses"]) == (0, 0)
    assert kpis["false_warnings_per_hour"] == pytest.approx(
        kpis["warnings"]
    )  # It is one vehicle-hour.
    assert kpis["warnings"] < 15


def test_the_tables_and_kpis_of_a_crash_agree(tmp_path):
    kpis = finished_run(tmp_path, "rear_end", "--episodes=3", "--set=safety.equipped=0")["kpis"]
    hits, incidents = table(tmp_path, "collisions"), table(tmp_path, "incidents")
    assert (
        kpis["collisions"]
        == len(hits)
        == sum(one["outcome"] == "collision" for one in incidents)
        > 0
    )
    assert kpis["impact_speed_mps"] == pytest.approx(
        np.mean([float(hit["impact_mps"]) for hit in hits]), abs=0.01
    )
    assert (kpis["missed_warnings"], kpis["vehicles_mean"]) == (
        len(incidents),
        pytest.approx(40, abs=1),
    )
    assert "A timeline of each incident" in (tmp_path / "report.html").read_text()


def test_the_example_warner_takes_the_place_of_ours(tmp_path):
    arguments = ["rear_end", "--set=safety.warner=nearness:Nearness", "--set=traffic.vehicles=2"]
    done = v2x("run", *arguments, "--out", tmp_path, cwd=ROOT / "examples")
    assert done.returncode == 0, done.stderr
    assert summary_of(tmp_path)["kpis"]["collisions"] == 0
    assert float(table(tmp_path, "warnings")[0]["ttc_s"]) > 3.5


def test_after_a_stand_off_the_wrong_way_driver_gets_back_and_both_drive_on():
    steps = list(Simulation(load_scenario("wrong_way", ["traffic.vehicles=2", "duration_s=28"]), 1))
    assert (steps[-1].traffic.speed_mps > 3).all()
    assert not steps[-1].traffic.signals.lane_offset_m.any()
    assert all(one.time_s < 12 for step in steps for one in step.incidents)


def test_a_timeline_holds_nothing_later_than_its_outcome():
    steps = [step for episode in episodes("crossing", 14, "safety.equipped=0") for step in episode]
    moments = [(one.braked_s, one.time_s) for step in steps for one in step.incidents]
    assert any(braked_s is None for braked_s, _ in moments)
    assert all((braked_s or 0) <= time_s for braked_s, time_s in moments)


@pytest.mark.parametrize(("behaviour", "classes"), [("distracted", {5}), ("drowsy", {4, 5})])
def test_with_etsi_only_a_denm_tells_of_risk(behaviour, classes):
    event = f"events=[{{at_s: 0, vehicle: veh0, behaviour: {behaviour}}}]"
    settings = ["messages.etsi=true", "safety.monitor.miss_rate=0", "duration_s=1.6", event]
    steps = list(Simulation(load_scenario("crossing", ["traffic.vehicles=4", *settings]), 1))
    assert steps[-1].outbox.behaviours[0] > 0
    assert {*np.concatenate([one.receptions.beacons.risk_class for one in steps])} == classes


def test_with_etsi_a_denm_brings_the_early_warning():
    [steps] = episodes("crossing", 1, "messages.etsi=true", "safety.warn_careful_s=0.1")
    warnings = [one.commands.warnings for one in steps]
    early = [step for step, one in enumerate(warnings) if (one.ttc_s[one.vehicle == 1] > 1).any()]
    assert len(early) > 5  # Not only in the steps in which a DENM came


def test_an_incident_names_both_behaviours_and_who_ran_into_whom():
    lapses = events((0, "veh0", "distracted"), (3, "veh1", "impaired"))
    steps = [step for one in episodes("rear_end", 6, "safety.equipped=0", lapses) for step in one]
    hits = [one for step in steps for one in step.incidents if one.outcome == "collision"]
    assert len(hits) >= 4
    assert {
        (one.striker, one.struck, one.risky, one.behaviours, one.other, one.other_behaviours)
        for one in hits
    } == {("veh0", "veh1", "veh0", "distracted", "veh1", "impaired")}


@pytest.mark.parametrize("warm_up_s", [0, 8])
def test_each_safety_table_has_the_rows_that_its_kpi_counts(tmp_path, warm_up_s):
    settings = ["traffic.vehicles=40", "drivers.risky_per_hour=1500", f"warm_up_s={warm_up_s}"]
    arguments = ["manhattan_nr", "--duration=20", *(f"--set={one}" for one in settings)]
    kpis = finished_run(tmp_path, *arguments)["kpis"]
    outcomes = [row["outcome"] for row in table(tmp_path, "incidents")]
    assert kpis["warnings"] == len(table(tmp_path, "warnings")) > 10
    assert kpis["collisions"] == len(table(tmp_path, "collisions")) == outcomes.count("collision")
    assert kpis["near_misses"] == outcomes.count("near_miss") > 0


def test_a_crash_in_the_warm_up_leaves_no_missed_warning():
    def kpis(warm_up_s):
        settings = ["traffic.vehicles=2", "safety.equipped=0", f"warm_up_s={warm_up_s}"]
        found = run_kpis(load_scenario("crossing", settings), UNSEEN_SEED, episodes=6)
        return found["collisions"], found["near_misses"], found["missed_warnings"]

    collisions, near_misses, missed = kpis(0)
    assert missed == collisions + near_misses > near_misses
    collisions, near_misses, missed = kpis(6)
    assert (collisions, missed) == (0, near_misses)
