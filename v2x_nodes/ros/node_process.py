"""A node that is forked from `v2x run`, so that the libraries are loaded only once."""

import contextlib
import multiprocessing
import os
import signal
import sys
from multiprocessing.connection import Connection

from setproctitle import setproctitle

from v2x_nodes.core.errors import RunFailed, V2xError, error_of
from v2x_nodes.core.files import writing_to
from v2x_nodes.core.interrupts import Interrupted, interruptible
from v2x_nodes.core.processes import CrashLog, end_with_parent
from v2x_nodes.ros import nodes
from v2x_nodes.ros.graph_node import GraphNode, shut_down
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.options import RosOptions

_FORK = multiprocessing.get_context("fork")
_MOST_CHARACTERS = 4000  # An error message is cut to this length, so that it fits the pipe.


class NodeProcess(_FORK.Process):  # type: ignore[name-defined]
    """Runs one node until the supervisor sends SIGTERM, and passes any error back to it.

    Args:
        name: One of `graph.NODES`.
        job: The run that it belongs to.
        ros: The run's namespace and --ros-args.
    """

    def __init__(self, name: str, job: Job, ros: RosOptions) -> None:
        self._errors, to_supervisor = _FORK.Pipe(duplex=False)
        self._job = job
        self._ros = ros
        self._run = nodes.load(name)
        self._supervisor = os.getpid()
        self._crash_log = CrashLog()
        super().__init__(name=name, target=self._serve, args=(to_supervisor,))

    def failure(self) -> V2xError:
        status = -signal.SIGTERM if self.exitcode == Interrupted.exit_status else self.exitcode
        if status < 0:
            return RunFailed(self._crash_log.explain(f"the node '{self.name}'", status))
        try:
            message = self._errors.recv_bytes().decode() if self._errors.poll() else ""
        except EOFError:
            message = ""
        return error_of(status, message or f"the node '{self.name}' ended with status {status}")

    def ask_to_stop(self) -> None:
        if self.is_alive():
            self.terminate()
            os.kill(self.pid, signal.SIGCONT)

    def reap(self, timeout_s: float) -> None:
        """Wait for the process, and then kill whatever is left of it and of its children."""
        if self.pid:
            self.join(timeout_s)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.kill()
            self.join()

    def _serve(self, to_supervisor: Connection) -> None:
        os.setsid()  # Ctrl-C does not reach this group, and killing it ends any children too.
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        end_with_parent(self._supervisor, signal.SIGTERM)
        self._crash_log.enable()
        setproctitle(f"v2x node {self.name}")
        status = 0
        try:
            with interruptible((signal.SIGTERM,)), writing_to(self._job.folder):
                self._ros.init()
                self._run(GraphNode(self.name, self._ros).with_job(self._job))
        except Exception as cause:
            status, message = nodes.ending_after(self.name, cause)
            to_supervisor.send_bytes(message[:_MOST_CHARACTERS].encode(errors="replace"))
        shut_down()
        sys.exit(status)
