"""End a command in good order on Ctrl-C, a kill or a closed terminal."""

import contextlib
import signal
from collections.abc import Iterator

from v2x_nodes.errors import V2xError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RETRY_S = 8


class Interrupted(V2xError):
    exit_status = 130


@contextlib.contextmanager
def interruptible(signals: tuple[signal.Signals, ...] = ENDING_SIGNALS) -> Iterator[None]:
    """Turn the first of these signals into `Interrupted`, and ignore the rest while cleaning up.

    Compiled code may wrap the interrupt in an error of its own, so any later error counts as it.
    """
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            # Python drops an exception that it meets in a finaliser. The alarm then tries again.
            signal.alarm(RETRY_S)
        if len(received) == 1 or number == signal.SIGALRM:
            raise KeyboardInterrupt

    # A hang-up that nohup told us to ignore stays ignored.
    wanted = [s for s in signals if s != signal.SIGHUP or signal.getsignal(s) != signal.SIG_IGN]
    before = {number: signal.signal(number, interrupt) for number in [*wanted, signal.SIGALRM]}
    try:
        yield
    except BaseException:
        if not received:
            raise
    finally:
        signal.alarm(0)
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if received and number in wanted else handler)
    if received:
        raise Interrupted("interrupted")
