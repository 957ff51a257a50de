"""The one table of the ROS graph. Nodes get their publishers and subscriptions from it."""

import hashlib
import re
from typing import NamedTuple

# Each is a process, whose code is the module v2x_nodes.ros.nodes.<name>.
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
OUR_ALLOCATORS_TOPICS = ("v2x/contract", "v2x/grants")  # A user's own node gives neither.
INJECT_SERVICE = "v2x/inject"
PAUSE_SERVICE = "v2x/pause"
STEP_SERVICE = "v2x/step"
PACE_TOPIC = "v2x/pace"
SELECT_TOPIC = "v2x/select"
CLICK_TOPIC = "clicked_point"


def full_name(namespace: str, name: str) -> str:
    return "/" + "/".join(filter(None, [namespace.strip("/"), name]))


def ros_name(vehicle: str) -> str:
    """Return a vehicle's id if ROS allows it as a name, or else one that no other id gives."""
    if re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9]){0,60}", vehicle):
        return vehicle
    readable = "_".join(re.findall(r"[A-Za-z0-9]+", vehicle[:40]))
    return "_".join(
        filter(None, ["id", readable, hashlib.sha256(vehicle.encode()).hexdigest()[:8]])
    )


def vehicle_topic(vehicle: str, topic: str) -> str:
    return f"v2x/vehicles/{ros_name(vehicle)}/{topic}"
