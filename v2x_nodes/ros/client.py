"""Clients of a live run's services and of its pace topic."""

import contextlib
import os
import time
from collections.abc import Iterator
from typing import Any

import rclpy
from rclpy.duration import Duration
from rclpy.node import Node
from std_msgs.msg import Float64
from std_srvs.srv import SetBool, Trigger
from v2x_msgs.srv import Inject

from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.ros.graph import INJECT_SERVICE, PACE_TOPIC, PAUSE_SERVICE, STEP_SERVICE
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.scenario.traffic import Event

TIMEOUT_S = 15.0


def inject(ros: RosOptions, event: Event) -> str:
    request = Inject.Request(
        vehicle=event.vehicle,
        behaviour=event.behaviour,
        duration_s=float(event.duration_s or 0),
        severity=float(-1 if event.severity is None else event.severity),
    )
    reply = _call(ros, INJECT_SERVICE, Inject, request)
    if reply.error:
        raise (BadInput if reply.error == reply.BAD_REQUEST else RunFailed)(reply.message)
    return reply.message


def pause(ros: RosOptions, paused: bool) -> str:
    return _call(ros, PAUSE_SERVICE, SetBool, SetBool.Request(data=paused)).message


def step(ros: RosOptions) -> str:
    return _call(ros, STEP_SERVICE, Trigger, Trigger.Request()).message


def set_pace(ros: RosOptions, pace: float) -> str:
    topic = ros.full_name(PACE_TOPIC)
    with _node(ros) as node:
        publisher = node.create_publisher(Float64, topic, 1)
        end = time.monotonic() + TIMEOUT_S
        while not publisher.get_subscription_count():
            if time.monotonic() > end:
                raise _no_run(topic)
            time.sleep(0.05)
        publisher.publish(Float64(data=pace))
        publisher.wait_for_all_acked(Duration(seconds=TIMEOUT_S))
    return f"at most {pace:g} × real time" if pace else "at full speed"


@contextlib.contextmanager
def _node(ros: RosOptions) -> Iterator[Node]:
    ros.init()
    try:
        yield ros.create_node(f"_client_{os.getpid()}", start_parameter_services=False)
    finally:
        rclpy.try_shutdown()


def _call(ros: RosOptions, name: str, kind: Any, request: Any) -> Any:
    service = ros.full_name(name)
    with _node(ros) as node:
        client = node.create_client(kind, service)
        if not client.wait_for_service(TIMEOUT_S):
            raise _no_run(service)
        future = client.call_async(request)
        rclpy.spin_until_future_complete(node, future, timeout_sec=TIMEOUT_S)
    if (reply := future.result()) is None:
        raise RunFailed("the run did not answer. If SUMO-GUI is paused, it will once you resume.")
    return reply


def _no_run(name: str) -> RunFailed:
    return RunFailed(
        f"no live run offers {name}; start one with `v2x run manhattan --ros`, "
        "or give the --namespace of yours"
    )
