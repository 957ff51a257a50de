"""A node of the graph, which advances in lockstep: it blocks until its next input arrives."""

import gc
import importlib.util
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

import rclpy
from builtin_interfaces.msg import Time
from rclpy.event_handler import PublisherEventCallbacks, SubscriptionEventCallbacks
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription

from v2x_nodes.core.errors import RunFailed
from v2x_nodes.results import codec
from v2x_nodes.ros.graph import EACH_VEHICLE, HEARTBEATS, TOPICS, VIEWER, full_name
from v2x_nodes.ros.job import Job

T = TypeVar("T")
POLL_S = 0.002  # How long `take` polls before it sleeps in the executor
TICK_S = 0.1  # The longest sleep in the executor
REPEAT_S = 1.0  # Between repeats of a first message to a user's node
MOST_COMPLAINTS = 100
MOST_VEHICLES = 5000  # The queue depth of a topic on which every vehicle publishes
START_UP_S = 300.0  # Enough to compile every kernel and to make a thousand nodes

_SPINNERS: list[SingleThreadedExecutor] = []


def shut_down() -> None:
    """A forked process runs no finalisers, and DDS frees its shared memory only in those."""
    while _SPINNERS:
        _SPINNERS.pop().shutdown(0)
    rclpy.try_shutdown()
    gc.collect()


def ring_qos(depth: int) -> QoSProfile:
    """Reliable and transient-local, so that nothing is lost even before both ends have matched."""
    return QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def stamp(milliseconds: int) -> Time:
    return Time(sec=milliseconds // 1000, nanosec=milliseconds % 1000 * 1_000_000)


def installed(package: str) -> bool:
    return bool(importlib.util.find_spec(package))


def message_type(topic: str) -> Any:
    package, name = TOPICS[topic].type.split("/")
    return getattr(importlib.import_module(f"{package}.msg"), name)


class PublishingNode(Node):
    """A node with the publishers of its role, and without the default services, which are slow.

    Args:
        name: The node's name.
        namespace: Its namespace, below that of the run.
        role: The publisher in `graph.TOPICS` whose topics it publishes.
        job: The run that it belongs to.
    """

    def __init__(self, name: str, namespace: str, role: str, job: Job) -> None:
        super().__init__(
            name,
            namespace=full_name(job.namespace, namespace),
            enable_rosout=False,
            start_parameter_services=False,
            parameter_overrides=[Parameter("start_type_description_service", value=False)],
        )
        self.job = job
        no_events = PublisherEventCallbacks(use_default_callbacks=False)
        self.outputs = {
            topic: self.create_publisher(
                message_type(topic), self.resolve(topic), ring_qos(10), event_callbacks=no_events
            )
            for topic, entry in TOPICS.items()
            if entry.giver == role
        }

    def resolve(self, topic: str) -> str:
        return full_name(self.job.namespace, topic)

    def give(self, topic: str, value: Any) -> None:
        self.outputs[topic].publish(codec.encode(value))


class GraphNode(PublishingNode):
    """A node with the publishers and subscriptions that `graph.TOPICS` lists for it.

    Args:
        name: One of `graph.NODES`.
        job: The run that it belongs to.
    """

    def __init__(self, name: str, job: Job) -> None:
        super().__init__(name, "v2x", name, job)
        self.inputs: dict[str, deque[Any]] = {}
        self._sources: dict[str, Subscription] = {}
        self._heartbeats = HEARTBEATS.get(name, ())
        no_events = SubscriptionEventCallbacks(use_default_callbacks=False)
        for topic, entry in TOPICS.items():
            if name in entry.takers:
                self.inputs[topic] = deque(
                    maxlen=1 if name == VIEWER or topic in self._heartbeats else None
                )
                self._sources[topic] = self.create_subscription(
                    message_type(topic),
                    self.resolve(topic),
                    _appender(self.inputs[topic]),
                    _subscription_qos(name, entry.giver, job),
                    event_callbacks=no_events,
                    raw=True,
                )
        self._complaints: set[str] = set()
        self._spinner = SingleThreadedExecutor()
        self._spinner.add_node(self)
        _SPINNERS.append(self._spinner)

    def wait(self, done: Callable[[], object], timeout_s: float | None = None) -> bool:
        """Spin until `done`, and say whether it came in time.

        The time is counted in idle ticks, so a suspended run or machine does not use it up.
        A heartbeat starts it again.
        """
        ticks = 0
        while not done():
            for topic in filter(self.inputs.get, self._heartbeats):
                self.inputs[topic].clear()
                ticks = 0
            if timeout_s is not None and ticks * TICK_S >= timeout_s:
                return False
            self.spin(TICK_S)
            ticks += 1
        return True

    def spin(self, timeout_s: float) -> None:
        self._spinner.spin_once(timeout_s)

    def complain(self, text: str) -> None:
        """Warn of a problem that does not stop the run. Each text is printed only once."""
        if text not in self._complaints and len(self._complaints) < MOST_COMPLAINTS:
            self._complaints.add(text)
            print(f"v2x: {text}", file=sys.stderr, flush=True)

    def repeat(self, give: Callable[[], None], answer_topic: str) -> None:
        """Call `give` again until an answer comes.

        A user's node with the default QoS misses what is sent before it has matched.
        """
        for _ in range(round(START_UP_S / REPEAT_S)):
            if self.wait(self.inputs[answer_topic].__len__, REPEAT_S):
                return
            give()

    def take(self, topic: str, kind: type[T], timeout_s: float | None = None) -> T:
        """Block until the topic's next message arrives, and decode it as `kind`."""
        queue = self.inputs[topic]
        self._poll(topic)
        if not self.wait(queue.__len__, timeout_s):
            raise RunFailed(
                f"the node '{TOPICS[topic].giver}' fell silent: "
                f"nothing came on {self.resolve(topic)} for {timeout_s:g} s"
            )
        return codec.decode(kind, queue.popleft())

    def _poll(self, topic: str) -> None:
        """Most answers come sooner than the executor could go to sleep and wake again."""
        queue = self.inputs[topic]
        source = self._sources[topic]
        end = time.monotonic() + POLL_S
        while not queue and time.monotonic() < end:
            if taken := source.handle.take_message(source.msg_type, source.raw):
                queue.append(taken[0])
            else:
                os.sched_yield()


def _appender(queue: deque[Any]) -> Callable[[Any], None]:
    """rclpy inspects a callback's signature, which a built-in method lacks."""
    return lambda message: queue.append(message)


def _subscription_qos(subscriber: str, publisher: str, job: Job) -> QoSProfile:
    if subscriber == VIEWER:
        return QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
    if publisher in job.external:
        return QoSProfile(depth=10)  # It must match a publisher with the default QoS.
    return ring_qos(MOST_VEHICLES if publisher == EACH_VEHICLE else 10)
