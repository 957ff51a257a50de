"""End a command in good order on Ctrl-C, a kill or a closed terminal."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import Any

from v2x_nodes.core.errors import V2xError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RETRY_S = 8  # If an interrupt has not ended the command by then, it is raised again.
RETRY_DROPPED_S = 0.02


class Interrupted(V2xError):
    exit_status = 130


class _Interrupt(KeyboardInterrupt):
    """Once a plain KeyboardInterrupt has left an `exec`, Python ends by SIGINT, caught or not."""


@contextlib.contextmanager
def interruptible(signals: tuple[signal.Signals, ...] = ENDING_SIGNALS) -> Iterator[None]:
    """Turn the first of these signals into `Interrupted`, and ignore the rest while cleaning up.

    Compiled code may wrap the interrupt in an error of its own, so any later error counts as it.
    """
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            signal.alarm(RETRY_S)
        if len(received) == 1 or number == signal.SIGALRM:
            raise _Interrupt

    def on_unraisable(dropped: Any) -> None:
        """Python prints and drops an exception that it meets in a finaliser or a callback."""
        if received and dropped.exc_type is _Interrupt:
            signal.setitimer(signal.ITIMER_REAL, RETRY_DROPPED_S)
        else:
            hook_before(dropped)

    hook_before = sys.unraisablehook
    sys.unraisablehook = on_unraisable
    # A hang-up that nohup told us to ignore stays ignored.
    wanted = [s for s in signals if s != signal.SIGHUP or signal.getsignal(s) != signal.SIG_IGN]
    before = {number: signal.getsignal(number) for number in [signal.SIGALRM, *wanted]}
    try:
        for number in before:
            signal.signal(number, interrupt)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, wanted)  # They are held back during start-up.
        yield
    except BaseException:
        if not received:
            raise
    finally:
        signal.alarm(0)
        sys.unraisablehook = hook_before
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if received and number in wanted else handler)
    if received:
        raise Interrupted("interrupted")


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off an interruption until the block has ended. It is for writing results."""
    held: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _frame: held.append(number))
        for number in [*ENDING_SIGNALS, signal.SIGALRM]
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for pending in held:
            signal.raise_signal(pending)
