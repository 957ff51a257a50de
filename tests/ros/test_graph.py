"""The real graph: every node in its process, with the real SUMO."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import (
    ROOT,
    finished_run,
    live_run,
    own_scenario,
    started,
    summary_of,
    survivors,
    table,
    v2x,
    v2x_in_process,
    wait_until,
)
from v2x_nodes.results.qos import RING_QOS
from v2x_nodes.results.vehicle_topics import ros_name
from v2x_nodes.ros.graph import HEARTBEATS, NODES, TOPICS
from v2x_nodes.sim.tables import POOLED_TABLES
from v2x_nodes.sim.trace import read_trace

pytestmark = pytest.mark.ros

ENDLESS = [
    "manhattan",
    "--ros",
    "--duration=3600",
    "--set=traffic.vehicles=5",
    "--set=allocator=greedy",
]


def node(process, name):
    [found] = [child for child in process.family if name in " ".join(child.cmdline()).split()]
    return found


def test_ros_and_embedded_give_identical_results_and_another_seed_gives_others(tmp_path):
    common = [
        "manhattan",
        "--duration=8",
        "--set=events=[{at_s: 1, vehicle: random, behaviour: speeding}]",
        "--set=roadside_units=[{junction: B1, messages: [spatem, mapem], power_dbm: 20}]",
    ]
    ros = finished_run(tmp_path / "ros", *common, "--ros")
    embedded = finished_run(tmp_path / "embedded", *common)
    other = finished_run(tmp_path / "other", *common, "--seed=2")
    assert ros["kpis"] == embedded["kpis"]
    assert ros["kpis"]["v2v_mbps"] != other["kpis"]["v2v_mbps"]
    for name in ("vehicles", "events", "timeline", "prr_by_distance", "services"):
        assert table(tmp_path / "ros", name) == table(tmp_path / "embedded", name)
    assert len({(tmp_path / host / "etsi.pcap").read_bytes() for host in ("ros", "embedded")}) == 1
    assert (
        len({row["vehicle"] for row in table(tmp_path / "ros", "vehicles")}) > 60
    )  # Some came and went.


def test_a_live_injection_changes_the_car_and_replays(tmp_path):
    common = [
        "manhattan",
        "--duration=20",
        "--set=traffic.vehicles=12",
        "--set=drivers.risky_per_hour=0",
    ]
    finished_run(tmp_path / "calm", *common)
    calm = table(tmp_path / "calm", "vehicles")
    cruising = [row["vehicle"] for row in calm if float(row["speed_mps"]) > 11]
    car = max(sorted(set(cruising)), key=cruising.count)

    with live_run(tmp_path / "live", *common, "--ros", "--pace=0.1") as process:
        injected = v2x("inject", car, "speeding", "--duration=6")
        unknown = v2x_in_process("inject", "veh777", "speeding")
        v2x_in_process("control", "pace", 0)
        process.communicate(timeout=200)
    assert (injected.returncode, process.returncode) == (0, 0), injected.stderr
    assert unknown.returncode == 2
    assert "unknown vehicle 'veh777'" in unknown.stderr

    rows = [row for row in table(tmp_path / "live", "vehicles") if row["vehicle"] == car]
    detected, [event] = (
        [row for row in rows if row["risk_class"] == "1"],
        table(tmp_path / "live", "events"),
    )
    assert f"{car}: speeding from {float(event['asked_s']):g} s" in injected.stdout
    assert (sum(row["true_class"] == "1" for row in rows), rows[-1]["risk_class"]) == (60, "5")
    assert max(float(row["speed_mps"]) for row in detected) > 18
    assert [row["block_bits"] for row in detected[:5]].count("152") >= 2

    replayed = finished_run(tmp_path / "replay", tmp_path / "live" / "scenario.yaml")
    assert (
        replayed["kpis"]
        == summary_of(tmp_path / "live")["kpis"]
        != summary_of(tmp_path / "calm")["kpis"]
    )


@pytest.mark.parametrize(
    ("name", "fault", "message"),
    [
        ("allocator", signal.SIGSTOP, "the node 'allocator' fell silent"),
        ("tbs_agent", signal.SIGSTOP, "the node 'tbs_agent' fell silent"),
        ("traffic", signal.SIGSEGV, "the node 'traffic' was ended by SIGSEGV"),
        *(
            (name, signal.SIGKILL, f"the node '{name}' was ended by SIGKILL")
            for name in NODES
            if name != "traffic"
        ),
    ],
)
def test_a_silent_or_dead_node_stops_the_run_by_name(tmp_path, name, fault, message):
    with live_run(tmp_path, *ENDLESS, "--timeout=3") as process:
        node(process, name).send_signal(fault)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    assert message in errors
    assert "Traceback" not in errors
    assert not summary_of(tmp_path)["complete"]
    assert message in summary_of(tmp_path)["error"]
    assert "Incomplete" in (tmp_path / "report.html").read_text()
    assert survivors(process.family) == []


def test_a_second_run_needs_a_namespace_and_ctrl_c_leaves_no_process(tmp_path):
    with live_run(tmp_path / "first", *ENDLESS, "--pace=0.05") as process:
        refused = v2x("run", *ENDLESS, "--out", tmp_path / "refused")
        second = finished_run(tmp_path / "second", *ENDLESS, "--duration=1", "--namespace=other")
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert refused.returncode == 2
    assert "--namespace" in refused.stderr
    assert not (tmp_path / "refused").exists()
    assert second["complete"]
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert "Incomplete" in (tmp_path / "first" / "report.html").read_text()
    assert survivors(process.family) == []


def test_the_nodes_end_when_the_command_is_killed(tmp_path):
    with live_run(tmp_path, *ENDLESS) as process:
        process.kill()
        wait_until(lambda: not survivors(process.family), timeout_s=30)
    assert not summary_of(tmp_path)["complete"]


@pytest.mark.parametrize(
    ("scenario", "key", "twin"),  # For safety messages, the twin does just the same.
    [
        ("manhattan", "allocator", "greedy"),
        ("manhattan_nr", "allocator", "greedy"),
        ("manhattan", "tbs", "table"),
    ],
)
def test_the_example_nodes_serve_as_external_agents(tmp_path, scenario, key, twin):
    common = [scenario, "--duration=1", "--set=traffic.vehicles=10", "--set=payloads.links=0"]
    common += ["--set=allocator=random", "--set=drivers.risky_per_hour=3600"]
    with started("run", *common, "--ros", f"--set={key}=external", "--out", tmp_path) as run:
        theirs = subprocess.Popen([sys.executable, ROOT / "examples" / f"{key}_node.py"])
        try:
            _, errors = run.communicate(timeout=200)
        finally:
            theirs.kill()
            theirs.wait()
    assert run.returncode == 0, errors
    expected = finished_run(tmp_path / twin, *common, f"--set={key}={twin}")
    assert summary_of(tmp_path)["kpis"] == expected["kpis"]


@pytest.mark.parametrize(
    ("allocator", "topics"),
    [
        ("sps", {"v2x/requests", "v2x/grants"}),
        ("users_scheduler:ByTracks", {"v2x/requests", "v2x/grants"}),
        ("random", {"v2x/observations", "v2x/allocations"}),
        ("edca", set()),
    ],
)
def test_each_radio_gives_the_same_results_trace_and_bandit_state_over_ros(
    tmp_path, monkeypatch, observer, allocator, topics
):
    from v2x_nodes.ros.graph_node import message_class, qos_profile

    monkeypatch.chdir(Path(__file__).parent)
    monkeypatch.syspath_prepend(Path.cwd())
    heard = {
        topic: observer.listen(message_class(entry.type), f"/{topic}", qos_profile(RING_QOS))
        for topic, entry in TOPICS.items()
        if "allocator" in (entry.giver, *entry.takers) and topic not in HEARTBEATS["allocator"]
    }
    common = ["manhattan_nr", f"--set=allocator={allocator}"]
    if allocator == "edca":
        common = ["manhattan_dsrc", "--set=tbs=bandit", "--set=dsrc.reports=true"]
    common += ["--duration=2", "--set=traffic.vehicles=30", "--trace"]
    ros, embedded = tmp_path / "ros", tmp_path / "embedded"
    with started("run", *common, "--ros", "--out", ros) as run:
        observer.spin_until(lambda: run.poll() is not None)
        assert run.returncode == 0, run.stderr.read()
    kpis = finished_run(embedded, *common)["kpis"]

    assert summary_of(ros)["kpis"] == kpis
    for name in ("bandit.jsonl", "packets.csv.gz", *(f"{name}.csv" for name in POOLED_TABLES)):
        assert (ros / name).read_bytes() == (embedded / name).read_bytes(), name
    trace = read_trace(ros / "packets.csv.gz")
    assert len(trace) > 500
    assert set(filter(heard.get, heard)) == {"v2x/contract", *topics}
    [contract] = heard["v2x/contract"]
    assert contract.by_grants == ("v2x/grants" in topics)
    if ":" in allocator:
        assert contract.track_range_m == 200
        assert trace["power_dbm"].nunique() > 20


@pytest.mark.parametrize(
    ("settings", "healthy_s"),
    [
        (["allocator=greedy"], 0),
        (["allocator=sps"], 0),
        (["allocator=sps", "safety.equipped=0"], 6),  # Its steps alone must keep the node waiting.
    ],
    ids=["allocator", "scheduler", "scheduler that is never asked"],
)
def test_the_allocators_node_names_a_silent_channel(tmp_path, settings, healthy_s):
    command = ["manhattan_nr", *ENDLESS[1:], "--timeout=1", *(f"--set={one}" for one in settings)]
    with live_run(tmp_path, *command) as process:
        wait_until(lambda: summary_of(tmp_path)["sim_s"] > healthy_s or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        node(process, "channel").suspend()
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "the node 'channel' fell silent" in errors
    assert survivors(process.family) == []


@pytest.mark.parametrize(
    ("scenario", "seconds", "allocator"), [("crossing", 7, "sps"), (None, 9, "random")]
)
def test_warnings_and_a_users_scenario_give_the_same_over_ros(
    tmp_path, scenario, seconds, allocator
):
    common = [scenario or own_scenario(tmp_path), f"--duration={seconds}"]
    common += [
        f"--set=allocator={allocator}",
        "--set=safety.equipped=0.9",
        "--seed=2",
        *["--set=traffic.vehicles=12"] * bool(scenario),
    ]
    ros, embedded = (
        finished_run(tmp_path / "a", *common, "--ros"),
        finished_run(tmp_path / "b", *common),
    )
    assert ros["kpis"] == embedded["kpis"]
    assert table(tmp_path / "a", "vehicles") == table(tmp_path / "b", "vehicles")
    assert (ros["kpis"]["warnings"] > 0) == bool(scenario)


def test_any_id_gives_a_ros_name_of_its_own():
    from rclpy.validate_topic_name import validate_topic_name

    ids = ["veh1", "1", "a.1", "a_1", "a-1", "ü", "_", "a__b", "x" * 300]
    assert len({ros_name(one) for one in ids if validate_topic_name(ros_name(one))}) == len(ids)
