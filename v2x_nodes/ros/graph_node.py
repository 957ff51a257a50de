"""A node of the graph, which advances in lockstep: it blocks until its next input arrives."""

import functools
import gc
import importlib.util
import math
import os
import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

import rclpy
from builtin_interfaces.msg import Time
from rclpy.executors import SingleThreadedExecutor
from rclpy.impl.implementation_singleton import rclpy_implementation as _rclpy
from rclpy.node import Node
from rclpy.parameter import Parameter

# Humble and Jazzy define the event callbacks in different modules, and both have them in these.
from rclpy.publisher import Publisher, PublisherEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription, SubscriptionEventCallbacks

from v2x_nodes.core.errors import RunFailed
from v2x_nodes.results import codec
from v2x_nodes.results.qos import RING_QOS, Qos
from v2x_nodes.ros.graph import EACH_VEHICLE, HEARTBEATS, RAPID_TOPICS, TOPICS, VIEWER
from v2x_nodes.ros.job import START_UP_S, Job
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.ros.parameters import declare_settings

T = TypeVar("T")
POLL_S = 0.002  # How long `take` polls before it sleeps in the executor
TICK_S = 0.1  # The longest sleep in the executor
REPEAT_S = 1.0  # Between repeats of a first message to a user's node
MOST_COMPLAINTS = 100
MOST_VEHICLES = 5000  # The queue depth of a topic on which every vehicle publishes
NO_TYPE_SERVICE = Parameter("start_type_description_service", value=False)

_SPINNERS: list[SingleThreadedExecutor] = []


def shut_down() -> None:
    """Close DDS now. At the exit its threads could crash, and its shared memory would stay."""
    while _SPINNERS:
        spinner = _SPINNERS.pop()
        nodes = spinner.get_nodes()
        spinner.shutdown(0)
        for node in nodes:
            node.destroy_node()
    rclpy.try_shutdown()
    gc.collect()


def spinner_for(node: Node) -> SingleThreadedExecutor:
    """Return an executor of the node's own, which `shut_down` closes."""
    spinner = SingleThreadedExecutor()
    spinner.add_node(node)
    _SPINNERS.append(spinner)
    return spinner


def qos_profile(qos: Qos) -> QoSProfile:
    if qos.transient_local:
        return QoSProfile(depth=qos.depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    return QoSProfile(depth=qos.depth)


def stamp(milliseconds: int) -> Time:
    return Time(sec=milliseconds // 1000, nanosec=milliseconds % 1000 * 1_000_000)


@functools.cache
def installed(package: str) -> bool:
    return bool(importlib.util.find_spec(package))


def message_class(kind: str) -> Any:
    """Return rclpy's class for a name such as std_msgs/Header."""
    package, name = kind.split("/")
    return getattr(importlib.import_module(f"{package}.msg"), name)


def publisher_on(node: Node, kind: str, topic: str, qos: Qos) -> Publisher:
    """Create a publisher without the default event handlers, which slow the executor."""
    no_events = PublisherEventCallbacks(use_default_callbacks=False)
    return node.create_publisher(
        message_class(kind), topic, qos_profile(qos), event_callbacks=no_events
    )


class GraphNode(Node):
    """A node with the publishers and subscriptions that `graph.TOPICS` lists for it.

    Args:
        name: One of `graph.NODES`.
        ros: The run's namespace.
    """

    job: Job

    def __init__(self, name: str, ros: RosOptions) -> None:
        super().__init__(name, parameter_overrides=[NO_TYPE_SERVICE], **ros.node_options())
        self.ros = ros
        self.inputs: dict[str, deque[Any]] = {}
        self.outputs: dict[str, Publisher] = {}
        self._role = name  # A remap may change the node's name.
        self._sources: dict[str, Subscription] = {}
        self._heartbeats = HEARTBEATS.get(name, ())
        self._complaints: set[str] = set()
        self._spinner = spinner_for(self)
        self._spun_at = time.monotonic()
        self._wait_set = _rclpy.WaitSet(1, 0, 0, 0, 0, 0, self.context.handle)  # One subscription

    def with_job(self, job: Job) -> "GraphNode":
        self.job = job
        declare_settings(self, job.scenario)
        return self

    def destroy_node(self) -> None:
        self._wait_set.destroy_when_not_in_use()
        super().destroy_node()

    def open_topics(self) -> None:
        """Call it once the node can do its work, since the run begins when all publishers exist."""
        no_events = SubscriptionEventCallbacks(use_default_callbacks=False)
        for topic, entry in TOPICS.items():
            if self._role in entry.takers:
                keeps_last = self._role == VIEWER or topic in self._heartbeats
                self.inputs[topic] = deque(maxlen=1 if keeps_last else None)
                self._sources[topic] = self.create_subscription(
                    message_class(entry.type),
                    self.full_name(topic),
                    _appender(self.inputs[topic]),
                    _subscription_qos(self._role, entry.giver, self.job),
                    event_callbacks=no_events,
                    raw=True,
                )
        for topic, entry in TOPICS.items():
            if entry.giver == self._role:
                self.outputs[topic] = publisher_on(
                    self, entry.type, self.full_name(topic), RING_QOS
                )

    def full_name(self, topic: str) -> str:
        """Return the name to create a topic or a service with. ROS then applies any remap."""
        return self.ros.full_name(topic)

    def remapped(self, topic: str) -> str:
        """Return the name that a topic has in the graph."""
        return self.resolve_topic_name(self.full_name(topic))

    def give(self, topic: str, value: Any) -> None:
        self.outputs[topic].publish(codec.encode(value))

    def wait(self, done: Callable[[], object], timeout_s: float = math.inf) -> bool:
        """Spin until `done`, and say whether it came in time.

        No spin counts for more than a tick, so a suspended run or machine does not use the time up.
        A heartbeat starts it again.
        """
        waited_s = 0.0
        while not done():
            for topic in filter(self.inputs.get, self._heartbeats):
                self.inputs[topic].clear()
                waited_s = 0
            if waited_s >= timeout_s:
                return False
            began = time.monotonic()
            self.spin(TICK_S)
            waited_s += min(time.monotonic() - began, TICK_S)
        return True

    def spin(self, timeout_s: float) -> None:
        self._spinner.spin_once(timeout_s)
        self._spun_at = time.monotonic()

    def complain(self, text: str) -> None:
        """Warn of a problem that does not stop the run. Each text is logged only once."""
        if text not in self._complaints and len(self._complaints) < MOST_COMPLAINTS:
            self._complaints.add(text)
            self.get_logger().warning(text)

    def repeat(self, give: Callable[[], None], answer_topic: str) -> None:
        """Call `give` again until an answer comes.

        A user's node with the default QoS misses what is sent before it has matched.
        """
        for _ in range(round(START_UP_S / REPEAT_S)):
            if self.wait(self.inputs[answer_topic].__len__, REPEAT_S):
                return
            give()

    def take(self, topic: str, kind: type[T], timeout_s: float = math.inf) -> T:
        """Block until the topic's next message arrives, and decode it as `kind`."""
        queue = self.inputs[topic]
        self._poll(topic)
        if not queue and len(list(self.subscriptions)) == len(self._sources):
            self._sleep_on(topic)
        if time.monotonic() > self._spun_at + TICK_S:  # For the parameter services
            self.spin(0)
        if not self.wait(queue.__len__, timeout_s):
            raise RunFailed(
                f"the node '{TOPICS[topic].giver}' fell silent: "
                f"nothing came on {self.remapped(topic)} for {timeout_s:g} s"
            )
        return codec.decode(kind, queue.popleft())

    def _poll(self, topic: str) -> None:
        """A rapid topic's message comes sooner than the executor could sleep and wake again.

        Any other topic is tried only once, since polling takes a core from the nodes at work.
        """
        queue = self.inputs[topic]
        source = self._sources[topic]
        end = time.monotonic() + (POLL_S if topic in RAPID_TOPICS else 0)
        while not queue:
            if taken := source.handle.take_message(source.msg_type, source.raw):
                queue.append(taken[0])
            elif time.monotonic() > end:
                return
            else:
                os.sched_yield()

    def _sleep_on(self, topic: str) -> None:
        """Wait a tick for this topic alone, which costs far less than the executor.

        It suits only a node that subscribes to nothing beyond the ring.
        """
        self._wait_set.clear_entities()
        self._wait_set.add_subscription(self._sources[topic].handle)
        self._wait_set.wait(round(TICK_S * 1e9))
        self._poll(topic)


def _appender(queue: deque[Any]) -> Callable[[Any], None]:
    """rclpy inspects a callback's signature, which a built-in method lacks."""
    return lambda message: queue.append(message)


def _subscription_qos(subscriber: str, publisher: str, job: Job) -> QoSProfile:
    if subscriber == VIEWER:
        return QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
    if publisher in job.external:
        return QoSProfile(depth=10)  # It must match a publisher with the default QoS.
    if publisher == EACH_VEHICLE:
        return qos_profile(RING_QOS._replace(depth=MOST_VEHICLES))
    return qos_profile(RING_QOS)
