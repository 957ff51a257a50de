"""ROS 2's standard messages as CDR bytes, and the definitions of ours, with no need of ROS."""

import functools
from pathlib import Path
from typing import Any

from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

MESSAGES_DIR = Path(__file__).parent / "msg"
_UDP_PACKET = "std_msgs/Header header\nstring address\nuint16 src_port\nuint8[] data"


@functools.cache
def store() -> Typestore:
    types = get_typestore(Stores.ROS2_JAZZY)
    ours = get_types_from_msg(_UDP_PACKET, "udp_msgs/msg/UdpPacket")
    for path in MESSAGES_DIR.glob("*.msg"):
        ours |= get_types_from_msg(path.read_text(encoding="utf-8"), f"v2x_msgs/msg/{path.stem}")
    types.register(ours)
    return types


@functools.cache
def kind(name: str) -> Any:
    """Return the class for a name such as std_msgs/Header."""
    return store().types[name.replace("/", "/msg/")]


def time_at(milliseconds: int) -> Any:
    return kind("builtin_interfaces/Time")(milliseconds // 1000, milliseconds % 1000 * 1_000_000)


def milliseconds_of(header: Any) -> float:
    return header.stamp.sec * 1000 + header.stamp.nanosec / 1e6


def serialised(message: Any) -> bytes:
    return bytes(store().serialize_cdr(message, message.__msgtype__))
