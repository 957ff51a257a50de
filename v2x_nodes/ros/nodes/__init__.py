"""One module for each process of the graph. Each has `run(node)`."""

import importlib
from collections.abc import Callable

from v2x_nodes.core.errors import as_v2x_error
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.run_socket import Ending


def load(name: str) -> Callable[[GraphNode], None]:
    """Import a node's code and libraries, and return its `run`."""
    return importlib.import_module(f"{__name__}.{name}").run


def ending_after(name: str, cause: Exception) -> Ending:
    """An error of ours explains itself. Any other is laid to the node."""
    error = as_v2x_error(cause)
    message = str(error) if error is cause else f"the node '{name}' failed: {error}"
    return Ending(error.exit_status, message)
