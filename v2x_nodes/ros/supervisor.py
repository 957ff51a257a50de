"""Start the graph's processes, watch them, and leave none behind."""

import contextlib
import gc
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import NODES, full_name
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.node_process import NodeProcess

POLL_S = 0.2
GRACE_S = 4.0


class Graph:
    """The nodes' processes. Entering forks them, so enter while this process has one thread.

    Args:
        job: The run. The nodes in `job.external` are left for the user to start.
    """

    def __init__(self, job: Job) -> None:
        self._job = job
        self._cleanup = contextlib.ExitStack()
        self._processes = {
            name: NodeProcess(name, job) for name in NODES if name not in job.external
        }

    def __enter__(self) -> "Graph":
        with contextlib.ExitStack() as stack:
            stack.enter_context(_sole_run(self._job.namespace))
            stack.callback(self._stop)
            gc.freeze()  # Pages that the garbage collector leaves alone stay shared after a fork.
            for process in self._processes.values():
                process.start()
            self._cleanup = stack.pop_all()
        for name in sorted(self._job.external):
            print(f"Waiting for your own node '{name}'.", file=sys.stderr, flush=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def wait(self, on_poll: Callable[[], None]) -> None:
        """Return once the channel has finished the run."""
        while self._processes["channel"].exitcode != 0:
            self._check()
            on_poll()
            self._processes["channel"].join(POLL_S)
        if agent := self._processes.get("tbs_agent"):  # It ends once it has saved what it learned.
            agent.join(self._job.timeout_s)
            if agent.exitcode:
                raise agent.failure()

    def _check(self) -> None:
        for process in self._processes.values():
            if process.exitcode:
                raise process.failure()

    def _stop(self) -> None:
        started = [process for process in self._processes.values() if process.pid]
        for process in started:
            if process.is_alive():
                process.terminate()
                os.kill(process.pid, signal.SIGCONT)
        deadline = time.monotonic() + GRACE_S
        for process in started:
            process.join(max(0, deadline - time.monotonic()))
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.join()


@contextlib.contextmanager
def _sole_run(namespace: str) -> Iterator[None]:
    """Lock the namespace with an abstract socket, which Linux frees however the process ends."""
    place = f"{full_name(namespace, 'v2x')} in ROS domain {os.environ.get('ROS_DOMAIN_ID') or 0}"
    with socket.socket(socket.AF_UNIX) as lock:
        try:
            lock.bind(f"\0{place}")
        except OSError:
            raise BadInput(
                f"another run is using {place}; give this one a --namespace of its own"
            ) from None
        yield
