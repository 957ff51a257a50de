import contextlib
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from v2x_nodes.core.interrupts import (
    CLEAN_UP_S,
    ENDING_SIGNALS,
    RETRY_S,
    Interrupted,
    interruptible,
    uninterrupted,
)

# `dataclass` and `namedtuple` call `exec` on text, so a signal during an import often lands there.
SIGNAL_WITHIN_EXEC = """
import signal, sys
from v2x_nodes.core.interrupts import Interrupted, interruptible
try:
    with interruptible():
        exec("signal.raise_signal(signal.SIGTERM)")
except Interrupted as error:
    sys.exit(error.exit_status)
"""
# A run has a block of its own within the command's, and writes its report between the two.
SIGNALS_UNTIL_THE_EXIT = """
import atexit, signal
from v2x_nodes.__main__ import main
from v2x_nodes.cli import main as command
from v2x_nodes.core.interrupts import interruptible

def signal_again(stage):
    signal.raise_signal(signal.SIGINT)
    print(stage)

def run(words):
    try:
        with interruptible():
            try:
                signal.raise_signal(signal.SIGINT)
            finally:
                signal_again("closed")
    finally:
        signal_again("reported")

atexit.register(signal_again, "exited")
command.invoke = run
main()
"""
# A signal that comes during a kernel is handled while numba builds the result.
SIGNALS_DURING_A_KERNEL = """
import os, signal, threading, typing
import numba
from v2x_nodes.core.interrupts import Interrupted, interruptible

Pair = typing.NamedTuple("Pair", [("first", int), ("second", int)])
pair_of = numba.njit("int64,", nogil=True)(lambda number: Pair(number, number))
for _ in range(30):
    try:
        with interruptible():
            threading.Timer(0.001, os.kill, (os.getpid(), signal.SIGINT)).start()
            while True:
                pair_of(1)
    except Interrupted:
        print("interrupted")
"""


def test_an_interrupt_during_a_kernel_does_not_crash_it():
    command = [sys.executable, "-c", SIGNALS_DURING_A_KERNEL]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "interrupted\n" * 30)


def test_a_swallowed_interrupt_comes_again_but_spares_the_clean_up():
    stages = []
    with pytest.raises(Interrupted), interruptible():
        with contextlib.suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        try:
            time.sleep(CLEAN_UP_S / 2)
            stages.append("went on")
        finally:
            time.sleep(3 * RETRY_S)
            stages.append("cleaned up")
    assert stages == ["cleaned up"]


def test_an_interrupt_within_exec_still_gives_status_130(tmp_path):
    (tmp_path / "command.py").write_text(SIGNAL_WITHIN_EXEC)
    done = subprocess.run([sys.executable, "-m", "command"], cwd=tmp_path, timeout=120)
    assert done.returncode == 130


def test_the_command_ignores_a_second_ctrl_c_until_it_has_exited():
    command = [sys.executable, "-c", SIGNALS_UNTIL_THE_EXIT]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (130, "v2x: error: interrupted\n")
    assert done.stdout.split() == ["closed", "reported", "exited"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_library_restores_the_handlers_after_an_interrupt(number):
    watched = [*ENDING_SIGNALS, signal.SIGALRM]
    before = list(map(signal.getsignal, watched))
    with pytest.raises(Interrupted), interruptible(), interruptible():
        signal.raise_signal(number)
    assert list(map(signal.getsignal, watched)) == before


def test_another_thread_runs_without_handling_signals():
    def work():
        with interruptible(), uninterrupted():
            return "done"

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(work).result() == "done"
