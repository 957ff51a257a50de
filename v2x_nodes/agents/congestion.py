"""Congestion control: a vehicle drops a transmission that would take its CR over the limit."""

import bisect

WINDOW_SLOTS = 1000
# ETSI TS 103 574, for the priorities 1 and 2, 3 to 5, and 6 to 8
_CBR_EDGES = (0.3, 0.65, 0.8)
_CR_LIMITS = ((1, 1, 1), (1, 0.03, 0.02), (0.02, 0.006, 0.004), (0.02, 0.003, 0.002))


def cr_limit(cbr: float, priority: int) -> float:
    """There is none before the first measurement, when the CBR is NaN."""
    return _CR_LIMITS[bisect.bisect_left(_CBR_EDGES, cbr)][(priority > 2) + (priority > 5)]


class Occupancy:
    """The sub-channels that each vehicle used in the last 1000 slots."""

    def __init__(self, subchannels: int) -> None:
        self._offered = WINDOW_SLOTS * subchannels
        self._uses: list[list[tuple[int, int]]] = [[] for _ in range(WINDOW_SLOTS)]
        self._used: dict[int, int] = {}

    def begin_slot(self, slot: int) -> None:
        self._now = self._uses[slot % WINDOW_SLOTS]
        for vehicle, width in self._now:
            if left := self._used.pop(vehicle) - width:
                self._used[vehicle] = left
        self._now.clear()

    def admit(self, vehicle: int, width: int, cbr: float, priority: int) -> bool:
        used = self._used.get(vehicle, 0) + width
        if allowed := used <= cr_limit(cbr, priority) * self._offered + 1e-9:
            self._used[vehicle] = used
            self._now.append((vehicle, width))
        return allowed
