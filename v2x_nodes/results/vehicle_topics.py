"""What a station publishes for its user, as CDR bytes. Its node and a recording both send these."""

import hashlib
import math
import re
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from v2x_nodes.results import cdr, markers
from v2x_nodes.results.cdr import kind
from v2x_nodes.scenario.behaviours import RISK_COLOURS, behaviour_names
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import CAR_SIZE_M, Traffic
from v2x_nodes.vehicles.services.envelope import BTP_PORTS
from v2x_nodes.vehicles.services.messages import (
    OLDEST_STEPS,
    STATE_SERVICES,
    Beacons,
    Outbox,
    Receptions,
)

TF_TYPE = "tf2_msgs/TFMessage"
VEHICLES = "v2x/vehicles"  # The namespaces of the stations' nodes
ROADSIDE_UNITS = "v2x/roadside_units"
_COPIED = [name for name in vars(Beacons.empty()) if name not in ("sequence", "step", "behaviours")]


def ros_name(vehicle: str) -> str:
    """Return a vehicle's id if ROS allows it as a name, or else one that no other id gives."""
    if re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9]){0,60}", vehicle):
        return vehicle
    readable = "_".join(re.findall(r"[A-Za-z0-9]+", vehicle[:40]))
    return "_".join(
        filter(None, ["id", readable, hashlib.sha256(vehicle.encode()).hexdigest()[:8]])
    )


def vehicle_topic(vehicle: str, topic: str) -> str:
    return f"{VEHICLES}/{ros_name(vehicle)}/{topic}"


def transforms(traffic: Traffic) -> bytes:
    """Return each vehicle's `base_link` in the map, as a TFMessage."""
    header = markers.header(traffic.step * STEP_MS)
    frames = []
    for name, (x_m, y_m), yaw_rad in zip(
        traffic.name, traffic.position_m.tolist(), traffic.yaw_rad, strict=True
    ):
        shift = kind("geometry_msgs/Vector3")(x_m, y_m, 0)
        transform = kind("geometry_msgs/Transform")(shift, markers.quaternion(yaw_rad))
        frames.append(kind("geometry_msgs/TransformStamped")(header, _base_link(name), transform))
    return cdr.serialised(kind(TF_TYPE)(frames))


class MessageData:
    """The bytes that messages carry beside their fields. A message lives for two steps at most."""

    def __init__(self) -> None:
        self.by_sequence: ChainMap[int, bytes] = ChainMap()

    def add_step(self, outbox: Outbox) -> None:
        new = {}
        if len(outbox.beacon_data):
            new = dict(zip(outbox.beacons.sequence.tolist(), outbox.data(), strict=True))
        self.by_sequence = ChainMap(new, self.by_sequence.maps[0])


class VehicleTopics:
    """Builds the messages of one station's topics. docs/driving-stacks.md describes them.

    Attributes:
        types: The message type of each of its topics.
    """

    def __init__(self, name: str, scenario: Scenario) -> None:
        self._name = name
        self._scenario = scenario
        self._latest: dict[int, Any] = {}  # The last SafetyMessage of each sender
        self.types = {} if name in scenario.unit_names else {"odom": "nav_msgs/Odometry"}
        self.types["inbox"] = "v2x_msgs/Inbox"
        if name in scenario.traffic.egos:
            self.types["heard"] = "nav_msgs/Odometry"
            self.types["objects"] = "visualization_msgs/MarkerArray"
        if scenario.has_etsi_messages:
            self.types["etsi"] = "udp_msgs/UdpPacket"

    def odom(self, traffic: Traffic, row: int) -> bytes:
        odom = _odometry(
            markers.header(traffic.step * STEP_MS),
            _base_link(self._name),
            markers.pose((traffic.x_m[row], traffic.y_m[row], 0), traffic.yaw_rad[row]),
            traffic.speed_mps[row],
        )
        odom.twist.twist.angular.z = traffic.signals.yaw_rate_radps[row]
        return cdr.serialised(odom)

    def received(
        self, number: int, got: Receptions, data: MessageData, topics: Collection[str]
    ) -> Iterator[tuple[str, bytes]]:
        """Yield what the station of this number decoded in a step, for those of `topics`."""
        now_ms = (got.step + 1) * STEP_MS
        messages = [
            self._safety_message(got, got.beacon[row], got.slot[row], data.by_sequence)
            for row in np.flatnonzero(got.receiver == number)
        ]
        states = [one for one in messages if one.service in STATE_SERVICES]
        if "inbox" in topics:
            senders = got.payloads.sender[got.payloads.partner == number]
            inbox = kind("v2x_msgs/Inbox")(markers.header(now_ms), messages, senders)
            yield "inbox", cdr.serialised(inbox)
        if "heard" in topics:
            for state in states:
                yield "heard", cdr.serialised(self._as_odometry(state))
        if "objects" in topics:
            yield "objects", cdr.serialised(self._objects(states, now_ms))
        if "etsi" in topics:
            for one in (one for one in messages if one.service in BTP_PORTS):
                packet = kind("udp_msgs/UdpPacket")(one.header, "", src_port=0, data=one.data)
                yield "etsi", cdr.serialised(packet)

    def _safety_message(
        self, got: Receptions, row: int, slot: int, data: Mapping[int, bytes]
    ) -> Any:
        beacons = got.beacons
        sampled_ms = int(beacons.step[row]) * STEP_MS
        return kind("v2x_msgs/SafetyMessage")(
            header=markers.header(sampled_ms),
            age_s=(int(slot + 1) * self._scenario.radio.slot_ms - sampled_ms) / 1000,
            bits=int(got.bits[row]),
            behaviours=list(behaviour_names(max(beacons.behaviours[row], 0))),
            data=np.frombuffer(data.get(beacons.sequence[row], b""), np.uint8),
            **{name: getattr(beacons, name)[row].item() for name in _COPIED},
        )

    def _as_odometry(self, state: Any) -> Any:
        pose = markers.pose((state.x_m, state.y_m, 0), state.yaw_rad)
        odom = _odometry(state.header, f"station{state.sender}", pose, state.speed_mps)
        odom.pose.covariance[[0, 7]] = self._scenario.safety.position_error_m**2  # Of x and y
        return odom

    def _objects(self, states: list[Any], now_ms: int) -> Any:
        """Each sender is a box, where and when its last message had it."""
        self._latest = {
            one.sender: one
            for one in (*self._latest.values(), *states)
            if now_ms - cdr.milliseconds_of(one.header) <= OLDEST_STEPS * STEP_MS
        }
        boxes = [markers.removal("", 0, markers.DELETE_ALL)]
        for sender, one in self._latest.items():
            has_size = not math.isnan(one.length_m)
            size_m = (one.length_m, one.width_m, CAR_SIZE_M[2]) if has_size else CAR_SIZE_M
            colour = markers.rgba(RISK_COLOURS[one.risk_class], 0.6)
            centre_m = (one.x_m, one.y_m, size_m[2] / 2)
            box = markers.marker(
                "heard", sender, markers.CUBE, colour, size_m, centre_m, one.yaw_rad
            )
            box.header = one.header
            boxes.append(box)
        return markers.array_of(boxes)


def _base_link(vehicle: str) -> str:
    return f"{ros_name(vehicle)}/base_link"


def _odometry(header: Any, child_frame: str, pose: Any, speed_mps: float) -> Any:
    vector = kind("geometry_msgs/Vector3")
    twist = kind("geometry_msgs/Twist")(linear=vector(speed_mps, 0, 0), angular=vector(0, 0, 0))
    return kind("nav_msgs/Odometry")(
        header,
        child_frame,
        kind("geometry_msgs/PoseWithCovariance")(pose, np.zeros(36)),
        kind("geometry_msgs/TwistWithCovariance")(twist, np.zeros(36)),
    )
