"""A recording, played to the node that saw it live."""

import importlib.util
import math

import pytest

from support import ROOT, started, v2x_in_process
from v2x_nodes.ros import run_socket
from v2x_nodes.scenario.roadside import FIRST_UNIT

pytestmark = pytest.mark.ros

EGO = "v2x/vehicles/ego"
RELEASED_RUN = ROOT / "tests/released/6f023df/run_crossing"


def test_a_stack_receives_from_a_recording_what_it_received_live(tmp_path, observer):
    from nav_msgs.msg import Odometry
    from rclpy.serialization import deserialize_message
    from rosgraph_msgs.msg import Clock
    from v2x_msgs.msg import Beacons, Inbox

    from v2x_nodes.ros.graph_node import message_class

    kinds = {
        "clock": "rosgraph_msgs/Clock",
        "v2x/traffic": "v2x_msgs/Traffic",
        f"{EGO}/odom": "nav_msgs/Odometry",
        f"{EGO}/heard": "nav_msgs/Odometry",
        f"{EGO}/objects": "visualization_msgs/MarkerArray",
        f"{EGO}/inbox": "v2x_msgs/Inbox",
    }
    if importlib.util.find_spec("udp_msgs"):
        kinds[f"{EGO}/etsi"] = "udp_msgs/UdpPacket"

    def listen_in(namespace):
        received = {topic: [] for topic in kinds}
        for topic, kind in kinds.items():
            observer.create_subscription(
                message_class(kind),
                f"/{namespace}/{topic}",
                lambda data, topic=topic: received[topic].append(data),
                1000,
                raw=True,
            )
        return received

    def drive(clock):
        """The run waits for the first pose, so it begins only once all has been discovered."""
        if all(observer.count_publishers(f"/live/{topic}") for topic in kinds):
            odom = Odometry()
            odom.header.frame_id = "map"
            odom.header.stamp = clock.clock
            odom.pose.pose.position.x = -20 + math.hypot(clock.clock.sec, clock.clock.nanosec / 1e9)
            poses.publish(odom)

    live = listen_in("live")
    played = listen_in("again")
    at_unit = observer.listen(Inbox, "/live/v2x/roadside_units/rsu0/inbox")
    poses = observer.create_publisher(Odometry, f"/live/{EGO}/odom_in", 10)
    observer.create_subscription(Clock, "/live/clock", drive, 10)
    command = ["run", "ego_crossing", "--ros", "--record", "--namespace=live", "--out", tmp_path]
    command += ["--duration=3", "--set=events=[]", "--set=ego.clock_hz=20"]
    command += ["--set=traffic.vehicles=20"]  # A parked one sends a CAM only once a second.
    # On two sub-channels, a MAPEM needs a higher MCS than the scenario's.
    command += ["--set=roadside_units=[{junction: centre, messages: [spatem, mapem]}]"]
    command += ["--set=sidelink.mcs=[4, 12, 24]"]
    with started(*command, "--set=messages.etsi=true") as run:
        observer.spin_until(lambda: run.poll() is not None)
        assert run.returncode == 0, run.stderr.read()
    with started("play", tmp_path, "--pace=2", "--namespace=again") as play:
        observer.spin_until(lambda: play.poll() is not None and len(played["clock"]) == 60)
        assert (play.returncode, play.stdout.read()) == (0, "Played 2.95 s of simulated time.\n")

    assert len(live[f"{EGO}/heard"]) > 20
    assert len(live[f"{EGO}/inbox"]) == 30
    assert Beacons.CAM in {one.service for inbox in at_unit for one in inbox.messages}
    inboxes = [deserialize_message(data, Inbox) for data in live[f"{EGO}/inbox"]]
    messages = [one for inbox in inboxes for one in inbox.messages]
    of_unit = [one for one in messages if one.sender == FIRST_UNIT]
    ports = {(one.service, int.from_bytes(one.data[:2], "big")) for one in of_unit}
    assert ports == {(Beacons.MAPEM, 2003), (Beacons.SPATEM, 2004)}
    assert len(live[f"{EGO}/heard"]) == len(messages) - len(of_unit)
    # A live clock repeats itself while the run waits, and stops with the last step.
    assert list(dict.fromkeys(live.pop("clock")))[:59] == played.pop("clock")[:59]
    assert played == live


def test_playing_into_a_live_run_is_refused():
    with run_socket.holding("busy"):
        done = v2x_in_process("play", RELEASED_RUN, "--namespace=busy")
    assert done.returncode == 2
    assert "another run is using /busy/v2x" in done.stderr
