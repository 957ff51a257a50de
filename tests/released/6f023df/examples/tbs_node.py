"""A block-size policy as a ROS 2 node of its own, which sends Table II's sizes.

v2x run manhattan --ros --set tbs=external
python examples/tbs_node.py
"""

import contextlib

import numpy as np
import rclpy
from rclpy.executors import ExternalShutdownException
from v2x_msgs.msg import BlockSizes, Outbox

SIZES_BITS = np.array([152, 328, 712, 1032, 1032])


def answer(outbox):
    bits = SIZES_BITS[np.array(outbox.beacons.risk_class, int) - 1]
    return BlockSizes(step=outbox.step, vehicle=outbox.beacons.sender, bits=bits.tolist())


rclpy.init()
node = rclpy.create_node("my_tbs_agent")
output = node.create_publisher(BlockSizes, "v2x/block_sizes", 10)
node.create_subscription(Outbox, "v2x/outbox", lambda outbox: output.publish(answer(outbox)), 10)
with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
    rclpy.spin(node)
