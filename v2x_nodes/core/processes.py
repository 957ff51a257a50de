"""Explain why a child process died, and leave nothing behind in or after this process."""

import contextlib
import ctypes
import faulthandler
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def end_with_parent(parent: int, number: signal.Signals) -> None:
    """Have Linux send this signal when `parent` ends, however it does. Call it after a fork."""
    _prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(number))
    if os.getppid() != parent:
        os.kill(os.getpid(), number)


def ending_of(exit_code: int) -> str:
    """Describe an exit code, which is negative for a signal."""
    if exit_code >= 0:
        return f"ended with status {exit_code}"
    names = {number.value: number.name for number in signal.Signals}
    return f"was ended by {names.get(-exit_code, 'a signal')} ({signal.strsignal(-exit_code)})"


class CrashLog:
    """Where a child's Python was at a segfault or an abort. Make it before the fork."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115

    def enable(self) -> None:
        """Call it in the child."""
        faulthandler.enable(self._file, all_threads=False)

    def explain(self, who: str, exit_code: int) -> str:
        """With V2X_TRACEBACK=1, the child's stack is printed too."""
        self._file.seek(0)
        stack = self._file.read()
        if os.environ.get("V2X_TRACEBACK"):
            print(stack, end="", file=sys.stderr)
        ending = f"{who} {ending_of(exit_code)}"
        frames = re.findall(r'File "(.*)", line (\d+) in (.*)', stack)  # The innermost is first.
        if not frames:
            return ending
        in_sumo = [name for file, _, name in frames if Path(file).parent.name == "libsumo"]
        if in_sumo:
            return f"SUMO crashed in {in_sumo[-1]}: {ending}"
        file, line, function = frames[0]
        return f"{ending} in {function} ({Path(file).name}, line {line})"


@contextlib.contextmanager
def temporary_environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set environment variables for the block, and then give them their earlier values."""
    before = {name: os.environ.get(name) for name in variables}
    try:
        os.environ.update(variables)
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value


@contextlib.contextmanager
def scratch_folder(prefix: str) -> Iterator[str]:
    """Yield a temporary folder that is removed even if this process is killed.

    A shell in a session of its own waits on a pipe, which closes when this process ends.
    """
    with (
        tempfile.TemporaryDirectory(prefix=prefix) as folder,
        subprocess.Popen(
            ["/bin/sh", "-c", 'read -r _; command -p rm -rf -- "$0"', folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as cleaner,
    ):
        try:
            yield folder
        finally:
            cleaner.kill()
