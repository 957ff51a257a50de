"""`ros2 run`, `ros2 param` and `ros2 service` on the package and on a live launch."""

from v2x_nodes.ros.graph import BEGUN, NODES


def test_ros2_run_finds_every_executable(terminal):
    listed = terminal.ros2("pkg", "executables", "v2x_nodes").split()[1::2]
    assert set(listed) == {*NODES, "v2x", "v2x_example_stack"}


def test_a_node_that_launch_leaves_out_joins_by_ros2_run(terminal):
    run = ["ros2", "run", "v2x_nodes", "allocator", "--ros-args", "-r", "__ns:=/sim"]
    node = terminal.start(*run).until("Waiting for a run in /sim/v2x")
    arguments = ["vehicles:=6", "duration:=1", "namespace:=sim", "without:=allocator", "out:=out"]
    launch = terminal.launch(*arguments)
    assert (launch.wait(), node.wait()) == (0, 0), launch.output + node.output
    assert "[allocator-" not in launch.output
    assert terminal.summary()["complete"]


def test_parameters_are_listed_read_set_dumped_and_given_back(terminal):
    launch = terminal.launch("seed:=5", "out:=first").until(BEGUN)
    terminal.ros2("param", "get", "/v2x/viz", "seed")
    listed = terminal.ros2("param", "list")
    assert "timed out" not in listed
    assert listed.count("/v2x/vehicles/veh") >= 55
    assert listed.count("  traffic.vehicles\n") == len(NODES)
    assert "Integer value is: 60" in terminal.ros2("param", "get", "/v2x/viz", "traffic.vehicles")
    assert "successful" in terminal.ros2("param", "set", "/v2x/traffic", "pace", "0")
    assert "read-only" in terminal.ros2("param", "set", "/v2x/traffic", "seed", "2")
    request = "{vehicle: random, behaviour: speeding}"
    reply = terminal.ros2("service", "call", "/v2x/inject", "v2x_msgs/srv/Inject", request)
    assert "error=0" in reply
    (terminal.folder / "dump.yaml").write_text(terminal.ros2("param", "dump", "/v2x/traffic"))
    assert launch.ctrl_c() == 0

    assert terminal.launch("params_file:=dump.yaml", "duration:=1", "out:=again").wait() == 0
    first = terminal.summary("first")["scenario"]
    assert terminal.summary("again")["scenario"] == first | {"duration_s": 1, "events": []}
