"""A node as a program of its own, which launch or `ros2 run` starts. It joins a waiting run."""

import contextlib
import dataclasses
import faulthandler
import gc
import os
import signal
import threading
from collections.abc import Iterator
from multiprocessing.connection import Connection

from setproctitle import setthreadtitle

from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.core.files import writing_to
from v2x_nodes.core.interrupts import Interrupted, interruptible
from v2x_nodes.core.processes import ending_of
from v2x_nodes.ros import nodes, run_socket
from v2x_nodes.ros.graph_node import GraphNode, shut_down
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.ros.parameters import require_same_settings
from v2x_nodes.ros.run_socket import Ending, Offer

RETRY_S = 0.05


class Executable:
    """One node, from its start to its exit status.

    Args:
        name: One of `graph.NODES`.
        ros: Its namespace and --ros-args.
        launched: Whether our launch file started it, with the same arguments as its run.
    """

    _node: GraphNode

    def __init__(self, name: str, ros: RosOptions, launched: bool) -> None:
        self._name = name
        self._ros = ros
        self._launched = launched
        self._connection: Connection | None = None
        self._run_has_ended = False
        self._run_has_died = False

    def serve(self) -> int:
        setthreadtitle(self._name)  # For `top` and `pkill`
        faulthandler.enable()
        self._ros.init()
        self._node = GraphNode(self._name, self._ros)
        try:
            with interruptible():
                self._join_and_run()
            ending = Ending(0, "")
            status = 0
        except Interrupted as interrupt:
            cause = ending_of(-interrupt.signal_number)
            ending = Ending(1, f"the node '{self._name}' {cause}")
            status = 0 if self._run_has_ended or interrupt.signal_number == signal.SIGINT else 1
        except Exception as cause:
            ending = nodes.ending_after(self._name, cause)
            status = ending.status
        if status:
            self._node.get_logger().error(ending.message)
        elif self._run_has_died:
            self._node.get_logger().warning("The run's process has died.")
        if self._connection:
            run_socket.send(self._connection, ending)
        if self._run_has_died and self._name == "channel":
            self._report_in_its_place()
        shut_down()
        return status

    def _join_and_run(self) -> None:
        connection, job = self._find_run()
        if self._name in job.external:
            self._node.get_logger().info("The run takes your own node in place of this one.")
            return
        if not self._launched:
            job = dataclasses.replace(job, **require_same_settings(self._node, job.scenario))
        run_socket.send(connection, Offer(self._name, self._launched))
        if refusal := run_socket.receive(connection):
            raise BadInput(refusal)
        self._connection = connection
        self._node.with_job(job)
        os.chdir(job.directory)
        with self._stopped_by_run(connection), writing_to(job.folder):
            run = nodes.load(self._name)
            gc.freeze()  # Neither the collector nor the exit need go through the libraries again.
            run(self._node)

    def _find_run(self) -> tuple[Connection, Job]:
        namespace = self._ros.namespace
        has_said = self._launched  # Launch starts the run itself.
        while True:
            connection = run_socket.connect(namespace)
            if connection and (text := run_socket.receive(connection)):
                return connection, Job.from_json(text)
            if not has_said:
                has_said = True
                self._node.get_logger().info(
                    f"Waiting for a run in {run_socket.place_of(namespace)}. Start one with "
                    f"`ros2 launch v2x_nodes manhattan.launch.py without:={self._name}`, "
                    f"or `v2x run manhattan --ros --without {self._name}`."
                )
            self._node.spin(RETRY_S)

    @contextlib.contextmanager
    def _stopped_by_run(self, connection: Connection) -> Iterator[None]:
        """Interrupt the block when the run ends, or its process does."""
        in_block = threading.Event()
        lock = threading.Lock()

        def watch() -> None:
            word = run_socket.receive(connection)
            with lock:
                if in_block.is_set():
                    self._run_has_ended = True
                    self._run_has_died = word != run_socket.STOP
                    os.kill(os.getpid(), signal.SIGTERM)

        in_block.set()
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            with lock:
                in_block.clear()

    def _report_in_its_place(self) -> None:
        from v2x_nodes.results.report import report_incomplete  # It loads matplotlib.
        from v2x_nodes.results.run_folder import RunFolder

        folder = RunFolder(self._node.job.folder)
        report_incomplete(folder, RunFailed("the run's process 'v2x' died"))
        folder.claim_file.unlink(missing_ok=True)
