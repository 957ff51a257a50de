"""The launch files' arguments. tests/installed has them through `ros2 launch`."""

import pytest

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.launch_arguments import ARGUMENTS, Arguments, cause_in, refuse_unknown


def options_of(**given):
    return Arguments(
        {name: default for name, (default, _) in ARGUMENTS.items()} | given
    ).run_options()


def test_no_argument_changes_nothing():
    assert options_of() == []


@pytest.mark.parametrize("between", [" ", ",", "; ", "\n  "])
def test_several_settings_may_hold_lists_and_spaces(between):
    settings = ["seed=2", "events=[{at_s: 1, vehicle: veh1}]", "traffic.source=my map.sumocfg"]
    assert options_of(set=between.join(settings)) == [f"--set={one}" for one in settings]


@pytest.mark.parametrize("egos", ["a,b", "a b", "[a, b]"])
def test_egos_may_be_listed_in_any_usual_way(egos):
    assert options_of(egos=egos, record="True") == ["--set=traffic.egos=[a, b]", "--record"]


def test_a_debuggers_prefix_lifts_the_timeout_unless_one_is_given():
    prefix = {"launch-prefix": "gdb --args"}
    assert options_of(**prefix) == ["--timeout=inf"]
    assert options_of(**prefix, timeout="60") == ["--timeout=60"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rviz": "yes"}, "rviz: 'yes' is neither true nor false"),
        ({"namespace": "a-b"}, "namespace: 'a-b' is not a ROS name"),
        ({"without": "viz,alocator"}, "without: unknown node 'alocator'"),
        ({"params_file": "/nowhere.yaml"}, "params_file: /nowhere.yaml: no such file"),
    ],
)
def test_a_bad_value_is_refused_by_name(given, message):
    with pytest.raises(BadInput, match=message):
        options_of(**given)


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("[ERROR] [1.5] [rcl]: Failed to parse global arguments\n", ""),
        ("Obstacles: none\nv2x: error: --out: 'a' exists\n", "out: 'a' exists"),
        ("v2x: error: command line: safety.equipped: too large", "equipped: too large"),
        ("Usage: v2x run\n\nError: Invalid value for '--pace'", "Invalid value for 'pace'"),
        ("[ERROR] [1.5] [v2x.tbs_agent]: tbs 'a:B': it failed", "tbs 'a:B': it failed"),
    ],
)
def test_an_error_is_put_in_the_words_of_launch(printed, cause):
    assert cause_in(printed) == cause


def test_an_unknown_argument_is_refused_with_advice():
    refuse_unknown([*ARGUMENTS, "use_sim_time", "launch-prefix"])
    with pytest.raises(BadInput, match="the nearest valid one is 'duration'"):
        refuse_unknown(["duration_s"])
    with pytest.raises(BadInput, match=r"set:=traffic\.vehicles=VALUE"):
        refuse_unknown(["traffic.vehicles"])
