"""The run's view of a node that launch or the user started."""

from multiprocessing.connection import Connection

from v2x_nodes.core.errors import V2xError, error_of
from v2x_nodes.ros import run_socket
from v2x_nodes.ros.run_socket import Ending


class JoinedNode:
    """It has the methods by which the supervisor watches a `NodeProcess`.

    Args:
        name: One of `graph.NODES`.
        connection: The one on which the run accepted the node.
    """

    def __init__(self, name: str, connection: Connection) -> None:
        self.name = name
        self.sentinel = connection
        self._ending: Ending | None = None

    @property
    def exitcode(self) -> int | None:
        self.join(0)
        return None if self._ending is None else self._ending.status

    def join(self, timeout_s: float) -> None:
        if self._ending is None and self.sentinel.poll(timeout_s):
            died = Ending(1, f"the node '{self.name}' died")
            self._ending = Ending(*(run_socket.receive(self.sentinel) or died))

    def failure(self) -> V2xError:
        assert self._ending
        return error_of(self._ending.status, self._ending.message)

    def ask_to_stop(self) -> None:
        run_socket.send(self.sentinel, run_socket.STOP)

    def reap(self, timeout_s: float) -> None:
        """Killing a node that does not stop is left to whoever started it."""
        self.join(timeout_s)
        self.sentinel.close()
