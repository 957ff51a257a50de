"""An ego, driven by a node that knows only standard messages."""

import importlib.util
import math
import subprocess
import sys

import pytest

from support import V2X, live_run, started, summary_of, table, v2x
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.radio import SMALLEST_BLOCK_BITS
from v2x_nodes.vehicles.services.messages import Service

pytestmark = pytest.mark.ros

WITH_EGO = ["--ros", "--set=traffic.egos=[ego]", "--set=allocator=greedy"]


def odometry(x_m, y_m, yaw_rad=0.0, speed_mps=0.0, frame="map"):
    from nav_msgs.msg import Odometry

    odom = Odometry()
    odom.header.frame_id, odom.twist.twist.linear.x = frame, speed_mps
    odom.pose.pose.position.x, odom.pose.pose.position.y = x_m, y_m
    odom.pose.pose.orientation.z, odom.pose.pose.orientation.w = (
        math.sin(yaw_rad / 2),
        math.cos(yaw_rad / 2),
    )
    return odom


def test_an_ego_joins_is_echoed_heard_refused_and_held(tmp_path, observer):
    from nav_msgs.msg import Odometry
    from rclpy.qos import qos_profile_sensor_data
    from rosgraph_msgs.msg import Clock
    from std_msgs.msg import String, UInt8MultiArray
    from v2x_msgs.msg import Inbox
    from visualization_msgs.msg import MarkerArray

    ego = "/v2x/vehicles/ego"
    echoes, heard = (observer.listen(Odometry, f"{ego}/{topic}") for topic in ("odom", "heard"))
    clocks, objects = (
        observer.listen(Clock, "/clock"),
        observer.listen(MarkerArray, f"{ego}/objects"),
    )
    theirs = observer.listen(Inbox, "/v2x/vehicles/veh1/inbox")
    poses = observer.create_publisher(Odometry, f"{ego}/odom_in", qos_profile_sensor_data)
    context = observer.create_publisher(String, f"{ego}/driver_in", 1)
    outbox = observer.create_publisher(UInt8MultiArray, f"{ego}/outbox_in", 1)

    def echoed(odom):
        poses.publish(odom)
        return echoes and echoes[-1].pose.pose.position == odom.pose.pose.position and echoes[-1]

    settings = [
        "--set=events=[]",
        "--set=traffic.vehicles=8",
        "--set=ego.clock_hz=50",
        "--duration=600",
    ]
    with live_run(tmp_path, "crossing", *WITH_EGO, *settings) as run:
        for place in [
            (-60.0, -1.75, 0.0, 0.0),
            (-59.0, -0.3, 0.4, 9.0),
            (40.0, 30.0, -2.0, 1.0),
            (0.5, 1.0, 3.0, 0.0),
        ]:
            echo = observer.spin_until(lambda place=place: echoed(odometry(*place)))
            turn = echo.pose.pose.orientation
            assert (2 * math.atan2(turn.z, turn.w), echo.twist.twist.linear.x) == pytest.approx(
                place[2:]
            )

        def told():
            poses.publish(odometry(0.5, 1.0, 0.0, 2.0))
            context.publish(String(data="Drowsy"))
            outbox.publish(UInt8MultiArray(data=b"hello"))
            return [
                one
                for box in theirs
                for one in box.messages
                if bytes(one.data) == b"hello" and one.risk_class == 4
            ]

        observer.spin_until(told)
        for bad in [
            odometry(math.nan, 0.0),
            odometry(0.0, 0.0, frame="odom"),
            odometry(9000.0, 0.0),
        ]:
            count = len(echoes)
            observer.spin_until(
                lambda bad=bad, count=count: poses.publish(bad) or len(echoes) > count + 6
            )
        assert (echoes[-1].pose.pose.position.x, echoes[-1].twist.twist.linear.x) == (0.5, 0)
        run.terminate()
        errors = run.communicate(timeout=60)[1]
    for cause in ("not finite", "its frame is 'odom', not 'map'", "off the map"):
        assert errors.count(cause) == 1
    assert "ego fell silent, and is held still" in errors
    assert "ego" in {row["source"] for row in table(tmp_path, "events")}
    assert {clock.clock.nanosec // 10**6 % 100 for clock in clocks} == {0, 20, 40, 60, 80}
    assert {marker.id for marker in objects[-1].markers[1:]} <= {
        int(one.child_frame_id[7:]) for one in heard
    }
    assert len(objects[-1].markers) > 3


def test_an_egos_bytes_arrive_and_its_safety_message_keeps_its_whole_block(tmp_path, observer):
    from nav_msgs.msg import Odometry
    from std_msgs.msg import UInt8MultiArray
    from v2x_msgs.msg import Inbox

    inboxes = observer.listen(Inbox, "/v2x/vehicles/veh1/inbox")
    poses = observer.create_publisher(Odometry, "/v2x/vehicles/ego/odom_in", 1)
    outbox = observer.create_publisher(UInt8MultiArray, "/v2x/vehicles/ego/outbox_in", 1)
    data = bytes(range(100))

    def heard_together():
        """Return the bytes and the safety message of each step in which both were sent."""
        poses.publish(odometry(0.5, 1.0))
        outbox.publish(UInt8MultiArray(data=data))
        messages = [one for box in inboxes for one in box.messages]
        pairs = [
            (own, safety)
            for own in messages
            if own.service == Service.USER_DATA
            for safety in messages
            if safety.service == Service.BEACON
            and (safety.sender, safety.header) == (own.sender, own.header)
        ]
        return len(pairs) >= 3 and pairs

    settings = ["traffic={vehicles: 3, egos: [ego]}", "events=[]", "tbs=fixed", "duration_s=600"]
    with live_run(tmp_path, "crossing", "--ros", *(f"--set={text}" for text in settings)):
        pairs = observer.spin_until(heard_together)
    scenario = load_scenario("crossing", settings)
    for own, safety in pairs:
        assert (bytes(own.data), own.bits) == (data, SMALLEST_BLOCK_BITS + 8 * len(data))
        assert bytes(safety.data) == b""
        assert safety.bits == max(scenario.pool.sizes_bits)
        assert safety.length_m == scenario.ego.length_m  # The smallest block has no room for it.


@pytest.mark.parametrize(("equipped", "collisions"), [(1, 0), (0, 1)])
def test_the_example_stack_avoids_the_crash_only_with_its_radio(tmp_path, equipped, collisions):
    stack = subprocess.Popen([sys.executable, "-m", "v2x_nodes.ros.example_stack"])
    try:
        done = v2x(
            "run", "ego_crossing", "--ros", f"--set=safety.equipped={equipped}", "--out", tmp_path
        )
    finally:
        stack.kill()
        stack.wait()
    assert done.returncode == 0, done.stderr
    assert summary_of(tmp_path)["kpis"]["collisions"] == collisions
    assert sum(row["vehicle"] == "ego" for row in table(tmp_path, "vehicles")) == 90


def test_sumos_drivers_stop_behind_an_ego(tmp_path, observer):
    from nav_msgs.msg import Odometry
    from rosgraph_msgs.msg import Clock

    poses = observer.create_publisher(Odometry, "/v2x/vehicles/ego/odom_in", 1)
    observer.create_subscription(
        Clock, "/clock", lambda _: poses.publish(odometry(1.75, -20.0, math.pi / 2)), 10
    )
    with started("run", "ego_crossing", "--ros", "--set=events=[]", "--out", tmp_path) as run:
        observer.spin_until(lambda: run.poll() is not None)
    last = [row for row in table(tmp_path, "vehicles") if row["vehicle"] == "veh0"][-1]
    assert (float(last["y_m"]), float(last["speed_mps"])) == pytest.approx((-27.5, 0), abs=0.7)


@pytest.mark.skipif(
    not importlib.util.find_spec("autoware_perception_msgs"),
    reason="autoware_msgs is not installed",
)
def test_the_autoware_bridge_keeps_frames_sizes_and_ids(tmp_path, observer):
    from autoware_perception_msgs.msg import PredictedObjects, TrackedObjects
    from nav_msgs.msg import Odometry

    tracked, truth = (
        observer.listen(TrackedObjects, f"/v2x/autoware/{one}_objects")
        for one in ("tracked", "true")
    )
    predicted = observer.listen(PredictedObjects, "/v2x/autoware/predicted_objects")
    echoes = observer.listen(Odometry, "/v2x/vehicles/ego/odom")
    state = observer.create_publisher(Odometry, "/localization/kinematic_state", 1)
    bridge = subprocess.Popen([*V2X, "autoware", "--offset", "1000", "2000", str(math.pi / 2)])
    exact = [
        "--set=safety.position_error_m=0",
        "--set=traffic.vehicles=6",
        "--set=events=[]",
        "--duration=600",
    ]
    try:
        with live_run(tmp_path, "crossing", *WITH_EGO, *exact):
            observer.spin_until(
                lambda: (
                    state.publish(odometry(1001.75, 1970.0, math.pi / 2))
                    or (len(echoes) > 80 and truth)
                )
            )
            qos = [
                info.qos_profile
                for info in observer.get_publishers_info_by_topic("/v2x/autoware/tracked_objects")
            ]
    finally:
        bridge.kill()
        bridge.wait()
    assert (qos[0].reliability.name, qos[0].durability.name) == ("RELIABLE", "VOLATILE")
    place = echoes[-1].pose.pose.position
    assert (place.x, place.y) == pytest.approx((-30 + 3.79 - 2.5, -1.75))
    true = {bytes(one.object_id.uuid): one for one in truth[-1].objects}
    assert (tracked[-1].header.frame_id, len(true), len(tracked[-1].objects) > 2) == (
        "map",
        5,
        True,
    )
    for one, ahead in zip(tracked[-1].objects, predicted[-1].objects, strict=True):
        real = true[bytes(one.object_id.uuid)]
        here, there = (each.kinematics.pose_with_covariance.pose.position for each in (one, real))
        assert (here.x, here.y) == pytest.approx((there.x, there.y), abs=0.3)
        assert abs(here.x - 1000) < 260 and abs(here.y - 2000) < 260
        assert (one.shape.dimensions.x, one.shape.dimensions.y, one.classification[0].label) == (
            5,
            2,
            1,
        )
        assert 0.1 <= one.existence_probability < real.existence_probability
        assert len(ahead.kinematics.predicted_paths[0].path) == 11


def test_an_ego_that_never_joins_is_reported(tmp_path):
    done = v2x(
        "run",
        "crossing",
        *WITH_EGO,
        "--set=traffic.vehicles=3",
        "--duration=0.3",
        "--out",
        tmp_path,
    )
    assert "ego joins at its first pose on /v2x/vehicles/ego/odom_in" in done.stderr
    assert table(tmp_path, "events")[-1]["outcome"] == "ego never joined"
