"""How a command joins ROS 2: its namespace, its network and its --ros-args."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import check_namespace, full_name
from v2x_nodes.ros.loopback import keep_on_loopback

if TYPE_CHECKING:
    from rclpy.node import Node

ROS_ARGS = "--ros-args"


def split_ros_arguments(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return a command's own words, and those from each --ros-args to the next `--`."""
    own: list[str] = []
    for_ros: list[str] = []
    target = own
    for word in words:
        if word == ROS_ARGS:
            target = for_ros
        if word == "--" and target is for_ros:
            target = own
        else:
            target.append(word)
    return own, for_ros


@dataclass(frozen=True)
class RosOptions:
    """Importing this needs no ROS 2. `prepare` refuses a machine without it.

    Attributes:
        namespace: That of the run, whose nodes and topics are in `v2x` below it.
        open_network: Whether the network is left to the user's own ROS 2 settings.
        arguments: What rcl is to parse.
    """

    namespace: str = ""
    open_network: bool = False
    arguments: tuple[str, ...] = ()

    @classmethod
    def of(cls, namespace: str, open_network: bool, arguments: Sequence[str]) -> "RosOptions":
        """`-r __ns:=/a` and `-r __ns:=/a/v2x` both mean the same as `--namespace a`."""
        check_namespace(namespace)
        remapped = [word.removeprefix("__ns:=") for word in arguments if word.startswith("__ns:=")]
        if remapped:  # In ROS, the first rule wins.
            of_run = full_name(remapped[0], "").removesuffix("/v2x")
            check_namespace(of_run)
            if namespace and namespace.strip("/") != of_run.strip("/"):
                raise BadInput(f"--namespace: '{namespace}' contradicts __ns:={remapped[0]}")
            namespace = of_run
        return cls(namespace.strip("/"), open_network, tuple(arguments))

    def prepare(self) -> None:
        """Refuse a machine without ROS 2, and keep ROS on this one unless `open_network`."""
        try:
            import rclpy  # noqa: F401
            from v2x_msgs.msg import Traffic  # noqa: F401
        except ImportError as error:
            raise BadInput(
                f"this needs ROS 2 and v2x_msgs ({error}). Run `make setup` and activate .venv, "
                "or source your workspace."
            ) from None
        if not self.open_network:
            keep_on_loopback()

    def init(self) -> None:
        """Initialise rclpy, and leave the signals to the command."""
        import rclpy
        from rclpy.signals import SignalHandlerOptions

        try:
            rclpy.init(args=list(self.arguments), signal_handler_options=SignalHandlerOptions.NO)
        except RuntimeError as error:
            if not self.arguments:
                raise
            cause = re.sub(r",? at \S+:\d+|^failed to initialize rcl: ", "", str(error))
            if "should be of same type" in cause:
                cause += ". Put a list of events, or of both integers and decimals, in quotes."
            raise BadInput(f"{ROS_ARGS}: {cause}") from None

    def node_options(self) -> dict[str, Any]:
        """Return the keyword arguments that put a node into `v2x` below the run's namespace."""
        return {"cli_args": [ROS_ARGS, "-r", f"__ns:={self.full_name('v2x')}"]}

    def create_node(self, name: str, **options: Any) -> "Node":
        import rclpy

        return rclpy.create_node(name, **(self.node_options() | options))

    def full_name(self, name: str) -> str:
        return full_name(self.namespace, name)
