"""One vehicle's node. What it offers to users is built only while someone subscribes."""

import importlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from nav_msgs.msg import Odometry
from v2x_msgs.msg import Inbox, SafetyMessage
from visualization_msgs.msg import MarkerArray

from v2x_nodes.results import cdr, markers
from v2x_nodes.ros.graph import EACH_VEHICLE, ros_name
from v2x_nodes.ros.graph_node import PublishingNode, installed
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.poses import header_at, milliseconds_of, pose_at
from v2x_nodes.scenario.behaviours import RISK_COLOURS, behaviour_names
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.traffic.state import CAR_SIZE_M, Traffic
from v2x_nodes.vehicles.services.messages import Beacons, Receptions, Service
from v2x_nodes.vehicles.tracks import OLDEST_STEPS

_COPIED = [name for name in vars(Beacons.empty()) if name not in ("sequence", "step", "behaviours")]


class VehicleNode(PublishingNode):
    def __init__(self, name: str, job: Job) -> None:
        super().__init__(ros_name(name), "v2x/vehicles", EACH_VEHICLE, job)
        kinds = {"odom": Odometry, "inbox": Inbox}
        if name in job.scenario.traffic.egos:
            kinds |= {"heard": Odometry, "objects": MarkerArray}
        if job.scenario.messages.etsi and installed("udp_msgs"):
            kinds["etsi"] = importlib.import_module("udp_msgs.msg").UdpPacket
        self._offers = {
            topic: self.create_publisher(kind, f"~/{topic}", 200) for topic, kind in kinds.items()
        }
        self._latest: dict[int, SafetyMessage] = {}  # By sender

    def publish_odom(self, traffic: Traffic, row: int) -> None:
        if self._wanted("odom"):
            odom = Odometry(
                header=header_at(traffic.step * STEP_MS),
                child_frame_id=f"{self.get_name()}/base_link",
            )
            odom.pose.pose = pose_at(traffic.x_m[row], traffic.y_m[row], traffic.yaw_rad[row])
            odom.twist.twist.linear.x = float(traffic.speed_mps[row])
            odom.twist.twist.angular.z = float(traffic.signals.yaw_rate_radps[row])
            self._offers["odom"].publish(odom)

    def publish_received(self, number: int, got: Receptions, data: Mapping[int, bytes]) -> None:
        """`data` is what messages carry beside their fields, by their sequence number."""
        if not any(self._wanted(topic) for topic in self._offers if topic != "odom"):
            return
        now_ms = (got.step + 1) * STEP_MS
        rows = np.flatnonzero(got.receiver == number)
        messages = [self._message(got, got.beacon[row], got.slot[row], data) for row in rows]
        senders = got.payloads.sender[got.payloads.partner == number].tolist()
        self._offer(
            "inbox",
            lambda: [Inbox(header=header_at(now_ms), messages=messages, payload_senders=senders)],
        )
        states = [one for one in messages if one.service != Service.USER_DATA]
        self._offer("heard", lambda: map(self._as_odometry, states))
        self._offer("objects", lambda: [self._objects(states, now_ms)])
        self._offer(
            "etsi",
            lambda: (
                self._offers["etsi"].msg_type(header=one.header, data=one.data) for one in messages
            ),
        )

    def _wanted(self, topic: str) -> bool:
        return topic in self._offers and self._offers[topic].get_subscription_count() > 0

    def _offer(self, topic: str, build: Callable[[], Iterable[Any]]) -> None:
        for message in build() if self._wanted(topic) else ():
            self._offers[topic].publish(message)

    def _message(
        self, got: Receptions, row: int, slot: int, data: Mapping[int, bytes]
    ) -> SafetyMessage:
        beacons = got.beacons
        sampled_ms = int(beacons.step[row]) * STEP_MS
        return SafetyMessage(
            header=header_at(sampled_ms),
            age_s=(int(slot + 1) * self.job.scenario.radio.slot_ms - sampled_ms) / 1000,
            bits=int(got.bits[row]),
            behaviours=list(behaviour_names(max(beacons.behaviours[row], 0))),
            data=data.get(beacons.sequence[row], b""),
            **{name: getattr(beacons, name)[row].item() for name in _COPIED},
        )

    def _as_odometry(self, message: SafetyMessage) -> Odometry:
        odom = Odometry(header=message.header, child_frame_id=f"station{message.sender}")
        odom.pose.pose = pose_at(message.x_m, message.y_m, message.yaw_rad)
        odom.pose.covariance[[0, 7]] = self.job.scenario.safety.position_error_m**2
        odom.twist.twist.linear.x = message.speed_mps
        return odom

    def _objects(self, messages: list[SafetyMessage], now_ms: int) -> bytes:
        """Each sender is a box, where and when its last message had it."""
        self._latest = {
            one.sender: one
            for one in (*self._latest.values(), *messages)
            if now_ms - milliseconds_of(one.header) <= OLDEST_STEPS * STEP_MS
        }
        boxes = [markers.removal("", 0, markers.DELETE_ALL)]
        for sender, one in self._latest.items():
            size_m = (
                CAR_SIZE_M if np.isnan(one.length_m) else (one.length_m, one.width_m, CAR_SIZE_M[2])
            )
            colour = markers.rgba(RISK_COLOURS[one.risk_class], 0.6)
            centre_m = (one.x_m, one.y_m, size_m[2] / 2)
            box = markers.marker(
                "heard", sender, markers.CUBE, colour, size_m, centre_m, one.yaw_rad
            )
            box.header = markers.header(round(milliseconds_of(one.header)))
            boxes.append(box)
        return cdr.serialised(markers.array_of(boxes))
