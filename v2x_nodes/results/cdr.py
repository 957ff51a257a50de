"""ROS 2's standard messages as CDR bytes, and the definitions of ours, with no need of ROS."""

import functools
from pathlib import Path
from typing import Any

from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

MESSAGES_DIR = Path(__file__).parent / "msg"


@functools.cache
def store() -> Typestore:
    types = get_typestore(Stores.ROS2_JAZZY)
    ours: dict[str, Any] = {}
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


def serialised(message: Any) -> bytes:
    return bytes(store().serialize_cdr(message, message.__msgtype__))
