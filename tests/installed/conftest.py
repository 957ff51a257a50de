"""These tests use the package only through upstream's `ros2`, so `colcon test` can run them.

They import none of our libraries, since colcon's Python has none.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from v2x_nodes.ros.loopback import LOOPBACK_ENVIRONMENT

LIMIT_S = 400  # The first run compiles the kernels.


class Process:
    """A command in a session of its own, as a terminal's foreground job is."""

    def __init__(self, command, folder, log):
        self._log = log
        with log.open("w") as file:
            self.popen = psutil.Popen(
                ["env", "--default-signal", *map(str, command)],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text()

    def until(self, text):
        deadline = time.monotonic() + LIMIT_S
        while text not in self.output:
            has_ended = self.popen.poll() is not None
            assert not (has_ended and text not in self.output), self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        return self

    def wait(self):
        return self.popen.wait(LIMIT_S)

    def ctrl_c(self):
        os.killpg(self.popen.pid, signal.SIGINT)
        return self.wait()

    def child(self, executable):
        [found] = [
            child
            for child in self.popen.children()
            if any(word.endswith(f"lib/v2x_nodes/{executable}") for word in child.cmdline())
        ]
        return found

    def survivors(self):
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, ProcessLookupError):
                if os.getsid(process.pid) == self.popen.pid and process.status() != "zombie":
                    found.append(process)
        return found


class Terminal:
    """Runs commands in one folder."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []

    def start(self, *command):
        log = self.folder / f"{len(self.processes)}.log"
        self.processes.append(Process(command, self.folder, log))
        return self.processes[-1]

    def launch(self, *arguments, file="manhattan.launch.py"):
        return self.start("ros2", "launch", "v2x_nodes", file, *arguments)

    def ros2(self, *arguments):
        """Return a command's output. The daemon of `ros2` may not have found the node yet."""
        for _ in range(20):
            process = self.start("ros2", *arguments)
            status = process.wait()
            if "Node not found" not in process.output:
                break
        assert status == 0, process.output
        return process.output

    def summary(self, name="out"):
        return json.loads((self.folder / name / "summary.json").read_text())


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    if not shutil.which("ros2"):
        pytest.skip("this needs upstream's `ros2` command, which the ROS 2 wheels lack")
    for name, value in LOOPBACK_ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("ROS_DOMAIN_ID", str(30 + os.getpid() % 70))
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path / "log"))
    monkeypatch.delenv("DISPLAY", raising=False)
    terminal = Terminal(tmp_path)
    yield terminal
    subprocess.run(["ros2", "daemon", "stop"], capture_output=True)
    for process in terminal.processes:
        for survivor in process.survivors():
            survivor.kill()
