"""Read the part of a trace that a run will use, so that its faults are found before the start."""

import contextlib
import functools
import math
from typing import NamedTuple

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.traces.opening import CACHED_TRACES, Opening, opening_of
from v2x_nodes.traffic.traces.reader import SAME_TIME_S

_MOST_TYPES = 1000


class Survey(NamedTuple):
    """Times are the trace's own."""

    start_s: float
    end_s: float | None  # That of the last vehicle, if the trace ends before the run does
    vehicle_types: frozenset[str]  # Of the vehicles for which the trace gives no height
    has_motion: bool


def survey_of(scenario: Scenario) -> Survey:
    settings = scenario.traffic
    opening = opening_of(settings)
    return _survey(opening, settings.start_s, scenario.steps, opening.gap_s(settings))


@functools.lru_cache(maxsize=CACHED_TRACES)
def _survey(opening: Opening, start_s: float | None, steps: int, gap_s: float) -> Survey:
    first_s = math.inf  # Of a frame with vehicles
    last_s = -math.inf
    types: set[str] = set()
    has_motion = False
    ends_early = True
    with contextlib.closing(opening.frames(start_s)) as frames:
        for frame in frames:
            if start_s is None:
                start_s = frame.time_s
            if frame.samples:
                first_s = min(first_s, frame.time_s)
                last_s = frame.time_s
            samples = frame.samples.values()
            if len(types) < _MOST_TYPES:
                types.update(one.vehicle_type for one in samples if math.isnan(one.size_m[2]))
            has_motion = has_motion or any(one.speed_mps != 0 for one in samples)
            last_step_s = start_s + (steps - 1) * STEP_S
            ends_early = frame.time_s < last_step_s - SAME_TIME_S
            if frame.time_s > last_step_s + gap_s + SAME_TIME_S:
                break
    start_s = start_s or 0.0
    stop_s = start_s + steps * STEP_S
    if first_s >= stop_s - SAME_TIME_S or last_s < start_s - SAME_TIME_S:
        raise BadInput(
            f"{opening.reader.path}: it has no vehicle from {start_s:.15g} to {stop_s:.15g} s, "
            f"which the run would play; its first is at {opening.first.time_s:.15g} s. Set "
            "traffic.start_s to a time with traffic"
        )
    return Survey(start_s, last_s if ends_early else None, frozenset(types - {""}), has_motion)
