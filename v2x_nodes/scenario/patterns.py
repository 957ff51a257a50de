"""When a station makes its safety messages, and how large they are."""

from typing import NamedTuple

from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.measured_cams import CAM_BYTES, CAM_INTERVALS_MS, CAM_JITTER_MS, CAM_SHARES


class Pattern(NamedTuple):
    """Each message draws its size together with its interval, which is the time since the last.

    Attributes:
        sizes_bytes: A size of 0 stands for whichever block the message gets.
        weights: A row for each size, and a column for each interval. Without any, there is one
            interval, and the sizes come in turn from a random start.
        exponential_ms: The mean of an exponential time that is added to each interval.
        jitter_ms: The standard deviation of a normal one.
    """

    intervals_ms: tuple[int, ...]
    sizes_bytes: tuple[int, ...]
    weights: tuple[tuple[int, ...], ...] = ()
    exponential_ms: float = 0
    jitter_ms: float = 0

    @property
    def deadline_ms(self) -> int:
        return min(self.intervals_ms[0], STEP_MS)


def _evenly(interval_ms: int, sizes_bytes: range, exponential_ms: float = 0) -> Pattern:
    return Pattern((interval_ms,), tuple(sizes_bytes), ((1,),) * len(sizes_bytes), exponential_ms)


PATTERNS = {
    # TR 37.885 6.1.5
    "periodic_1": Pattern((100,), (300, 190, 190, 190, 190)),
    "periodic_2": Pattern((10,), (800, 1200), ((4,), (1,))),
    "periodic_3": _evenly(30, range(30_000, 60_001, 10_000)),
    "aperiodic_1": _evenly(50, range(200, 2001, 200), exponential_ms=50),
    "aperiodic_2": _evenly(10, range(10_000, 30_001, 4000), exponential_ms=10),
} | {
    name: Pattern(CAM_INTERVALS_MS, CAM_BYTES[name.split("_")[1]], shares, jitter_ms=CAM_JITTER_MS)
    for name, shares in sorted(CAM_SHARES.items())
}
