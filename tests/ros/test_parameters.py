"""Settings as ROS parameters, and the other --ros-args of `v2x run`."""

import json

import pytest

from support import live_run, own_scenario, summary_of, v2x
from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import NODES
from v2x_nodes.ros.options import RosOptions, split_ros_arguments
from v2x_nodes.scenario.loading import BUILTIN_DIR, ScenarioSource, load_scenario

pytestmark = pytest.mark.ros

FILE = """
/**:
  ros__parameters:
    use_sim_time: true
    allocator: greedy
    seed: 2
    duration_s: 3600.0
    traffic: {vehicles: 9, egos: []}
/sim/v2x/viz:
  ros__parameters:
    traffic.vehicles: 4
    pace: 0.5
    events: "[{at_s: 1, vehicle: veh1, behaviour: speeding}]"
/their_node:
  ros__parameters: {gain: 3}
"""


def given(*arguments, is_included=False):
    """Read the arguments in this process, which forks no graph afterwards."""
    from v2x_nodes.ros.parameters import _read_by_nodes

    return _read_by_nodes(RosOptions.of("", False, ["--ros-args", *arguments]), is_included)


def test_a_live_run_takes_a_namespace_a_remap_a_file_and_changes(tmp_path, observer):
    from nav_msgs.msg import Odometry
    from rcl_interfaces.msg import Log
    from rcl_interfaces.srv import GetParameters, ListParameters, SetParameters
    from rclpy.parameter import Parameter
    from std_msgs.msg import Float64
    from v2x_msgs.msg import ChannelState, Traffic

    def call(node, kind, service, **fields):
        client = observer.create_client(kind, f"/sim/v2x/{node}/{service}")
        observer.spin_until(client.service_is_ready)
        reply = client.call_async(kind.Request(**fields))
        observer.spin_until(reply.done)
        return reply.result()

    def get(node, name):
        return call(node, GetParameters, "get_parameters", names=[name]).values[0]

    def set_on_traffic(name, value):
        parameters = [Parameter(name, value=value).to_parameter_msg()]
        return call("traffic", SetParameters, "set_parameters", parameters=parameters).results[0]

    (file := tmp_path / "parameters.yaml").write_text(FILE)
    states = observer.listen(Traffic, "/truth")
    reports = observer.listen(ChannelState, "/sim/v2x/reports")
    poses = observer.listen(Odometry, "/car")
    logs = observer.listen(Log, "/rosout")
    pace = observer.create_publisher(Float64, "/sim/v2x/pace", 1)
    remaps = [
        "__ns:=/sim",
        "/sim/v2x/traffic:=/truth",
        "channel_state:=reports",
        "/sim/v2x/vehicles/veh1/odom:=/car",
    ]
    arguments = ["--ros-args", "--params-file", file, *(w for r in remaps for w in ("-r", r)), "--"]
    with live_run(tmp_path / "out", "manhattan", "--ros", "--seed=3", *arguments):
        observer.spin_until(lambda: states and reports and poses)
        assert not observer.count_publishers("/sim/v2x/traffic")
        assert [get(node, "traffic.vehicles").integer_value for node in NODES] == [4] * len(NODES)
        assert get("traffic", "pace").double_value == 0.5
        for vehicle in ("veh1", "veh99"):  # One may have left since a tool listed it.
            listed = call(f"vehicles/{vehicle}", ListParameters, "list_parameters")
            assert "use_sim_time" in listed.result.names

        assert "read-only" in set_on_traffic("seed", 9).reason
        assert "out of range" in set_on_traffic("pace", -1.0).reason
        assert "not a number" in set_on_traffic("pace", "fast").reason
        assert set_on_traffic("paused", True).successful
        assert set_on_traffic("pace", 0).successful
        observer.spin_until(
            lambda: pace.publish(Float64(data=0.001)) or any("0.001" in log.msg for log in logs)
        )
        paused_at = get("traffic", "paused").bool_value and states[-1].step
        observer.spin_until(lambda: get("traffic", "pace").integer_value == 0)
        assert states[-1].step == paused_at
        assert set_on_traffic("paused", False).successful
        observer.spin_until(lambda: states[-1].step > paused_at + 20)
    scenario = summary_of(tmp_path / "out")["scenario"]
    assert (scenario["seed"], scenario["allocator"], len(scenario["events"])) == (3, "greedy", 1)


def test_every_scenario_comes_back_from_a_file_of_its_parameters(tmp_path):
    from v2x_nodes.ros.parameters import as_parameters

    odd = ["traffic.egos=[true]", "allocator=mine:Own", "allocator_options={a: [1, 2.5], b: x}"]
    scenarios = [load_scenario(path.stem) for path in BUILTIN_DIR.glob("*.yaml")]
    scenarios += [load_scenario("crossing", odd), load_scenario(own_scenario(tmp_path / "a: #b"))]
    for scenario in scenarios:
        dump = {"/v2x/channel": {"ros__parameters": as_parameters(scenario)}}
        (file := tmp_path / "dump.yaml").write_text(json.dumps(dump))
        settings = given("--params-file", str(file)).settings
        assert ScenarioSource("manhattan", tmp_path).with_overrides([], settings) == scenario


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-p", "pace:=fast"], "pace: 'fast' is not a number"),
        (["-p", "paused:=3"], "paused: 3 is neither true nor false"),
        (["--params-file", "nowhere.yaml"], "--ros-args: .*nowhere.yaml"),
        (["-r", "a b"], "--ros-args: .*remap rule"),
        (["--pace", "2"], "--ros-args: .*--pace"),
    ],
)
def test_a_bad_ros_argument_is_refused_by_name(arguments, message):
    with pytest.raises(BadInput, match=message):
        given(*arguments)


def test_nodes_that_are_given_different_settings_are_refused(tmp_path):
    file = tmp_path / "two.yaml"
    file.write_text("\n".join(f"/v2x/{n}: {{ros__parameters: {{seed: {len(n)}}}}}" for n in NODES))
    with pytest.raises(BadInput, match="seed: the node 'traffic' is given 7 and 'vehicles' 8"):
        given("--params-file", str(file))


def test_a_file_for_none_of_the_nodes_is_noted(tmp_path):
    (file := tmp_path / "theirs.yaml").write_text("traffic: {ros__parameters: {seed: 2}}")
    settings, _, [note] = given("--params-file", str(file))
    assert settings == []
    assert "theirs.yaml has no parameters for the run" in note


def test_a_section_that_misses_its_node_is_noted(tmp_path):
    sections = ["/**", "/v2x/*", "/**/viz", "/v2x/trafic", "channel", "/planner"]
    text = "".join(f"{section}: {{ros__parameters: {{seed: 2}}}}\n" for section in sections)
    (file := tmp_path / "mixed.yaml").write_text(text + "v2x: {viz: {ros__parameters: {seed: 2}}}")
    notes = given("--params-file", str(file)).notes
    assert [note.split()[1] for note in notes] == ["/v2x/trafic", "/channel"]


def test_only_an_include_leaves_unknown_wildcard_parameters_to_other_nodes(tmp_path):
    arguments = ["-p", "wheel_base:=2.7", "-p", "traffic.typo:=1"]
    assert given(*arguments, is_included=True).settings == ["traffic.typo=1"]
    done = v2x("run", "manhattan", "--ros", "--out", tmp_path / "out", "--ros-args", *arguments)
    assert done.returncode == 2
    assert "parameter: unknown key 'wheel_base'" in done.stderr


def test_ros_arguments_are_split_off_and_give_the_namespace():
    own, for_ros = split_ros_arguments(["a", "--ros-args", "-r", "__ns:=/x/v2x", "--", "b", "--"])
    assert (own, for_ros) == (["a", "b", "--"], ["--ros-args", "-r", "__ns:=/x/v2x"])
    assert RosOptions.of("", False, for_ros).namespace == "x"
    with pytest.raises(BadInput, match="contradicts"):
        RosOptions.of("y", False, for_ros)
