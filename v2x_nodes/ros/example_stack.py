"""A small driving stack, whose node needs only rclpy and standard messages.

It drives east through the junction of `ego_crossing`, and brakes for what it hears by radio.
"""

import contextlib
import math
import signal
import sys

import rclpy
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from rosgraph_msgs.msg import Clock

from v2x_nodes.core.caches import replace_read_only_folders
from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.loopback import keep_on_loopback

ROUTE_M = (complex(-62, -1.75), complex(240, -1.75))  # Points are x + iy, in the frame map.
CRUISE_MPS = 12.0
ACCEL_MPS2 = 2.0
BRAKE_MPS2 = 6.0
LOOK_AHEAD_S = 3.0
CLEARANCE_M = 5.5


def seconds(stamp: object) -> float:
    return stamp.sec + stamp.nanosec / 1e9  # type: ignore[attr-defined]


class Stack(Node):
    def __init__(self) -> None:
        super().__init__("example_stack")
        self.place = ROUTE_M[0]
        self.speed = CRUISE_MPS
        self.time_s = 0.0
        self.direction = (ROUTE_M[1] - ROUTE_M[0]) / abs(ROUTE_M[1] - ROUTE_M[0])
        self.others: dict[str, Odometry] = {}
        self.output = self.create_publisher(Odometry, "v2x/vehicles/ego/odom_in", 10)
        self.create_subscription(Odometry, "v2x/vehicles/ego/heard", self.hear, 200)
        self.create_subscription(Clock, "clock", self.drive, 10)

    def hear(self, other: Odometry) -> None:
        self.others[other.child_frame_id] = other

    def drive(self, clock: Clock) -> None:
        passed_s = seconds(clock.clock) - self.time_s
        self.time_s = seconds(clock.clock)
        at_end = abs(ROUTE_M[1] - self.place) < CRUISE_MPS**2 / BRAKE_MPS2
        must_brake = at_end or any(map(self.is_threat, self.others.values()))
        accel = -BRAKE_MPS2 if must_brake else ACCEL_MPS2
        self.speed = min(max(self.speed + accel * passed_s, 0.0), CRUISE_MPS)
        self.place += self.direction * self.speed * passed_s

        odom = Odometry()
        odom.header.stamp = clock.clock
        odom.header.frame_id = "map"
        odom.pose.pose.position.x, odom.pose.pose.position.y = self.place.real, self.place.imag
        yaw = math.atan2(self.direction.imag, self.direction.real)
        odom.pose.pose.orientation.z = math.sin(yaw / 2)
        odom.pose.pose.orientation.w = math.cos(yaw / 2)
        odom.twist.twist.linear.x = self.speed
        self.output.publish(odom)

    def is_threat(self, other: Odometry) -> bool:
        """Would a moving vehicle pass too near, if both drove straight on?"""
        pose = other.pose.pose
        age_s = self.time_s - seconds(other.header.stamp)
        heading = complex(pose.orientation.w, pose.orientation.z) ** 2  # w + iz has half the yaw.
        velocity = other.twist.twist.linear.x * heading
        apart = complex(pose.position.x, pose.position.y) + velocity * age_s - self.place
        closing = velocity - self.direction * CRUISE_MPS
        times_s = (LOOK_AHEAD_S * k / 30 for k in range(31))
        return (
            age_s < 1.5
            and abs(velocity) > 1
            and any(abs(apart + closing * t) < CLEARANCE_M for t in times_s)
        )


def main() -> None:
    if "--open-network" not in sys.argv:
        try:
            keep_on_loopback()
        except BadInput as error:
            print(f"v2x_example_stack: error: {error}", file=sys.stderr)
            sys.exit(error.exit_status)
    replace_read_only_folders()
    # With rclpy's own handlers, a signal during the start is lost or ends in a traceback.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        stack = Stack()
        while True:
            rclpy.spin_once(stack, timeout_sec=0.2)


if __name__ == "__main__":
    main()
