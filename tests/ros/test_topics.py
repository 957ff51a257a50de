"""What a user's own node sees of a live run."""

import dataclasses
import math
from collections import defaultdict

import numpy as np
import pytest

from support import live_run, manhattan_nr, own_scenario, table, v2x
from v2x_nodes.agents.baselines import RandomAllocator
from v2x_nodes.agents.block_size import DriverContext
from v2x_nodes.agents.deciding import Contract, decider
from v2x_nodes.agents.scheduler import Requests
from v2x_nodes.agents.sps import Sps
from v2x_nodes.results import codec
from v2x_nodes.results.qos import RING_QOS
from v2x_nodes.ros.graph import NODES, TOPICS, WAITING_TOPIC
from v2x_nodes.scenario.behaviours import RISK_COLOURS
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.traffic.state import Collision

pytestmark = pytest.mark.ros


def test_every_dataclass_on_the_wire_has_the_fields_of_its_message():
    import v2x_msgs.msg

    from v2x_nodes.agents import block_size, deciding, scheduler
    from v2x_nodes.radio import contract
    from v2x_nodes.traffic import state
    from v2x_nodes.vehicles.services import messages

    within_the_channel = {"Stations", "Packets", "Deliveries", "ResourceRequests"}
    kinds = [
        kind
        for module in (block_size, scheduler, contract, deciding, state, messages)
        for name, kind in vars(module).items()
        if dataclasses.is_dataclass(kind)
        and kind.__module__ == module.__name__
        and name not in within_the_channel
    ]
    assert len(kinds) > 20
    for kind in kinds:
        fields = getattr(v2x_msgs.msg, kind.__name__).get_fields_and_field_types()
        assert [field.name for field in dataclasses.fields(kind)] == list(fields)


def test_an_observer_sees_the_nodes_and_the_topics_of_the_table(tmp_path, observer):
    from nav_msgs.msg import Odometry
    from v2x_msgs.msg import Inbox

    from v2x_nodes.ros.graph_node import message_class, qos_profile

    heard = defaultdict(list)

    def listen(kind, topic):
        qos = qos_profile(RING_QOS) if topic == "v2x/contract" else 10  # It is given only once.
        observer.create_subscription(
            kind, f"/{topic}", lambda message: heard[topic].append(message), qos
        )

    def vehicle_nodes():
        return {
            name
            for name, space in observer.get_node_names_and_namespaces()
            if space == "/v2x/vehicles"
        }

    for topic, entry in TOPICS.items():
        listen(message_class(entry.type), topic)
    own_topics = {"v2x/vehicles/veh3/odom": Odometry, "v2x/vehicles/veh3/inbox": Inbox}
    for topic, kind in own_topics.items():
        listen(kind, topic)
    unused = {WAITING_TOPIC, "v2x/requests", "v2x/grants"}  # It never waits, and has no Scheduler.
    events = "--set=events=[{at_s: 0, vehicle: veh3, behaviour: impaired, duration_s: 99}]"
    with live_run(
        tmp_path,
        "manhattan",
        "--ros",
        "--duration=600",
        "--set=traffic.vehicles=30",
        "--set=allocator=greedy",
        "--set=safety.position_error_m=0",
        events,
    ):
        observer.spin_until(
            lambda: (
                heard.keys() == TOPICS.keys() - unused | set(own_topics)
                and any(box.messages for box in heard["v2x/vehicles/veh3/inbox"])
            )
        )
        assert {(name, "/v2x") for name in NODES} <= set(observer.get_node_names_and_namespaces())
        observer.spin_until(
            lambda: (
                "veh30" in vehicle_nodes() and vehicle_nodes() == set(heard["v2x/traffic"][-1].name)
            )
        )

    truth = {
        (round(float(row["time_s"]) * 10), row["vehicle"]): row
        for row in table(tmp_path, "vehicles")
    }

    def assert_true_place(header, name, x_m, y_m):
        row = truth[header.stamp.sec * 10 + header.stamp.nanosec // 10**8, name]
        assert (header.frame_id, x_m, y_m) == (
            "map",
            pytest.approx(float(row["x_m"]), abs=1e-3),
            pytest.approx(float(row["y_m"]), abs=1e-3),
        )

    odom = heard["v2x/vehicles/veh3/odom"][0]
    assert_true_place(odom.header, "veh3", odom.pose.pose.position.x, odom.pose.pose.position.y)
    message = next(box.messages[0] for box in heard["v2x/vehicles/veh3/inbox"] if box.messages)
    assert_true_place(message.header, f"veh{message.sender}", message.x_m, message.y_m)
    assert 0 < message.age_s <= 0.2
    assert (
        not math.isnan(heard["v2x/channel_state"][-1].cbr)
        or heard["v2x/channel_state"][-1].vehicle >= 30
    )

    markers = heard["v2x/markers"][2].markers
    assert {marker.ns for marker in markers} >= {"streets", "buildings", "vehicles", "signals"}
    [speeder] = [marker.color for marker in markers if (marker.ns, marker.id) == ("vehicles", 3)]
    assert [255 * speeder.r, 255 * speeder.g, 255 * speeder.b] == pytest.approx(RISK_COLOURS[2])


def test_a_viewer_can_pause_step_and_join_late_and_departed_cars_leave_no_marker(
    tmp_path, observer
):
    from v2x_msgs.msg import Traffic
    from visualization_msgs.msg import Marker, MarkerArray

    states, scenes = (
        observer.listen(Traffic, "/v2x/traffic"),
        observer.listen(MarkerArray, "/v2x/markers"),
    )
    quick = ["--set=allocator=greedy", "--set=payloads.links=0", "--duration=9000", "--timeout=2"]
    with live_run(
        tmp_path, own_scenario(tmp_path.parent / "own"), "--ros", "--pace=0.05", *quick
    ) as run:
        assert v2x("control", "pace", 3).returncode == 0
        observer.spin_until(
            lambda: states and states[-1].step > 60 and "tram" not in states[-1].name
        )
        assert v2x("control", "pause").stdout == "paused\n"
        late = observer.listen(MarkerArray, "/v2x/markers")
        observer.spin_until(lambda: len(late) > 3)  # One a second, so longer than the timeout
        paused_at, shown = states[-1].step, {}
        for marker in (marker for scene in scenes for marker in scene.markers):
            shown[marker.ns, marker.id] = marker.text if marker.action == Marker.ADD else ""
        assert set(shown.values()) == {"", *states[-1].name}
        assert {marker.ns for marker in late[0].markers} >= {"streets", "vehicles"}
        v2x("control", "step")
        observer.spin_until(lambda: len(late) > 8)
        assert (states[-1].step, run.poll()) == (paused_at + 1, None)


class TrackingSps(Sps):
    track_range_m = 500


def test_our_codec_and_rclpys_read_each_other():
    import v2x_msgs.msg
    from rclpy.serialization import deserialize_message, serialize_message

    scenario = manhattan_nr("duration_s=1", "traffic.vehicles=9", "drivers.risky_per_hour=3600")
    parts = [DriverContext(1, 2, "ü", 3, ["a", "bcd"]), Collision(1, 2, 3.5), Contract(1, 2.5)]
    for kind, most in [(RandomAllocator, 120), (TrackingSps, 1000)]:
        decide = decider(kind(scenario, 1))
        with Simulation(scenario, 1, allocator=kind) as simulation:
            while (question := simulation.observe()) is not None and len(parts) < most:
                parts += [question, decide(question)]
                simulation.answer(parts[-1])
    assert any(len(part.tracks.sender) for part in parts if isinstance(part, Requests))
    for one in Simulation(scenario, 1):
        parts += [one.traffic, one.outbox, one.sizes, one.receptions, one.commands]
        parts += [one.measurements, one.feedback]
    for part in parts:
        theirs = deserialize_message(codec.encode(part), getattr(v2x_msgs.msg, type(part).__name__))
        back = codec.decode(type(part), serialize_message(theirs))
        np.testing.assert_equal(dataclasses.asdict(back), dataclasses.asdict(part))
