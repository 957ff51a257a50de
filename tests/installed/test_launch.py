"""`ros2 launch v2x_nodes ...`, as users type it and as they include it."""

import json
import os
import shutil
import signal
import time
from pathlib import Path

import psutil
import pytest

from v2x_nodes.ros.graph import BEGUN, NODES

SMALL = ["vehicles:=6", "allocator:=greedy", "out:=out"]
PARENT = """
from launch import LaunchDescription
from launch.actions import ExecuteProcess, GroupAction, IncludeLaunchDescription, OpaqueFunction
from launch.substitutions import PathJoinSubstitution
from launch_ros.actions import PushRosNamespace, SetParameter, SetRemap
from launch_ros.substitutions import FindPackageShare

def include(context):
    file = PathJoinSubstitution([FindPackageShare("v2x_nodes"), "launch", "manhattan.launch.py"])
    return [IncludeLaunchDescription(file, launch_arguments={arguments!r}.items())]

def generate_launch_description():
    ours = [
        PushRosNamespace("sim"),
        SetRemap("/sim/v2x/kpis", "/scores"),
        SetParameter("seed", 7),
        SetParameter("use_sim_time", True),
        SetParameter("wheel_base", 2.7),
        OpaqueFunction(function=include),
    ]
    return LaunchDescription([ExecuteProcess(cmd=["sleep", "9999"]), GroupAction(ours)])
"""


def launch_parent(terminal, **arguments):
    arguments = {"vehicles": "6", "allocator": "greedy", "out": "out"} | arguments
    (terminal.folder / "parent.launch.py").write_text(PARENT.format(arguments=arguments))
    return terminal.start("ros2", "launch", "parent.launch.py")


def assert_ends_cleanly_on_ctrl_c(launch):
    assert launch.ctrl_c() == 0
    assert "ERROR" not in launch.output
    assert "error" not in launch.output
    assert launch.survivors() == []


def test_as_typed_without_a_display_it_starts_and_says_what_it_left_out(terminal):
    launch = terminal.launch().until(BEGUN)
    before_the_nodes = launch.output.partition("process started")[0]
    assert "Leaving out SUMO-GUI and RViz, because DISPLAY is not set.\n" in before_the_nodes
    assert "v2x inject random" in before_the_nodes
    assert str(terminal.folder / "runs") in before_the_nodes
    assert all(map(launch.child, NODES))
    assert "ignores" not in launch.output  # Launch and the nodes name one profile.
    assert_ends_cleanly_on_ctrl_c(launch)
    [folder] = (terminal.folder / "runs").iterdir()
    summary = terminal.summary(folder)
    assert (summary["error"], summary["scenario"]["duration_s"]) == ("interrupted", 600)
    assert (folder / "report.html").exists()


@pytest.fixture
def display(terminal, monkeypatch):
    """A virtual screen, and in place of RViz a script that writes down its arguments."""
    if not shutil.which("Xvfb"):
        pytest.skip("this needs Xvfb")
    screen = terminal.start("Xvfb", "-displayfd", 1, "-screen", 0, "1280x1024x24").until("\n")
    monkeypatch.setenv("DISPLAY", f":{screen.output.split()[-1]}")
    prefix = terminal.folder / "prefix"
    marker = prefix / "share/ament_index/resource_index/packages/rviz2"
    script = prefix / "lib/rviz2/rviz2"
    for file in (marker, script):
        file.parent.mkdir(parents=True)
        file.write_text('#!/bin/sh\necho "$@" > rviz.txt\n')
        file.chmod(0o755)
    monkeypatch.setenv("AMENT_PREFIX_PATH", f"{prefix}:{os.environ['AMENT_PREFIX_PATH']}")
    yield
    screen.ctrl_c()


def test_as_typed_with_a_display_it_opens_both_windows(terminal, display):
    launch = terminal.launch().until("[rviz2-8]: process has finished")
    assert "Leaving out" not in launch.output
    assert "sumo-gui" in [child.name() for child in launch.child("traffic").children()]
    assert "v2x.rviz" in (terminal.folder / "rviz.txt").read_text()
    assert_ends_cleanly_on_ctrl_c(launch)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("vehicels:=5", "unknown argument 'vehicels'; the nearest valid one is 'vehicles'"),
        ("gui:=maybe", "gui: 'maybe' is neither true nor false"),
        ("vehicles:=many", "vehicles: "),
        ("params_file:=typo.yaml", "parameter: traffic: unknown key 'vehicels'"),
        ("params_file:=flat.yaml", "--ros-args: Couldn't parse params file"),
        ("tbs:=nowhere:Mine", "tbs 'nowhere:Mine': ModuleNotFoundError"),
    ],
)
def test_a_bad_argument_stops_the_launch_before_any_window(terminal, display, argument, message):
    (terminal.folder / "typo.yaml").write_text("/**: {ros__parameters: {traffic.vehicels: 5}}")
    (terminal.folder / "flat.yaml").write_text("seed: 5")
    launch = terminal.launch(argument, "out:=out")
    while launch.popen.poll() is None:
        assert not [one for one in launch.survivors() if "sumo-gui" in str(one)]
        time.sleep(0.05)
    assert launch.wait() == 1
    assert f"(see debug for traceback): {message}" in launch.output
    assert "Traceback" not in launch.output
    assert "rviz2" not in launch.output
    assert not (terminal.folder / "out").exists()
    assert launch.survivors() == []


def test_launch_the_command_and_embedded_give_identical_kpis(terminal):
    event = "events=[{at_s: 1, vehicle: random, behaviour: speeding}]"
    arguments = ["duration:=4", "pace:=0", "seed:=3", "tbs:=table", "out:=launch"]
    launch = terminal.launch(*arguments, f"set:={event} payloads.links=2", "set:=ego.clock_hz=20")
    assert launch.wait() == 0, launch.output
    command = ["run", "v2x_nodes", "v2x", "run", "manhattan", "--duration=4", "--seed=3"]
    for setting in ("tbs=table", event, "payloads.links=2", "ego.clock_hz=20"):
        command.append(f"--set={setting}")
    terminal.ros2(*command, "--out=ros", "--ros")
    terminal.ros2(*command, "--out=embedded")
    for name in ("ros", "embedded"):
        for key in ("scenario", "kpis"):
            assert terminal.summary("launch")[key] == terminal.summary(name)[key]


@pytest.mark.parametrize("name", ["traffic", "channel", "viz", "v2x"])
def test_a_dead_node_ends_the_launch_by_name_and_leaves_a_report(terminal, name):
    launch = terminal.launch(*SMALL).until(BEGUN)
    launch.child(name).kill()
    assert launch.wait() == 1
    assert f"'{name}' died" in terminal.summary()["error"]
    assert "Incomplete" in (terminal.folder / "out" / "report.html").read_text()
    assert launch.survivors() == []


def test_a_node_that_dies_before_it_joins_is_named_too(terminal):
    launch = terminal.launch(*SMALL).until("[viz-7]: process started")
    launch.child("allocator").kill()
    assert launch.wait() == 1
    assert "the node 'allocator' was ended by SIGKILL" in launch.output
    assert launch.survivors() == []


def test_the_nodes_end_when_launch_is_killed(terminal):
    launch = terminal.launch(*SMALL).until(BEGUN)
    family = launch.popen.children(recursive=True)
    launch.popen.send_signal(signal.SIGKILL)
    psutil.wait_procs(family, 15)
    assert launch.survivors() == []
    assert terminal.summary()["error"]


def test_an_include_obeys_its_parent_and_does_not_end_it(terminal):
    launch = launch_parent(terminal, duration="100").until(BEGUN)
    assert "--namespace sim" in launch.output
    assert "left to your other nodes: wheel_base" in launch.output
    assert "Integer value is: 7" in terminal.ros2("param", "get", "/sim/v2x/channel", "seed")
    assert "name:" in terminal.ros2("topic", "echo", "--once", "/scores", "v2x_msgs/msg/Kpis")
    topics = terminal.ros2("topic", "list").split()
    assert {"/sim/clock", "/sim/v2x/traffic"} <= set(topics)
    assert not {"/sim/v2x/kpis", "/v2x/traffic"} & set(topics)
    terminal.ros2("param", "set", "/sim/v2x/traffic", "pace", "0")
    launch.until("[v2x-2]: process has finished cleanly")
    assert terminal.summary()["complete"]
    with pytest.raises(psutil.TimeoutExpired):
        launch.popen.wait(3)
    assert [child.name() for child in launch.popen.children()] == ["sleep"]


def test_an_include_ends_its_parent_if_asked(terminal):
    launch = launch_parent(terminal, duration="1", shutdown="true")
    assert launch.wait() == 0
    assert terminal.summary()["complete"]
    assert launch.survivors() == []


def test_an_include_refuses_an_unknown_argument(terminal):
    launch = launch_parent(terminal, sead="3")
    assert launch.wait() == 1
    assert "unknown argument 'sead'; the nearest valid one is 'seed'" in launch.output


def test_launch_alone_starts_an_ego_in_manhattan(terminal):
    terminal.launch(*SMALL, "egos:=ego", "vehicles:=60").until(BEGUN)
    position = {"position": {"x": 280.0, "y": 427.75}}
    pose = json.dumps({"header": {"frame_id": "map"}, "pose": {"pose": position}})
    ego = "/v2x/vehicles/ego"
    terminal.start("ros2", "topic", "pub", "-r20", f"{ego}/odom_in", "nav_msgs/msg/Odometry", pose)
    heard = terminal.ros2("topic", "echo", "--once", f"{ego}/heard", "nav_msgs/msg/Odometry")
    assert "child_frame_id: station" in heard


def test_the_example_stack_is_launched_in_the_runs_namespace(terminal):
    launch = terminal.launch("namespace:=a/b", "out:=out", "pace:=0", file="ego.launch.py")
    assert launch.wait() == 0, launch.output
    assert "ERROR" not in launch.output
    assert terminal.summary()["kpis"]["collisions"] == 0
    assert Path(terminal.folder, "out", "vehicles.csv").read_text().count(",ego,") == 90
