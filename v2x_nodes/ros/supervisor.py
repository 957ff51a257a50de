"""Start the graph's processes or wait for them, watch them, and leave none behind."""

import contextlib
import gc
import socket
import sys
import time
from collections.abc import Callable, Collection
from multiprocessing.connection import Connection, wait

from v2x_nodes.ros import run_socket
from v2x_nodes.ros.graph import NODES, VIEWER
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.joined_node import JoinedNode
from v2x_nodes.ros.node_process import NodeProcess
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.ros.run_socket import Offer

POLL_S = 0.2
GRACE_S = 4.0
LONGEST_SAVE_S = 3600.0  # A wait must be finite.
SIGNAL_DELAY_S = 0.3  # Ctrl-C can end a node before it reaches this process.


class Graph:
    """The nodes' processes. Entering forks them, so enter while this process has one thread.

    Args:
        job: The run.
        ros: Its namespace, and the arguments of the nodes that are forked.
        without: The nodes that the user starts.
        launched: Whether our launch file starts the others, so that none is forked.
    """

    _server: socket.socket

    def __init__(self, job: Job, ros: RosOptions, without: Collection[str], launched: bool) -> None:
        self._job = job
        self._ros = ros
        self._cleanup = contextlib.ExitStack()
        ours = [name for name in NODES if name not in job.external]
        self._by_hand = [name for name in ours if name in without]
        automatic = [name for name in ours if name not in without]
        self._forked = [] if launched else [NodeProcess(name, job, ros) for name in automatic]
        self._awaited = {Offer(name, launched=False) for name in self._by_hand}
        if launched:
            self._awaited |= {Offer(name, launched=True) for name in automatic}
        self._callers: list[Connection] = []  # They have the job, and have made no offer yet.
        self._nodes: dict[str, NodeProcess | JoinedNode] = {}

    def __enter__(self) -> "Graph":
        with contextlib.ExitStack() as stack:
            self._server = stack.enter_context(run_socket.holding(self._ros.namespace))
            stack.callback(self._stop)
            gc.freeze()  # Pages that the garbage collector leaves alone stay shared after a fork.
            for process in self._forked:
                self._nodes[process.name] = process
                process.start()
            self._server.listen()
            self._cleanup = stack.pop_all()
        self._say_what_is_awaited()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def wait(self, on_poll: Callable[[], None]) -> None:
        """Return once the channel has finished the run."""
        while not self._has_finished("channel"):
            self._check()
            on_poll()
            running = [node.sentinel for node in self._nodes.values() if node.exitcode is None]
            self._admit(wait([self._server, *self._callers, *running], POLL_S))
        if agent := self._nodes.get("tbs_agent"):  # It ends once it has saved what it learned.
            agent.join(min(self._job.timeout_s, LONGEST_SAVE_S))
            if agent.exitcode:
                raise agent.failure()

    def _say_what_is_awaited(self) -> None:
        for name in sorted(self._job.external):
            print(f"Waiting for your own node '{name}'.", file=sys.stderr, flush=True)
        options = f" --ros-args -r __ns:=/{self._ros.namespace}" if self._ros.namespace else ""
        for name in self._by_hand:
            if name != VIEWER:
                command = f"ros2 run v2x_nodes {name}{options}"
                print(f"Waiting for the node '{name}': {command}", file=sys.stderr, flush=True)

    def _has_finished(self, name: str) -> bool:
        return name in self._nodes and self._nodes[name].exitcode == 0

    def _admit(self, ready: Collection[object]) -> None:
        for caller in [caller for caller in self._callers if caller in ready]:
            self._callers.remove(caller)
            if offer := run_socket.receive(caller):
                self._answer(caller, Offer(*offer))
        if self._server in ready and (connection := run_socket.accept(self._server)):
            run_socket.send(connection, self._job.to_json())
            self._callers.append(connection)

    def _answer(self, caller: Connection, offer: Offer) -> None:
        if offer in self._awaited:
            self._awaited.remove(offer)
            self._nodes[offer.node] = JoinedNode(offer.node, caller)
            run_socket.send(caller, "")
            return
        place = run_socket.place_of(self._ros.namespace)
        advice = f"start it with without:={offer.node} or --without {offer.node}"
        if offer.launched:
            advice = "give this launch a namespace of its own"
        run_socket.send(caller, f"the run in {place} has its own '{offer.node}'; {advice}")

    def _check(self) -> None:
        if VIEWER in self._by_hand and VIEWER in self._nodes and self._nodes[VIEWER].exitcode:
            self._nodes.pop(VIEWER).reap(0)  # The user's viewer may come and go.
            self._awaited.add(Offer(VIEWER, launched=False))
        for node in self._nodes.values():
            if node.exitcode:
                time.sleep(SIGNAL_DELAY_S)
                raise node.failure()

    def _stop(self) -> None:
        for node in self._nodes.values():
            node.ask_to_stop()
        deadline = time.monotonic() + GRACE_S
        for node in self._nodes.values():
            node.reap(max(0, deadline - time.monotonic()))
        for caller in self._callers:
            caller.close()
