"""A node's process. It is forked from the command, so that the libraries are loaded only once."""

import importlib
import multiprocessing
import os
import signal
import sys
from multiprocessing.connection import Connection

import rclpy
from rclpy.signals import SignalHandlerOptions
from setproctitle import setproctitle

from v2x_nodes.core.errors import BadInput, RunFailed, V2xError, as_v2x_error
from v2x_nodes.core.files import writing_to
from v2x_nodes.core.interrupts import Interrupted, interruptible
from v2x_nodes.core.processes import CrashLog, end_with_parent
from v2x_nodes.ros.graph_node import shut_down
from v2x_nodes.ros.job import Job

_FORK = multiprocessing.get_context("fork")
_MOST_CHARACTERS = 4000  # An error message is cut to this length, so that it fits the pipe.


class NodeProcess(_FORK.Process):  # type: ignore[name-defined]
    """Runs one node until the supervisor sends SIGTERM, and passes any error back to it.

    Args:
        name: A module of `v2x_nodes.ros.nodes`, whose `run` is called.
        job: The run that it belongs to.
    """

    def __init__(self, name: str, job: Job) -> None:
        self._errors, to_supervisor = _FORK.Pipe(duplex=False)
        self._job = job
        self._module = importlib.import_module(f"v2x_nodes.ros.nodes.{name}")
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
        kind = BadInput if status == BadInput.exit_status else RunFailed
        return kind(message or f"the node '{self.name}' ended with status {status}")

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
                rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
                self._module.run(self._job)
        except Exception as cause:
            error = as_v2x_error(cause)
            text = str(error) if error is cause else f"the node '{self.name}' failed: {error}"
            to_supervisor.send_bytes(text[:_MOST_CHARACTERS].encode(errors="replace"))
            status = error.exit_status
            del error
        shut_down()
        sys.exit(status)
