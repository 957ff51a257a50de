"""Play a mobility trace, interpolated to our steps."""

import cmath
import math
from collections import deque
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.traffic import Event, TrafficSettings
from v2x_nodes.traffic.state import DriverCommands, Signals, Traffic
from v2x_nodes.traffic.sumo.reader import add_rates, wrapped
from v2x_nodes.traffic.traces.opening import opening_of
from v2x_nodes.traffic.traces.reader import MOST_VEHICLES, SAME_TIME_S, Frame, Sample
from v2x_nodes.traffic.traces.trace_map import vehicle_types_of
from v2x_nodes.traffic.traces.vehicle_types import Size

# A vehicle that moves further between two samples was teleported, or has wrapped around.
JUMP_M = 10.0
JUMP_MPS = 150.0


class _State(NamedTuple):
    x_m: float
    y_m: float
    elevation_m: float
    yaw_rad: float
    speed_mps: float


class _Track:
    """One unbroken stay of a vehicle, from its last sample up to the present to those read ahead.

    Args:
        front_m: How far ahead of the centre the trace's positions are.
    """

    def __init__(self, name: str, size_m: Size, front_m: float) -> None:
        self.name = name
        self.size_m = size_m
        self.number = -1
        self.samples: deque[tuple[float, Sample]] = deque()
        self._front_m = front_m
        # Those of its last move, for a trace that gives none
        self._yaw_rad = 0.0
        self._speed_mps = 0.0

    def leads_to(self, time_s: float, sample: Sample, since_s: float) -> bool:
        last_s, last = self.samples[-1]
        reach_m = JUMP_M + JUMP_MPS * (time_s - last_s)
        return last_s >= since_s and abs(sample.place_m - last.place_m) <= reach_m

    def state_at(self, time_s: float) -> _State:
        samples = self.samples
        while len(samples) > 1 and samples[1][0] <= time_s + SAME_TIME_S:
            samples.popleft()
        start_s, start = samples[0]
        end_s, end = samples[min(1, len(samples) - 1)]
        share = 0.0
        if end_s > start_s:
            share = max(time_s - start_s, 0) / (end_s - start_s)
            moved_m = end.place_m - start.place_m
            self._speed_mps = abs(moved_m) / (end_s - start_s)
            if moved_m:
                self._yaw_rad = cmath.phase(moved_m)
        start_rad, end_rad = start.yaw_rad, end.yaw_rad
        if math.isnan(start_rad + end_rad):
            start_rad = end_rad = self._yaw_rad
        start_m = start.place_m - cmath.rect(self._front_m, start_rad)
        end_m = end.place_m - cmath.rect(self._front_m, end_rad)
        place_m = start_m + share * (end_m - start_m)
        speed_mps = abs(start.speed_mps + share * (end.speed_mps - start.speed_mps))
        return _State(
            place_m.real,
            place_m.imag,
            start.elevation_m + share * (end.elevation_m - start.elevation_m),
            start_rad + share * math.remainder(end_rad - start_rad, math.tau),
            self._speed_mps if math.isnan(speed_mps) else speed_mps,
        )


class TracedTraffic:
    """A vehicle is on the road from its first sample to its last. One that comes back is new.

    Only the present vehicles are held, with the samples that interpolating them needs.
    """

    def __init__(self, settings: TrafficSettings) -> None:
        opening = opening_of(settings)
        self._reader = opening.reader
        self._gap_s = opening.gap_s(settings)
        self._types = vehicle_types_of(settings)
        self._frames = opening.frames(settings.start_s)
        first = next(self._frames, Frame(0.0, {}))
        self._start_s = first.time_s if settings.start_s is None else settings.start_s
        self._read_s = -math.inf  # The time of the last frame that was read
        self._latest: dict[str, _Track] = {}  # By name, for a further sample to join
        self._waiting: list[_Track] = []  # They begin after the last step.
        self._present: list[_Track] = []  # In order of number
        self._next_number = 0
        self._last: Traffic | None = None
        self._add(first)

    def close(self) -> None:
        self._frames.close()

    def inject(self, event: Event) -> Event:
        raise BadInput("traffic.source: a mobility trace has no drivers")

    def advance(self, commands: DriverCommands) -> Traffic:
        step = self._last.step + 1 if self._last else 0
        time_s = self._start_s + step * STEP_S
        while self._read_s <= time_s + self._gap_s + SAME_TIME_S:
            if (frame := next(self._frames, None)) is None:
                break
            self._add(frame)
        self._enter_and_leave(time_s)
        traffic = self._traffic(step, time_s)
        add_rates(traffic, self._last or traffic)
        self._last = traffic
        return traffic

    def _add(self, frame: Frame) -> None:
        if frame.time_s <= self._start_s - self._gap_s:  # What came before it cannot matter.
            self._latest.clear()
            self._waiting.clear()
        since_s = frame.time_s - self._gap_s - SAME_TIME_S if self._gap_s else self._read_s
        for name, sample in frame.samples.items():
            track = self._latest.get(name)
            if track is None or not track.leads_to(frame.time_s, sample, since_s):
                size_m = self._types.size_of(sample)
                front_m = size_m[0] / 2 if self._reader.gives_front_bumpers else 0.0
                track = self._latest[name] = _Track(name, size_m, front_m)
                self._waiting.append(track)
            track.samples.append((frame.time_s, sample))
        self._read_s = frame.time_s

    def _enter_and_leave(self, time_s: float) -> None:
        """Newcomers are numbered in order of name, as they are with SUMO."""
        begun = [one for one in self._waiting if one.samples[0][0] <= time_s + SAME_TIME_S]
        del self._waiting[: len(begun)]
        candidates = self._present + sorted(begun, key=lambda track: track.name)
        self._present = []
        for track in candidates:
            if track.samples[-1][0] >= time_s - SAME_TIME_S:
                self._present.append(track)
                if track.number < 0:
                    track.number = self._next_number
                    self._next_number += 1
            elif self._latest.get(track.name) is track:
                del self._latest[track.name]
        if len(self._present) > MOST_VEHICLES:
            raise BadInput(
                f"{self._reader.path}: at {time_s:.15g} s it is over the limit of "
                f"{MOST_VEHICLES:,} vehicles at one time"
            )

    def _traffic(self, step: int, time_s: float) -> Traffic:
        tracks = self._present
        count = len(tracks)
        states = np.array([track.state_at(time_s) for track in tracks], float)
        x_m, y_m, elevation_m, yaw_rad, speed_mps = states.reshape(
            count, len(_State._fields)
        ).T.copy()
        length_m, width_m, height_m = np.reshape(
            [one.size_m for one in tracks], (count, 3)
        ).T.copy()
        signals = Signals.calm(count)
        signals.elevation_m = elevation_m
        return Traffic(
            step=step,
            vehicle=np.array([track.number for track in tracks], np.int64),
            name=[track.name for track in tracks],
            x_m=x_m,
            y_m=y_m,
            yaw_rad=wrapped(yaw_rad),
            speed_mps=speed_mps,
            accel_mps2=np.zeros(count),
            length_m=length_m,
            width_m=width_m,
            height_m=height_m,
            behaviours=np.zeros(count, np.int64),
            signals=signals,
        )
