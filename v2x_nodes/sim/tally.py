"""The sums from which every KPI follows. Tallies of steps and of episodes simply add up."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats
from v2x_nodes.radio.tally import RADIO_TALLY, RadioTally

_ROAD_SUMS = (
    "steps",
    "vehicle_steps",
    "collisions",
    "impact_mps",
    "near_misses",
    "warnings",
    "false_warnings",
    "missed_warnings",
    "timely_warnings",
    "lead_s",
)
TALLY = np.dtype([*RADIO_TALLY.descr, *((name, "f8") for name in _ROAD_SUMS)])
Tally = NDArray[Any]  # Of one record


def new_tally() -> Tally:
    return np.zeros(1, TALLY)


def step_tally(radio: RadioTally, vehicles: int) -> Tally:
    tally = np.append(as_numbers(radio), np.zeros(len(_ROAD_SUMS))).view(TALLY)
    tally["steps"] = 1
    tally["vehicle_steps"] = vehicles
    return tally


def as_numbers(tally: Tally) -> Floats:
    """Return a flat view, for arithmetic."""
    return tally.view(np.float64)


def total(tallies: Iterable[Tally]) -> Tally:
    summed = np.zeros(TALLY.itemsize // 8)
    for tally in tallies:
        summed += as_numbers(tally)
    return summed.view(TALLY)
