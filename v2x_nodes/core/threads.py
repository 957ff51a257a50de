"""Run a kernel on a second core. Kernels release the GIL, and no result depends on the timing."""

import functools
import os
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
WORTH_STATIONS = 250  # With fewer, handing work over takes as long as doing it.


def submit(stations: int, function: Callable[..., T], *arguments: Any) -> Callable[[], T]:
    """Begin a call. Return a function that waits for its result, and is to be called once."""
    if stations < WORTH_STATIONS:
        result = function(*arguments)
        return lambda: result
    done: SimpleQueue[Any] = SimpleQueue()
    _worker(os.getpid()).put((function, arguments, done))

    def finish() -> T:
        if isinstance(result := done.get(), Exception):
            raise result
        return result

    return finish


@functools.cache
def _worker(_process: int) -> SimpleQueue[Any]:
    """A forked process needs one of its own. An executor's futures cost too much for a slot."""
    jobs: SimpleQueue[Any] = SimpleQueue()

    def work() -> None:
        while True:
            function, arguments, done = jobs.get()
            try:
                done.put(function(*arguments))
            except Exception as error:
                done.put(error)

    threading.Thread(target=work, daemon=True).start()
    return jobs
