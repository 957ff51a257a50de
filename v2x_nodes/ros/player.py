"""Publish a recording again, with its clock."""

import math
import time

from rclpy.duration import Duration
from rclpy.publisher import Publisher

from v2x_nodes.results.playback import Playback
from v2x_nodes.ros import run_socket
from v2x_nodes.ros.graph_node import installed, message_class, qos_profile, shut_down, spinner_for
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.scenario.clock import STEP_S

FIRST_SUBSCRIBER_S = 6.0  # Two periods of a DDS participant's announcements
DISCOVERY_S = 2.0  # A subscription that has not matched yet would miss the first messages.
ACKNOWLEDGE_S = 5.0


class Player:
    """The node /v2x/player.

    Args:
        playback: The recording.
        ros: The namespace to play it in, and any remaps.
    """

    def __init__(self, playback: Playback, ros: RosOptions) -> None:
        self._playback = playback
        self._node = ros.create_node("player")
        self._spinner = spinner_for(self._node)
        self._publishers: dict[str, Publisher] = {}
        for name, kind, qos in playback.topics.values():
            package = kind.partition("/")[0]
            if installed(package):
                self._publishers[name] = self._node.create_publisher(
                    message_class(kind), ros.full_name(name), qos_profile(qos)
                )
            else:
                self._node.get_logger().info(f"Leaving out /{name}, since {package} is missing.")

    def await_subscribers(self, without_limit: bool) -> None:
        """Wait for a first subscription, and then until no further one appears."""
        log = self._node.get_logger()
        if without_limit:
            log.info("Waiting for a subscriber.")
        deadline = time.monotonic() + (math.inf if without_limit else FIRST_SUBSCRIBER_S)
        while not self._subscriptions() and time.monotonic() < deadline:
            self._spinner.spin_once(STEP_S)
        if not self._subscriptions():
            log.warning("Playing to no subscriber. With --wait, it would wait for one.")
        counted = 0
        while counted < (count := self._subscriptions()):
            counted = count
            self._spin_until(time.monotonic() + DISCOVERY_S)

    def play(self, pace: float) -> float:
        """Return the simulated time of the last message."""
        time_s = 0.0
        due = time.monotonic()
        for message in self._playback.messages():
            if pace and message.time_s > time_s:  # After a delay, catch up by one step at most.
                due = max(due + (message.time_s - time_s) / pace, time.monotonic() - STEP_S / pace)
                self._spin_until(due)
            time_s = message.time_s
            if message.topic in self._publishers:
                self._publishers[message.topic].publish(message.data)
        deadline = time.monotonic() + ACKNOWLEDGE_S
        for publisher in self._publishers.values():
            publisher.wait_for_all_acked(Duration(seconds=max(0, deadline - time.monotonic())))
        return time_s

    def _spin_until(self, due: float) -> None:
        while (left_s := due - time.monotonic()) > 0:
            self._spinner.spin_once(min(left_s, STEP_S))

    def _subscriptions(self) -> int:
        return sum(publisher.get_subscription_count() for publisher in self._publishers.values())


def play(playback: Playback, ros: RosOptions, pace: float, wait: bool) -> float:
    """Play it once. A namespace with a live run is refused, since that would take the messages."""
    with run_socket.holding(ros.namespace):
        ros.init()
        try:
            player = Player(playback, ros)
            player.await_subscribers(without_limit=wait)
            return player.play(pace)
        finally:
            shut_down()
