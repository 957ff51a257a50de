"""End a command in good order on Ctrl-C, a kill or a closed terminal."""

import contextlib
import math
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from v2x_nodes.core.errors import V2xError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RETRY_S = 0.1  # An interrupt that was swallowed is raised again after this long,
CLEAN_UP_S = 8.0  # and one whose clean-up hangs after this long.

_owns_process = False


class Interrupted(V2xError):
    exit_status = 130

    def __init__(self, signal_number: int = signal.SIGINT) -> None:
        super().__init__("interrupted")
        self.signal_number = signal_number


class _Interrupt(KeyboardInterrupt):
    """Once a plain KeyboardInterrupt has left an `exec`, Python ends by SIGINT, caught or not."""


def take_over_signals() -> None:
    """Declare that this process is the `v2x` command, which exits after an interrupt.

    `interruptible` then unblocks its signals, and after one it ignores them until the exit.
    """
    global _owns_process
    _owns_process = True


def _handlers_of(signals: Iterable[signal.Signals]) -> dict[signal.Signals, Any]:
    """Return the handlers that can be replaced and restored.

    Only the main thread can set one, and one that compiled code installed cannot be put back.
    """
    if threading.current_thread() is not threading.main_thread():
        return {}
    handlers = {number: signal.getsignal(number) for number in signals}
    return {number: handler for number, handler in handlers.items() if handler is not None}


def _is_boxing(frame: FrameType | None) -> bool:
    """numba calls Python to build a kernel's named tuples, and segfaults if that raises."""
    modules = [one.f_globals.get("__name__", "") for one, _ in traceback.walk_stack(frame)]
    return "numba.core.serialize" in modules or modules[0].startswith("namedtuple_")


@contextlib.contextmanager
def interruptible(signals: tuple[signal.Signals, ...] = ENDING_SIGNALS) -> Iterator[None]:
    """Turn the first of these signals into `Interrupted`, and ignore the rest while cleaning up.

    Compiled code may wrap the interrupt in an error of its own, so any later error counts as it.
    It may also swallow it, as numpy does when it probes an attribute, so a timer repeats it.
    The earlier handlers are restored afterwards, unless `take_over_signals` was called.
    """
    received: list[int] = []
    raised_at = -math.inf

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal raised_at
        is_first = not received
        received.append(number)
        if is_first:
            signal.setitimer(signal.ITIMER_REAL, RETRY_S, RETRY_S)
        elif number != signal.SIGALRM:
            return
        is_cleaning_up = sys.exc_info()[0] and time.monotonic() < raised_at + CLEAN_UP_S
        if not (is_cleaning_up or _is_boxing(frame)):
            raised_at = time.monotonic()
            raise _Interrupt

    def on_unraisable(dropped: Any) -> None:
        """An interrupt may land in a finaliser, or leave half an object whose finaliser fails."""
        if not received:
            hook_before(dropped)

    hook_before = sys.unraisablehook
    sys.unraisablehook = on_unraisable
    # A hang-up that nohup told us to ignore stays ignored.
    wanted = [s for s in signals if s != signal.SIGHUP or signal.getsignal(s) != signal.SIG_IGN]
    before = _handlers_of([signal.SIGALRM, *wanted])
    try:
        for number in before:
            signal.signal(number, interrupt)
        if _owns_process:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, wanted)  # Blocked during start-up
        yield
    except BaseException:
        if not received:
            raise
    finally:
        if received:
            signal.setitimer(signal.ITIMER_REAL, 0)
        if sys.unraisablehook is on_unraisable and not (_owns_process and received):
            sys.unraisablehook = hook_before
        for number, handler in before.items():
            stays_ignored = _owns_process and received and number in wanted
            signal.signal(number, signal.SIG_IGN if stays_ignored else handler)
    if received:
        raise Interrupted(received[0])


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off an interruption until the block has ended. It is for writing results."""
    held: list[int] = []
    before = _handlers_of([*ENDING_SIGNALS, signal.SIGALRM])
    try:
        for number in before:
            signal.signal(number, lambda number, _frame: held.append(number))
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for pending in held:
            signal.raise_signal(pending)
