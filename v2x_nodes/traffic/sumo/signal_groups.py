"""Read from SUMO the signal groups that roadside units tell of, and when each will change."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.traffic.roadside import PlacedUnit
from v2x_nodes.traffic.state import SignalGroups
from v2x_nodes.traffic.sumo.process import Sumo

STATIC = 0  # TraCI's type of a programme with fixed durations


class _Phase(NamedTuple):
    programme: str
    place: int  # In that programme
    state: str
    next_switch_s: (
        float  # On SUMO's clock. A programme that follows the traffic may then extend it.
    )


class _Forecast(NamedTuple):
    phase: _Phase
    earliest_s: list[float]  # For each link, on the run's clock
    latest_s: list[float]


class SignalGroupReader:
    def __init__(self, sumo: Sumo, units: Sequence[PlacedUnit]) -> None:
        self._sumo = sumo
        self._groups = []
        stations = []
        for unit in units:
            if unit.intersection and "spatem" in unit.settings.messages:
                self._groups += unit.intersection.groups
                stations += [unit.number] * len(unit.intersection.groups)
        self._station = np.array(stations, np.int64)
        self._signals = {group.signal for group in self._groups}
        self._forecasts: dict[str, _Forecast] = {}

    def read(self, time_ms: int) -> SignalGroups:
        """`time_ms` is the run's time of SUMO's present state."""
        if not self._groups:
            return SignalGroups()
        for signal in self._signals:
            self._update(signal, time_ms)
        links = [(self._forecasts[signal], link) for signal, link in self._groups]
        return SignalGroups(
            station=self._station,
            state="".join([forecast.phase.state[link] for forecast, link in links]),
            earliest_change_s=np.array([forecast.earliest_s[link] for forecast, link in links]),
            latest_change_s=np.array([forecast.latest_s[link] for forecast, link in links]),
        )

    def _update(self, signal: str, time_ms: int) -> None:
        lights = self._sumo.trafficlight
        phase = _Phase(
            programme=lights.getProgram(signal),
            place=lights.getPhase(signal),
            state=lights.getRedYellowGreenState(signal),
            next_switch_s=lights.getNextSwitch(signal),
        )
        if signal in self._forecasts and self._forecasts[signal].phase == phase:
            return
        logics = {logic.programID: logic for logic in lights.getAllProgramLogics(signal)}
        logic = logics.get(phase.programme)
        if logic and logic.type == STATIC:
            phases = logic.phases
            switches_s = [_switch_s(phases, phase, link) for link in range(len(phase.state))]
            earliest_s = latest_s = self._shown_s(switches_s, time_ms)
        else:
            earliest_s = self._shown_s([phase.next_switch_s] * len(phase.state), time_ms)
            latest_s = [math.inf] * len(phase.state)
        self._forecasts[signal] = _Forecast(phase, earliest_s, latest_s)

    def _shown_s(self, switches_s: list[float], time_ms: int) -> list[float]:
        """A switch shows at the end of SUMO's step in which it falls."""
        simulation = self._sumo.simulation
        step_s = simulation.getDeltaT()
        steps = np.floor(np.subtract(switches_s, simulation.getTime()) / step_s + 1e-6) + 1
        return (time_ms / 1000 + np.maximum(steps, 1) * step_s).round(3).tolist()


def _switch_s(phases: Sequence[Any], now: _Phase, link: int) -> float:
    """Return when a fixed programme next gives a link another letter, or infinity."""
    place, switch_s = now.place, now.next_switch_s
    for _ in phases:
        successors = [one for one in phases[place].next if one >= 0]
        place = successors[0] if successors else (place + 1) % len(phases)
        if phases[place].state[link] != now.state[link]:
            return switch_s
        switch_s += phases[place].duration
    return math.inf
