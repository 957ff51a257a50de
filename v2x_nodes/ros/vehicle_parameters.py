"""The parameter services of the vehicles' nodes, without which `ros2 param list` waits for each."""

import contextlib
import threading
import time
from collections.abc import Iterator
from typing import Any

from rcl_interfaces.msg import SetParametersResult
from rclpy.executors import SingleThreadedExecutor
from rclpy.service import Service

from v2x_nodes.results.vehicle_topics import ROADSIDE_UNITS, VEHICLES
from v2x_nodes.ros.graph_node import NO_TYPE_SERVICE
from v2x_nodes.ros.options import RosOptions

LOOK_EVERY_S = 0.5
IDLE_S = 20.0  # The services go when none has been called for this long.


class VehicleParameters:
    """A hidden node that answers for all stations, in a thread of its own.

    The services exist only while they are in use, since keeping them slows the graph by an eighth.
    A client waits some seconds for a service, and that is time enough to make it.

    Args:
        ros: The run's namespace.
    """

    def __init__(self, ros: RosOptions) -> None:
        self._namespaces = {ros.full_name(VEHICLES), ros.full_name(ROADSIDE_UNITS)}
        self._node = ros.create_node(
            "_vehicle_parameters",
            use_global_arguments=False,
            enable_rosout=False,
            parameter_overrides=[NO_TYPE_SERVICE],
        )
        refusal = SetParametersResult(successful=False, reason="a vehicle has nothing to set")
        self._node.add_on_set_parameters_callback(lambda _: refusal)
        self._standard = {one.srv_name.rpartition("/")[2]: one for one in self._node.services}
        self._services: dict[str, list[Service]] = {}  # By the full name of a vehicle's node
        self._used_at = 0.0
        self._node.create_timer(LOOK_EVERY_S, self._follow_clients)
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(self._node)
        self._is_open = True

    @contextlib.contextmanager
    def serving(self) -> Iterator[None]:
        thread = threading.Thread(target=self._spin, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._is_open = False
            self._executor.create_task(lambda: None)  # It wakes the thread.
            thread.join()
            self._executor.shutdown(0)
            self._node.destroy_node()

    def _spin(self) -> None:
        while self._is_open:
            self._executor.spin_once()

    def _follow_clients(self) -> None:
        """A tool that asks one vehicle mostly asks all in turn, even those that leave meanwhile."""
        if asked := self._nodes_with_clients() - self._services.keys():
            nodes = self._node.get_node_names_and_namespaces()
            on_road = {f"{space}/{name}" for name, space in nodes if space in self._namespaces}
            for node in (asked | on_road) - self._services.keys():
                self._services[node] = [self._service(node, name) for name in self._standard]
            self._used_at = time.monotonic()
        elif time.monotonic() > self._used_at + IDLE_S:
            while self._services:
                for service in self._services.popitem()[1]:
                    self._node.destroy_service(service)

    def _nodes_with_clients(self) -> set[str]:
        """The graph lists a service as soon as it has a client."""
        names = [name.rpartition("/") for name, _ in self._node.get_service_names_and_types()]
        return {
            node
            for node, _, service in names
            if service in self._standard and node.rpartition("/")[0] in self._namespaces
        }

    def _service(self, node: str, name: str) -> Service:
        standard = self._standard[name]

        def answer(request: Any, response: Any) -> Any:
            self._used_at = time.monotonic()
            return standard.callback(request, response)

        return self._node.create_service(
            standard.srv_type, f"{node}/{name}", answer, qos_profile=standard.qos_profile
        )
