"""Pacing, pausing and single-stepping of a live run, and the publishing of /clock."""

import math
import time
from collections.abc import Callable

from rcl_interfaces.msg import SetParametersResult
from rclpy.parameter import Parameter
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Float64, String
from std_srvs.srv import SetBool, Trigger

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import PACE_TOPIC, PAUSE_SERVICE, STEP_SERVICE, WAITING_TOPIC
from v2x_nodes.ros.graph_node import TICK_S, GraphNode, stamp
from v2x_nodes.ros.parameters import check_live, declare_live
from v2x_nodes.scenario.clock import STEP_MS, STEP_S

HEARTBEAT_S = 0.3


class Pacer:
    """Decides when the next step may begin.

    Args:
        node: The traffic node, which gains the parameters, services and topic that steer the run.
    """

    def __init__(self, node: GraphNode) -> None:
        self._node = node
        self._tick_ms = 1000 // node.job.scenario.ego.clock_hz
        self._clock_ms = -self._tick_ms
        self._step_began_s = self._last_heartbeat_s = time.monotonic()
        self._steps_granted = 0
        declare_live(node, {"pace": float(node.job.pace), "paused": node.job.paused})
        node.add_on_set_parameters_callback(self._check)
        node.create_service(SetBool, node.full_name(PAUSE_SERVICE), self._pause)
        node.create_service(Trigger, node.full_name(STEP_SERVICE), self._grant_step)
        node.create_subscription(Float64, node.full_name(PACE_TOPIC), self._set_pace, 10)

    @property
    def _pace(self) -> float:
        return self._node.get_parameter("pace").value

    @property
    def _paused(self) -> bool:
        return self._node.get_parameter("paused").value

    def start(self) -> None:
        """Call it just before the first step."""
        self._step_began_s = time.monotonic()

    def tick_to(self, milliseconds: float) -> None:
        while self._clock_ms + self._tick_ms <= milliseconds:
            self._clock_ms += self._tick_ms
            self._node.outputs["clock"].publish(Clock(clock=stamp(self._clock_ms)))

    def finish_step(self, step: int, answered: Callable[[], object], least_s: float = 0) -> None:
        """Wait for the ring and for the step's share of wall time, and run the clock meanwhile."""
        while True:
            span_s = max(STEP_S / self._pace if self._pace else 0, least_s)
            passed_s = time.monotonic() - self._step_began_s
            share = min(passed_s / span_s, 0.999) if span_s else 0
            self.tick_to((step + share) * STEP_MS)
            if answered() and passed_s >= span_s:
                break
            if answered():
                self._heartbeat("keeping to the pace")
            to_tick_s = span_s * self._tick_ms / STEP_MS
            self._node.spin(
                min(to_tick_s - passed_s % to_tick_s, TICK_S) if passed_s < span_s else TICK_S
            )
        self._node.spin(0)  # Serve pause and pace requests, even at full speed.
        self.hold(lambda: not self._paused or self._steps_granted, "paused")
        self._steps_granted = max(self._steps_granted - 1, 0)
        # After a delay, catch up by one step at most.
        self._step_began_s = max(self._step_began_s + span_s, time.monotonic() - span_s)

    def hold(self, done: Callable[[], object], reason: str, timeout_s: float = math.inf) -> None:
        """Wait for `done`. Send heartbeats, and repeat the clock for nodes that join late."""
        end = time.monotonic() + timeout_s
        while not done() and time.monotonic() < end:
            self._node.spin(TICK_S)
            if not done() and self._heartbeat(reason):
                self._node.outputs["clock"].publish(Clock(clock=stamp(self._clock_ms)))

    def _heartbeat(self, reason: str) -> bool:
        """If one is due, publish a heartbeat, which keeps the other nodes from timing out."""
        due = time.monotonic() > max(self._last_heartbeat_s, self._step_began_s) + HEARTBEAT_S
        if due:
            self._last_heartbeat_s = time.monotonic()
            self._node.outputs[WAITING_TOPIC].publish(String(data=reason))
        return due

    def _pause(self, request: SetBool.Request, reply: SetBool.Response) -> SetBool.Response:
        self._set("paused", request.data)
        self._steps_granted = 0
        reply.success = True
        reply.message = "paused" if request.data else "running"
        return reply

    def _grant_step(self, _: Trigger.Request, reply: Trigger.Response) -> Trigger.Response:
        self._set("paused", True)
        self._steps_granted += 1
        reply.success = True
        reply.message = "one step, and then paused"
        return reply

    def _set_pace(self, message: Float64) -> None:
        result = self._set("pace", message.data)
        if not result.successful:
            self._node.complain(result.reason)

    def _set(self, name: str, value: object) -> SetParametersResult:
        return self._node.set_parameters_atomically([Parameter(name, value=value)])

    def _check(self, parameters: list[Parameter]) -> SetParametersResult:
        try:
            check_live({parameter.name: parameter.value for parameter in parameters})
        except BadInput as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)
