"""Call functions in forked processes, so that a crash in one call harms no other.

A process starts with the libraries that its parent has loaded, and opens no socket.
"""

import contextlib
import gc
import io
import itertools
import os
import pickle
import signal
import tempfile
import time
from collections.abc import Callable, Generator, Iterable
from typing import Generic, NoReturn, TypeVar

from v2x_nodes.core.errors import RunFailed, V2xError, as_v2x_error
from v2x_nodes.core.interrupts import ENDING_SIGNALS
from v2x_nodes.core.processes import CrashLog, end_with_parent

T = TypeVar("T")
POLL_S = 0.005


def call_each(
    functions: Iterable[Callable[[], T]], workers: int | None = None
) -> Generator[tuple[int, T | V2xError], None, None]:
    """Yield each function's index and its value or error, as they finish.

    `workers` of them run at once, by default one per core. Closing the generator kills them.
    """
    workers = workers or len(os.sched_getaffinity(0))
    waiting = enumerate(functions)
    running: dict[int, _Process[T]] = {}
    try:
        while True:
            for index, function in itertools.islice(waiting, workers - len(running)):
                running[index] = _Process(function)
            if not running:
                return
            time.sleep(POLL_S)
            for index in [index for index, process in running.items() if process.has_ended()]:
                with contextlib.closing(running.pop(index)) as process:
                    outcome = process.outcome()
                yield index, outcome
    finally:
        for process in running.values():
            process.close()


class _Process(Generic[T]):
    """It uses `os.fork`, because `multiprocessing` refuses to start one from a dask worker."""

    def __init__(self, function: Callable[[], T]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="v2x-", ignore_cleanup_errors=True)
        self._outcome_file = tempfile.TemporaryFile()  # noqa: SIM115
        self._crash_log = CrashLog()
        self._exit_code: int | None = None
        parent = os.getpid()
        # The child must not take a signal while it still has the parent's handlers.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING_SIGNALS)
        try:
            self._pid = os.fork()
            if self._pid == 0:
                self._serve(function, parent)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def has_ended(self) -> bool:
        if self._exit_code is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            if pid:
                self._exit_code = os.waitstatus_to_exitcode(status)
        return self._exit_code is not None

    def outcome(self) -> T | V2xError:
        assert self._exit_code is not None
        self._outcome_file.seek(0)
        pickled = self._outcome_file.read()
        if self._exit_code or not pickled:
            return RunFailed(self._crash_log.explain("the run's process", self._exit_code))
        return pickle.loads(pickled)

    def close(self) -> None:
        # An interrupt may have come between reaping the process and noting that.
        with contextlib.suppress(ChildProcessError):
            if not self.has_ended():
                os.kill(self._pid, signal.SIGKILL)
                os.waitpid(self._pid, 0)
        self._outcome_file.close()
        self._scratch.cleanup()

    def _serve(self, function: Callable[[], T], parent: int) -> NoReturn:
        status = 1
        try:
            gc.freeze()  # The parent's objects are not the child's to finalise.
            _leave_signals_to(parent)
            self._crash_log.enable()
            os.environ.setdefault("OMP_NUM_THREADS", "1")  # A policy's torch would take all cores.
            tempfile.tempdir = self._scratch.name  # The parent removes it, even after a crash.
            # The parent's streams may hold unwritten text, or be locked by one of its threads.
            with (
                open(1, "w", buffering=1, closefd=False) as output,
                open(2, "w", buffering=1, closefd=False) as errors,
                contextlib.redirect_stdout(output),
                contextlib.redirect_stderr(errors),
            ):
                pickle.dump(_value_or_error(function), self._outcome_file)
                _flush_open_files()
            self._outcome_file.flush()
            status = 0
        finally:
            os._exit(status)


def _leave_signals_to(parent: int) -> None:
    """Ignore the terminal's signals, on which the parent acts, and die when the parent does."""
    end_with_parent(parent, signal.SIGKILL)
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)


def _value_or_error(function: Callable[[], T]) -> T | V2xError:
    try:
        return function()
    except Exception as error:
        return as_v2x_error(error)


def _flush_open_files() -> None:
    """The child skips Python's usual exit, which would write out a log that a user's module keeps.

    The parent's files are frozen, so the collector does not list them.
    """
    for one in gc.get_objects():
        if type(one) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(ValueError):  # It is closed.
                one.flush()
