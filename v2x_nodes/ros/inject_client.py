"""Ask a live run to make a driver misbehave."""

import os

import rclpy
from rclpy.signals import SignalHandlerOptions
from v2x_msgs.srv import Inject

from v2x_nodes.errors import BadInput, RunFailed
from v2x_nodes.ros.graph import INJECT_SERVICE, full_name

TIMEOUT_S = 15.0


def request_injection(
    namespace: str, vehicle: str, behaviour: str, duration_s: float | None
) -> str:
    """Return the run's answer."""
    service = full_name(namespace, INJECT_SERVICE)
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = rclpy.create_node(f"_v2x_inject_{os.getpid()}", start_parameter_services=False)
        client = node.create_client(Inject, service)
        if not client.wait_for_service(TIMEOUT_S):
            raise RunFailed(
                f"no live run offers {service}; start one with `v2x run manhattan --ros`"
            )
        answer = client.call_async(
            Inject.Request(vehicle=vehicle, behaviour=behaviour, duration_s=duration_s or 0.0)
        )
        rclpy.spin_until_future_complete(node, answer, timeout_sec=TIMEOUT_S)
    finally:
        rclpy.try_shutdown()
    if (reply := answer.result()) is None:
        raise RunFailed(
            "the run did not answer. If it is paused, it takes the request when it goes on."
        )
    if reply.error:
        raise (
            BadInput(reply.message)
            if reply.error == reply.BAD_REQUEST
            else RunFailed(reply.message)
        )
    return reply.message
