"""The one table of the ROS graph. Nodes get their publishers and subscriptions from it.

The launch files and setup.py read it too, so it uses the standard library alone.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from v2x_nodes.core.errors import BadInput, unknown

# Each is a process and an executable, whose code is the module v2x_nodes.ros.nodes.<name>.
NODES = ("traffic", "vehicles", "tbs_agent", "allocator", "channel", "viz")
EACH_VEHICLE = "each vehicle"  # A node of its own, in the process `vehicles`
VIEWER = "viz"  # The ring never waits for it
WAITING_TOPIC = "v2x/waiting"  # Why the next step has not begun


class Topic(NamedTuple):
    type: str
    giver: str
    takers: tuple[str, ...] = ()


TOPICS = {
    "clock": Topic("rosgraph_msgs/Clock", "traffic"),
    "v2x/traffic": Topic("v2x_msgs/Traffic", "traffic", ("vehicles", "channel", "viz")),
    "v2x/channel_state": Topic("v2x_msgs/ChannelState", EACH_VEHICLE, ("tbs_agent",)),
    "v2x/driver_context": Topic("v2x_msgs/DriverContext", EACH_VEHICLE, ("tbs_agent",)),
    "v2x/outbox": Topic("v2x_msgs/Outbox", "vehicles", ("channel", "tbs_agent")),
    "v2x/block_sizes": Topic("v2x_msgs/BlockSizes", "tbs_agent", ("channel",)),
    "v2x/observations": Topic("v2x_msgs/Observations", "channel", ("allocator",)),
    "v2x/allocations": Topic("v2x_msgs/Allocations", "allocator", ("channel",)),
    "v2x/contract": Topic("v2x_msgs/Contract", "allocator", ("channel",)),
    "v2x/requests": Topic("v2x_msgs/Requests", "channel", ("allocator",)),
    "v2x/grants": Topic("v2x_msgs/Grants", "allocator", ("channel",)),
    "v2x/receptions": Topic("v2x_msgs/Receptions", "channel", ("vehicles", "viz")),
    "v2x/measurements": Topic("v2x_msgs/Measurements", "channel", ("vehicles", "allocator")),
    "v2x/feedback": Topic("v2x_msgs/Feedback", "channel", ("tbs_agent",)),
    "v2x/driver_commands": Topic(
        "v2x_msgs/DriverCommands", "vehicles", ("traffic", "channel", "viz")
    ),
    WAITING_TOPIC: Topic("std_msgs/String", "traffic", ("channel", "allocator")),
    "v2x/kpis": Topic("v2x_msgs/Kpis", "channel"),
    "v2x/markers": Topic("visualization_msgs/MarkerArray", "viz"),
}
# By node, the topics that it takes only as signs that the run is alive
HEARTBEATS = {"channel": (WAITING_TOPIC,), "allocator": (WAITING_TOPIC, "v2x/measurements")}
# These have many messages in a step.
RAPID_TOPICS = (
    *("v2x/observations", "v2x/allocations", "v2x/requests", "v2x/grants"),
    *("v2x/channel_state", "v2x/driver_context"),
)
OUR_ALLOCATORS_TOPICS = ("v2x/contract", "v2x/grants")  # A user's own node gives neither.
INJECT_SERVICE = "v2x/inject"
PAUSE_SERVICE = "v2x/pause"
STEP_SERVICE = "v2x/step"
PACE_TOPIC = "v2x/pace"
SELECT_TOPIC = "v2x/select"
CLICK_TOPIC = "clicked_point"
BEGUN = "The run has begun."  # `v2x run` prints this at the first step, and launch waits for it.


def full_name(namespace: str, name: str) -> str:
    return "/" + "/".join(filter(None, [namespace.strip("/"), name]))


def check_namespace(namespace: str, option: str = "--namespace") -> None:
    is_name = re.fullmatch(r"(/?[A-Za-z]\w*(/[A-Za-z]\w*)*)?/?", namespace, re.ASCII)
    if not is_name or len(namespace) > 100:
        raise BadInput(f"{option}: '{namespace}' is not a ROS name; use letters, digits and _")


def nodes_named(texts: Iterable[str], option: str) -> list[str]:
    """Return the nodes that are listed with commas or spaces."""
    names = [name for text in texts for name in re.findall(r"[^\s,\[\]]+", text)]
    for name in names:
        if name not in NODES:
            raise BadInput(f"{option}: {unknown('node', name, NODES)}")
    return names


def injection_hint(namespace: str, open_network: bool) -> str:
    words = ["v2x inject random ignoring_signals"]
    if namespace.strip("/"):
        words.append(f"--namespace {namespace.strip('/')}")
    if open_network:
        words.append("--open-network")
    return f"To inject a risky driver, in another terminal: {' '.join(words)}"
