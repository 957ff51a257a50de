"""What every driver does beyond SUMO's model, so that a real car could follow."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from v2x_nodes.traffic.sumo.bodies import Bodies
from v2x_nodes.traffic.sumo.controls import Overrides
from v2x_nodes.traffic.sumo.paths import Paths
from v2x_nodes.traffic.sumo.process import LINK_STATE, Sumo
from v2x_nodes.traffic.sumo.reader import Snapshot

BRISKEST_MPS2 = 5.0  # A limit that not even this would reach in a step needs no command.
ONE_METRE_OFF_MPS = 7.5  # In a bend with this speed limit, a driver strays by at most a metre.
QUEUEING_MPS = 5.0  # Slower than this before a red signal, a driver is in its queue.
STOP_STATES = "ruyY"  # SUMO's letters for a red or yellow signal


class CarefulDriving:
    def __init__(self, sumo: Sumo, bodies: Bodies) -> None:
        self._vehicle = sumo.vehicle
        self._bodies = bodies
        self._paths = Paths(sumo)

    def limit(
        self,
        overrides: defaultdict[str, Overrides],
        now: Snapshot,
        driven: dict[str, int],
        for_s: float,
    ) -> None:
        """Slow down for bends, and keep clear of other bodies."""
        traffic = now.traffic
        stations = self._paths.update(now, driven)
        limits_mps = self._paths.limits_mps(stations, traffic.speed_mps * for_s)
        for name in overrides.keys() & driven.keys():
            max_offset_m = (limits_mps[driven[name]] / ONE_METRE_OFF_MPS) ** 2
            overrides[name].offset_m = min(
                max(overrides[name].offset_m, -max_offset_m), max_offset_m
            )
        for row in np.flatnonzero(limits_mps < traffic.speed_mps + BRISKEST_MPS2 * for_s).tolist():
            overrides[traffic.name[row]].top_mps = limits_mps[row]
        queueing = traffic.signals.at_signal & (traffic.speed_mps < QUEUEING_MPS)
        for row in np.flatnonzero(queueing).tolist():
            if traffic.name[row] in driven:  # In a queue there is no room to finish a lane change.
                overrides[traffic.name[row]].keeps_lane = True
        safe_speeds_mps = self._bodies.safe_speeds_mps(traffic.vehicle, stations, for_s)
        for name, safe_mps in safe_speeds_mps.items():
            if name in driven and not (override := overrides[name]).eyes_off_road:
                override.top_mps = min(override.top_mps, safe_mps)

    def run_red(
        self, overrides: defaultdict[str, Overrides], now: Snapshot, names: Iterable[str]
    ) -> None:
        """Let a vehicle that cannot stop for a signal run it. SUMO would stop it dead."""
        for name in names:
            speed_mps = now.traffic.speed_mps[now.rows[name]]
            remaining_m = now.remaining_m[now.rows[name]]
            if speed_mps > 1 and speed_mps**2 > 2 * remaining_m * self._vehicle.getEmergencyDecel(
                name
            ):
                links = self._vehicle.getNextLinks(name)
                if links and links[0][LINK_STATE] in STOP_STATES:
                    overrides[name].runs_red = True
