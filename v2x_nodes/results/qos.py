"""The QoS that our publishers offer, and its form in a recording."""

from collections.abc import Mapping
from typing import NamedTuple

from v2x_nodes.scenario.yaml_text import parse_yaml, to_yaml

_METADATA_KEY = "offered_qos_profiles"
# Humble's rosbag2 reads each policy only as the number that rmw gives it. Jazzy's takes both.
_KEEP_LAST = 1
_RELIABLE = 1
_TRANSIENT_LOCAL = 1
_VOLATILE = 2
_AUTOMATIC = 1
_FOREVER = {"sec": 9_223_372_036, "nsec": 854_775_807}


class Qos(NamedTuple):
    """A reliable profile that keeps the last `depth` messages."""

    depth: int
    transient_local: bool

    def as_metadata(self) -> dict[str, str]:
        """Return the metadata of an MCAP channel, as rosbag2 writes it."""
        profile = {
            "history": _KEEP_LAST,
            "depth": self.depth,
            "reliability": _RELIABLE,
            "durability": _TRANSIENT_LOCAL if self.transient_local else _VOLATILE,
            "deadline": dict(_FOREVER),
            "lifespan": dict(_FOREVER),
            "liveliness": _AUTOMATIC,
            "liveliness_lease_duration": dict(_FOREVER),
            "avoid_ros_namespace_conventions": False,
        }
        return {_METADATA_KEY: to_yaml([profile])}

    @classmethod
    def from_metadata(cls, metadata: Mapping[str, str]) -> "Qos":
        """The recordings of 0.1.0 name no QoS, and hold only topics of the ring."""
        profiles = parse_yaml(metadata.get(_METADATA_KEY, ""), _METADATA_KEY)
        if not profiles:
            return RING_QOS
        return cls(profiles[0]["depth"], profiles[0]["durability"] == _TRANSIENT_LOCAL)


RING_QOS = Qos(10, transient_local=True)  # Nothing is lost, even before both ends have matched.
USERS_QOS = Qos(200, transient_local=False)  # Of a vehicle's own topics, and of /tf
