"""An allocator as a ROS 2 node of its own, which sends on the quietest sub-channel.

v2x run manhattan --ros --set allocator=external
python examples/allocator_node.py
"""

import contextlib

import numpy as np
import rclpy
from rclpy.executors import ExternalShutdownException
from v2x_msgs.msg import Allocations, Observations


def answer(seen):
    interference_mw = np.reshape(seen.interference_mw, (-1, seen.subchannels))
    quietest = interference_mw.argmin(axis=1).tolist()
    return Allocations(slot=seen.slot, subchannel=quietest, power_dbm=[23.0] * len(quietest))


rclpy.init()
node = rclpy.create_node("my_allocator")
output = node.create_publisher(Allocations, "v2x/allocations", 10)
node.create_subscription(
    Observations, "v2x/observations", lambda seen: output.publish(answer(seen)), 10
)
with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
    rclpy.spin(node)
