"""Where vehicles really are: each has a body that follows its guide as a car can.

A guide is the pose that SUMO gives a vehicle on its lane's centre. `steering.py` has the model.
"""

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, carried_over, rows_of
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.traffic.state import Pose, Traffic
from v2x_nodes.traffic.sumo.controls import Overrides
from v2x_nodes.traffic.sumo.paths import Stations
from v2x_nodes.traffic.sumo.reader import wrapped
from v2x_nodes.traffic.sumo.spacing import CREEPING_MPS, STOPPING_MPS2, keep_clear, room_to_shuffle
from v2x_nodes.traffic.sumo.steering import BODY, LANE_CHANGE_MPS, GuidePoses, follow

IN_PLACE_M = 0.05
IN_LANE_M = 0.3
OVERRUN_M = 1.5
ASKEW_RAD = 0.7  # A body that is turned further from its lane slows to ASKEW_MPS.
ASKEW_MPS = 2.5
TELEPORT_M = 25.0  # A guide that is further from its body was teleported, and takes the body along.
SHUFFLE_AFTER_STEPS = steps_in(3)  # After which a driver who is boxed in begins to shuffle


class Bodies:
    """The bodies of all vehicles, in the rows of the traffic that `follow` was last given."""

    def __init__(self) -> None:
        self.vehicle = np.empty(0, np.int64)
        self._bodies = np.zeros(0, BODY)
        self._name: list[str] = []
        self._rows: dict[str, int] = {}
        self._errors_m = np.empty(0, complex)  # Ahead of the guide, and to its left
        self.teleported = np.empty(0, bool)  # SUMO moved it here from elsewhere, in the last step.

    def pose(self, name: str) -> Pose | None:
        if name not in self._rows:
            return None
        body = self._bodies[self._rows[name]]
        return Pose(body["place_m"].real, body["place_m"].imag, body["yaw_rad"], body["speed_mps"])

    def offsets_m(self) -> dict[str, float]:
        """Return how far to the left of its lane's centre each vehicle is that is off it."""
        rows = np.flatnonzero(np.abs(self._errors_m.imag) > IN_PLACE_M).tolist()
        return {self._name[row]: self._errors_m[row].imag for row in rows}

    @property
    def strayed(self) -> Bools:
        """Which were steered off their lane's centre, and are not yet back."""
        return self._bodies["strays"]

    @property
    def overran(self) -> Bools:
        """Which have overrun the place where SUMO stopped them."""
        return self._errors_m.real > OVERRUN_M

    def change_lanes(self, jumps_m: dict[int, complex]) -> None:
        """Move the guides of these vehicles sideways."""
        rows = rows_of(np.array(list(jumps_m), np.int64), self.vehicle)
        for row, jump_m in zip(rows, jumps_m.values(), strict=True):
            if row >= 0:
                self._bodies["guide_m"][row] += jump_m
                self._bodies["changes_lane"][row] = True

    def safe_speeds_mps(self, vehicle: Ints, stations: Stations, for_s: float) -> dict[str, float]:
        """Return the top speed of each driver who must keep clear of a body, or regain their lane.

        `stations` are of these vehicles.
        """
        bodies = self._bodies
        rows = rows_of(self.vehicle, vehicle)
        bodies["station"] = carried_over(stations.front, rows, -1)
        bodies["last_station"] = carried_over(stations.last, rows, 0)
        skew_rad = np.abs(wrapped(bodies["yaw_rad"] - bodies["guide_yaw_rad"]))
        displaced = np.abs(self._errors_m) + skew_rad * bodies["length_m"] / 2 > IN_LANE_M
        # Others react to a driver who strays only through their perception.
        displaced &= bodies["changes_lane"] | (bodies["target_m"] == 0)
        top_mps = keep_clear(bodies, displaced, stations.points_m, for_s)
        if (askew := skew_rad > ASKEW_RAD).any():
            slowed_mps = np.maximum(bodies["guide_mps"] - STOPPING_MPS2 * for_s, ASKEW_MPS)
            top_mps[askew] = np.minimum(top_mps, slowed_mps)[askew]
        return {self._name[row]: top_mps[row] for row in np.flatnonzero(top_mps < np.inf).tolist()}

    def follow(
        self,
        traffic: Traffic,
        overrides: dict[str, Overrides],
        placed: dict[str, Pose],
        parked: set[str],
    ) -> None:
        """Move by a step to the guides in `traffic`, and give it the bodies' poses instead.

        `placed` has the poses of those that follow no guide.
        """
        rows_before = self._rows
        appeared = self._renumber(traffic)
        bodies = self._bodies
        self._steer(overrides)
        parked_rows = [self._rows[name] for name in parked - placed.keys() if name in self._rows]
        bodies["shuffles"][parked_rows] = True
        follow(bodies, GuidePoses(traffic.x_m, traffic.y_m, traffic.yaw_rad, traffic.speed_mps))
        self.teleported = np.abs(bodies["place_m"] - bodies["guide_m"]) > TELEPORT_M
        self._put_at_guides(appeared | self.teleported)
        for row in np.flatnonzero(appeared).tolist():  # A teleport gives it a new number.
            self.teleported[row] = traffic.name[row] in rows_before
        for name in placed.keys() & self._rows.keys():
            self._put(self._rows[name], placed[name])
        apart_m = bodies["place_m"] - bodies["guide_m"]
        self._errors_m = apart_m * np.exp(-1j * bodies["guide_yaw_rad"])
        bodies["on_road"] = True
        bodies["on_road"][parked_rows] = abs(self._errors_m[parked_rows].imag) > IN_LANE_M

        traffic.x_m, traffic.y_m = bodies["place_m"].real.copy(), bodies["place_m"].imag.copy()
        traffic.yaw_rad = bodies["yaw_rad"].copy()
        traffic.speed_mps = bodies["speed_mps"].copy()
        traffic.signals.lane_offset_m = self._strayed_m()

    def _renumber(self, traffic: Traffic) -> Bools:
        """Take the rows of `traffic`, and return which are new."""
        before: Ints = rows_of(traffic.vehicle, self.vehicle)
        if not np.array_equal(traffic.vehicle, self.vehicle):
            self._bodies = carried_over(self._bodies, before, np.zeros(1, BODY))
            self._bodies["length_m"] = traffic.length_m
            self._bodies["width_m"] = traffic.width_m
            self.vehicle = traffic.vehicle
            self._name = traffic.name
            self._rows = {name: row for row, name in enumerate(traffic.name)}
        return before < 0

    def _steer(self, overrides: dict[str, Overrides]) -> None:
        bodies = self._bodies
        bodies["target_m"] = 0
        bodies["sideways_mps"] = LANE_CHANGE_MPS
        bodies["careful"] = True
        bodies["shuffles"] = False
        bodies["blocked_steps"][bodies["speed_mps"] > CREEPING_MPS] = 0
        for name in overrides.keys() & self._rows.keys():
            row = self._rows[name]
            override = overrides[name]
            if not (override.steers or override.ignores_priority or override.holds_back):
                continue  # Most only slow down for a bend.
            body = bodies[row]
            body["target_m"] = override.offset_m
            body["sideways_mps"] = override.sideways_mps
            body["careful"] = not (override.ignores_priority or override.offset_m)
            body["strays"] |= override.offset_m != 0
            if override.holds_back and body["speed_mps"] <= CREEPING_MPS:
                body["blocked_steps"] += 1
                wants_its_lane = override.sideways_mps and not override.offset_m
                if body["blocked_steps"] > SHUFFLE_AFTER_STEPS and wants_its_lane:
                    body["shuffles"] = room_to_shuffle(bodies, row)

    def _put_at_guides(self, rows: Bools) -> None:
        if rows.any():
            bodies = self._bodies
            bodies["place_m"][rows] = bodies["guide_m"][rows]
            bodies["yaw_rad"][rows] = bodies["guide_yaw_rad"][rows]
            bodies["speed_mps"][rows] = bodies["ground_mps"][rows] = bodies["guide_mps"][rows]

    def _put(self, row: int, pose: Pose) -> None:
        body = self._bodies[row]
        body["place_m"] = complex(pose.x_m, pose.y_m)
        body["yaw_rad"] = pose.yaw_rad
        body["speed_mps"] = body["ground_mps"] = pose.speed_mps
        body["strays"] = False
        body["changes_lane"] = True

    def _strayed_m(self) -> Floats:
        """Return the lane offsets that cars would report, which leave out a lane change."""
        bodies = self._bodies
        offset_m = self._errors_m.imag
        bodies["changes_lane"] &= np.abs(offset_m - bodies["target_m"]) > IN_LANE_M
        bodies["strays"] &= (bodies["target_m"] != 0) | (np.abs(offset_m) > IN_PLACE_M)
        # In a lane change the offset is from the new lane, so the driver's target stands for it.
        changes_lane = bodies["changes_lane"]
        wanted_m = np.where(changes_lane, bodies["target_m"], offset_m)
        wanted_m[~bodies["strays"]] = 0
        drift_m = np.where(changes_lane, 0, np.abs(offset_m - bodies["last_offset_m"]))
        max_change_m = np.maximum(drift_m, LANE_CHANGE_MPS * STEP_S)
        bodies["strayed_m"] += np.clip(wanted_m - bodies["strayed_m"], -max_change_m, max_change_m)
        bodies["last_offset_m"] = offset_m
        return bodies["strayed_m"].copy()
