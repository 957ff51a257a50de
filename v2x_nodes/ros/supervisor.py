"""Start the graph's processes, watch them, and leave none behind."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from v2x_nodes.errors import BadInput, RunFailed, V2xError
from v2x_nodes.interrupts import Interrupted
from v2x_nodes.ros.graph import NODES, full_name
from v2x_nodes.ros.job import Job

POLL_S = 0.2
GRACE_S = 4.0


def run_graph(job: Job, on_poll: Callable[[], None]) -> None:
    """Return once the channel has finished the run."""
    with _sole_run(job.namespace), tempfile.TemporaryDirectory(prefix="v2x-") as scratch:
        job_file = Path(scratch, "job.json")
        job_file.write_text(job.model_dump_json())
        processes: dict[str, subprocess.Popen[bytes]] = {}
        try:
            for name in NODES:
                if name in job.external:
                    print(f"Waiting for your own node '{name}'.", file=sys.stderr, flush=True)
                else:
                    processes[name] = _start(name, job_file)
            while processes["channel"].poll() != 0:
                for name, process in processes.items():
                    if process.poll():
                        raise _failure(name, process.returncode, job_file)
                on_poll()
                time.sleep(POLL_S)
            if agent := processes.get("tbs_agent"):  # It ends once it has saved what it learned.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    agent.wait(job.timeout_s)
                if agent.returncode:
                    raise _failure("tbs_agent", agent.returncode, job_file)
        finally:
            _stop(list(processes.values()))


@contextlib.contextmanager
def _sole_run(namespace: str) -> Iterator[None]:
    """Hold a name that the kernel frees however this process ends. Nothing listens on it."""
    place = f"{full_name(namespace, 'v2x')} in ROS domain {os.environ.get('ROS_DOMAIN_ID') or 0}"
    with socket.socket(socket.AF_UNIX) as lock:
        try:
            lock.bind(f"\0{place}")
        except OSError:
            raise BadInput(
                f"another run is using {place}; give this one a --namespace of its own"
            ) from None
        yield


def _start(name: str, job_file: Path) -> subprocess.Popen[bytes]:
    # A session of its own keeps Ctrl-C away from it, and holds whatever it starts in turn.
    command = [sys.executable, "-m", "v2x_nodes.ros.node_process", name, str(job_file)]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)


def _failure(name: str, status: int, job_file: Path) -> V2xError:
    error_file = job_file.with_name(f"{name}.error")
    if status == Interrupted.exit_status:
        status = -signal.SIGTERM
    if status < 0:
        return RunFailed(f"the node '{name}' was ended by {signal.Signals(-status).name}")
    message = (
        error_file.read_text()
        if error_file.exists()
        else f"the node '{name}' ended with status {status}"
    )
    return BadInput(message) if status == BadInput.exit_status else RunFailed(message)


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
        process.send_signal(signal.SIGCONT)
    deadline = time.monotonic() + GRACE_S
    for process in processes:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
