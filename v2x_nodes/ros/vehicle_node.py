"""One vehicle's node. Its `odom` and `inbox` are built only while someone subscribes."""

import math

import numpy as np
from nav_msgs.msg import Odometry
from std_msgs.msg import Header
from v2x_msgs.msg import Inbox, SafetyMessage

from v2x_nodes.radio.contract import Receptions
from v2x_nodes.ros.graph import EACH_VEHICLE, FRAME
from v2x_nodes.ros.graph_node import PublishingNode, stamp
from v2x_nodes.ros.job import Job
from v2x_nodes.scenario.behaviours import behaviour_names
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.traffic.state import Traffic

_COPIED = (
    "sender",
    "risk_class",
    "x_m",
    "y_m",
    "yaw_rad",
    "speed_mps",
    "accel_mps2",
    "length_m",
    "width_m",
)


class VehicleNode(PublishingNode):
    def __init__(self, name: str, number: int, job: Job) -> None:
        super().__init__(name, "v2x/vehicles", EACH_VEHICLE, job)
        self._number = number
        self._odom = self.create_publisher(Odometry, "~/odom", 10)
        self._inbox = self.create_publisher(Inbox, "~/inbox", 10)

    def publish_odom(self, traffic: Traffic, row: int) -> None:
        if not self._odom.get_subscription_count():
            return
        odom = Odometry(header=_header(traffic.step), child_frame_id=f"{self.get_name()}/base_link")
        pose, half_yaw = odom.pose.pose, traffic.yaw_rad[row] / 2
        pose.position.x, pose.position.y = float(traffic.x_m[row]), float(traffic.y_m[row])
        pose.orientation.z, pose.orientation.w = math.sin(half_yaw), math.cos(half_yaw)
        odom.twist.twist.linear.x = float(traffic.speed_mps[row])
        self._odom.publish(odom)

    def publish_inbox(self, receptions: Receptions) -> None:
        if not self._inbox.get_subscription_count():
            return
        payloads = receptions.payloads
        self._inbox.publish(
            Inbox(
                header=_header(receptions.step + 1),
                messages=[
                    self._message(receptions, receptions.beacon[row], receptions.slot[row])
                    for row in np.flatnonzero(receptions.receiver == self._number).tolist()
                ],
                payload_senders=payloads.sender[payloads.partner == self._number].tolist(),
            )
        )

    def _message(self, receptions: Receptions, row: int, slot: int) -> SafetyMessage:
        beacons, step = receptions.beacons, int(receptions.beacons.step[row])
        decoded_ms = int(slot + 1) * self.job.scenario.radio.slot_ms
        return SafetyMessage(
            header=_header(step),
            age_s=(decoded_ms - step * STEP_MS) / 1000,
            bits=int(receptions.bits[row]),
            behaviours=list(behaviour_names(max(beacons.behaviours[row], 0))),
            **{name: getattr(beacons, name)[row].item() for name in _COPIED},
        )


def _header(step: int) -> Header:
    return Header(stamp=stamp(step * STEP_MS), frame_id=FRAME)
