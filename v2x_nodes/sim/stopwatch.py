"""Split the loop's wall time among its parts. It never affects a result."""

from collections import defaultdict
from time import perf_counter


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._mark = perf_counter()

    def restart(self) -> None:
        """Charge the time since the last lap to nobody."""
        self._mark = perf_counter()

    def lap(self, part: str) -> None:
        """Charge the time since the last lap to `part`."""
        now = perf_counter()
        self.seconds[part] += now - self._mark
        self._mark = now
