"""Survive a crash in compiled code, such as libsumo, to name it and to report on the run.

The command forks. The child goes on as the command, with its terminal and Python's usual exit,
which a user's own policy may rely on. The parent sleeps until the child ends.
"""

import contextlib
import ctypes
import mmap
import os
import signal
from collections.abc import Iterator
from pathlib import Path

from v2x_nodes.core.errors import RunFailed, V2xError
from v2x_nodes.core.interrupts import ENDING_SIGNALS, Interrupted, interruptible
from v2x_nodes.core.processes import CrashLog, end_with_parent

PATH_MAX = 4096
CRASH_SIGNALS = (signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSEGV)
PASSED_ON = (*ENDING_SIGNALS, *CRASH_SIGNALS, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2)

# The folder of the run in progress, in memory that a fork shares.
_run_folder = (ctypes.c_char * PATH_MAX).from_buffer(mmap.mmap(-1, PATH_MAX))


@contextlib.contextmanager
def watching(run_folder: Path) -> Iterator[None]:
    """Have the watchdog finish this folder, should the process die meanwhile."""
    _run_folder.value = os.fsencode(run_folder.absolute())
    try:
        yield
    finally:
        _run_folder.value = b""


def continue_under_watchdog() -> None:
    """Return in the child. The parent exits with the child's status, or raises if that died."""
    watchdog = os.getpid()
    crash_log = CrashLog()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, a child leaves no status.
    child = os.fork()
    if child == 0:
        end_with_parent(watchdog, signal.SIGKILL)
        crash_log.enable()
        return

    status = _wait_for(child)
    if status >= 0 and not _run_folder.value:
        os._exit(status)  # The child has run the exit handlers.
    error: V2xError = RunFailed(crash_log.explain("the simulation", status))
    if -status in ENDING_SIGNALS:
        error = Interrupted(-status)
    if _run_folder.value:
        with interruptible():
            _finish_folder(Path(os.fsdecode(_run_folder.value)), error)
    raise error


def _wait_for(child: int) -> int:
    """Pass on each signal that comes, until the child ends. Return its exit code."""

    def pass_on(number: int, _frame: object) -> None:
        os.kill(child, number)

    before = {number: signal.signal(number, pass_on) for number in PASSED_ON}
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)  # Blocked during start-up
    # The child is not reaped yet, so `pass_on` cannot signal another process with its id.
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    for number, handler in before.items():
        signal.signal(number, signal.SIG_IGN if number in ENDING_SIGNALS else handler)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _finish_folder(path: Path, error: V2xError) -> None:
    from v2x_nodes.cli.run import print_incomplete
    from v2x_nodes.results.report import report_incomplete
    from v2x_nodes.results.run_folder import RunFolder

    folder = RunFolder(path)
    report_incomplete(folder, error)
    print_incomplete(folder)
    folder.claim_file.unlink(missing_ok=True)
