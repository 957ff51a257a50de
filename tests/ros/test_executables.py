"""The nodes as programs of their own, started here as launch or `ros2 run` would start them."""

import contextlib
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import finished_run, live_run, started, summary_of, wait_until
from v2x_nodes.cli.graph_options import TIMEOUT_S
from v2x_nodes.results.playback import Playback
from v2x_nodes.results.qos import RING_QOS
from v2x_nodes.ros.graph import NODES

pytestmark = pytest.mark.ros

SMALL = ["manhattan", "--set=traffic.vehicles=5", "--set=allocator=random"]


@pytest.fixture
def start_node():
    processes = []

    def start(name, *arguments):
        command = ["env", "--default-signal", Path(sys.prefix, "lib", "v2x_nodes", name)]
        processes.append(
            subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE, text=True)
        )
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def test_six_executables_give_the_results_of_an_embedded_run(tmp_path, start_node):
    common = [*SMALL, "--duration=2", "--trace", "--trace-vehicles=veh1"]
    in_namespace = ["--ros-args", "-r", "__ns:=/sim/v2x"]
    nodes = [start_node(name, "--launched", *in_namespace) for name in NODES]
    ros = finished_run(tmp_path / "ros", *common, "--ros", "--launched", "--namespace=sim")
    assert [node.wait(60) for node in nodes] == [0] * len(NODES)
    assert ros["kpis"] == finished_run(tmp_path / "embedded", *common)["kpis"]
    for name in ("bandit.jsonl", "packets.csv.gz"):
        assert (tmp_path / "ros" / name).read_bytes() == (tmp_path / "embedded" / name).read_bytes()


def test_a_node_by_hand_is_checked_may_stop_for_long_and_is_named_when_it_dies(
    tmp_path, start_node
):
    command = ["run", *SMALL, "--duration=3600", "--ros", "--without=allocator", "--out", tmp_path]
    with started(*command) as run:
        refused = [start_node("allocator", "--ros-args", "-p", "seed:=2"), start_node("viz")]
        errors = [node.communicate(timeout=200)[1] for node in refused]
        assert [node.returncode for node in refused] == [2, 2]
        assert "seed: this node was given 2, and its run has 1" in errors[0]
        assert "has its own 'viz'; start it with without:=viz" in errors[1]

        node = start_node("allocator", "--ros-args", "-p", "seed:=1", "-r", "__node:=mine")
        wait_until((tmp_path / "summary.json").exists)
        node.send_signal(signal.SIGSTOP)  # As at a breakpoint
        with contextlib.suppress(subprocess.TimeoutExpired):
            run.communicate(timeout=TIMEOUT_S + 1)
        assert run.poll() is None
        node.kill()
        _, errors = run.communicate(timeout=60)
    assert run.returncode == 1
    assert "Waiting for the node 'allocator': ros2 run v2x_nodes allocator" in errors
    assert summary_of(tmp_path)["error"] == "the node 'allocator' died"
    assert "Incomplete" in (tmp_path / "report.html").read_text()


def test_a_viewer_by_hand_may_come_and_go(tmp_path, observer, start_node):
    with live_run(tmp_path, *SMALL, "--duration=3600", "--pace=1", "--ros", "--without=viz") as run:
        for number in (signal.SIGINT, signal.SIGTERM):
            observer.spin_until(lambda: not observer.count_publishers("/v2x/markers"))
            viewer = start_node("viz")
            observer.spin_until(lambda: observer.count_publishers("/v2x/markers"))
            viewer.send_signal(number)
            viewer.wait(60)
        reached_s = summary_of(tmp_path)["sim_s"]
        wait_until(lambda: summary_of(tmp_path)["sim_s"] > reached_s + 1 or run.poll())
        assert run.poll() is None


def test_a_users_node_can_replace_the_traffic(tmp_path, observer):
    from v2x_msgs.msg import DriverCommands, Traffic

    from v2x_nodes.ros.graph_node import qos_profile

    common = [*SMALL, "--duration=1"]
    embedded = finished_run(tmp_path / "embedded", *common, "--record")
    recorded = Playback(tmp_path / "embedded").messages()
    states = [message.data for message in recorded if message.topic == "v2x/traffic"]
    qos = qos_profile(RING_QOS)
    output = observer.create_publisher(Traffic, "/v2x/traffic", qos)
    commands = observer.listen(DriverCommands, "/v2x/driver_commands", qos)
    with started(
        "run", *common, "--ros", "--without=traffic,viz", "--out", tmp_path / "ros"
    ) as run:
        for step, state in enumerate(states):
            output.publish(state)
            observer.spin_until(lambda step=step: len(commands) > step)
        assert run.wait(60) == 0
    assert summary_of(tmp_path / "ros")["kpis"] == embedded["kpis"]


def test_a_node_without_a_run_says_how_to_start_one_and_ends_cleanly_on_ctrl_c(start_node):
    node = start_node("viz")
    assert "[v2x.viz]: Waiting for a run in /v2x" in node.stderr.readline()
    node.send_signal(signal.SIGINT)
    assert node.communicate(timeout=60)[1] == ""
    assert node.returncode == 0
