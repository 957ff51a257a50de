"""Where vehicles really are: each has a body that follows its guide as a car can."""

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, carried_over, rows_of
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.traffic.state import Pose, Traffic
from v2x_nodes.traffic.sumo.controls import Overrides
from v2x_nodes.traffic.sumo.paths import Stations
from v2x_nodes.traffic.sumo.reader import wrapped
from v2x_nodes.traffic.sumo.spacing import BRAKE_MPS2, CREEPING_MPS, keep_clear, room_to_shuffle
from v2x_nodes.traffic.sumo.steering import BODY, LANE_CHANGE_MPS, follow

IN_PLACE_M = 0.05
IN_LANE_M = 0.3
OVERRUN_M = 1.5
ASKEW_RAD, ASKEW_MPS = 0.7, 2.5  # A body that is turned further from its lane slows to this.
LOST_M = 25.0  # A guide that is further from its body has been moved by SUMO, and so is the body.
PATIENCE_STEPS = steps_in(3)  # After which a driver who is boxed in begins to shuffle


class Bodies:
    """Rows are those of the guides that it last followed."""

    def __init__(self) -> None:
        self.vehicle, self._bodies = np.empty(0, np.int64), np.zeros(0, BODY)
        self._name: list[str] = []
        self._rows: dict[str, int] = {}
        self._errors_m = np.empty(0, complex)  # Ahead of the guide, and to its left
        self.jumped = np.empty(0, bool)  # SUMO moved it here from elsewhere, in the last step.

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
        bodies, rows = self._bodies, rows_of(self.vehicle, vehicle)
        bodies["station"] = carried_over(stations.front, rows, -1)
        bodies["last_station"] = carried_over(stations.last, rows, 0)
        skew_rad = np.abs(wrapped(bodies["yaw_rad"] - bodies["guide_yaw_rad"]))
        displaced = np.abs(self._errors_m) + skew_rad * bodies["length_m"] / 2 > IN_LANE_M
        # Others answer a driver who strays only when they have seen it and reacted.
        displaced &= bodies["changes_lane"] | (bodies["target_m"] == 0)
        top_mps = keep_clear(bodies, displaced, stations.points_m, for_s)
        if (askew := skew_rad > ASKEW_RAD).any():
            slowed_mps = np.maximum(bodies["guide_mps"] - BRAKE_MPS2 * for_s, ASKEW_MPS)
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
        follow(bodies, traffic.x_m, traffic.y_m, traffic.yaw_rad, traffic.speed_mps)
        self.jumped = np.abs(bodies["place_m"] - bodies["guide_m"]) > LOST_M
        self._put_at_guides(appeared | self.jumped)
        for row in np.flatnonzero(appeared).tolist():  # A teleport gives it a new number.
            self.jumped[row] = traffic.name[row] in rows_before
        for name in placed.keys() & self._rows.keys():
            self._put(self._rows[name], placed[name])
        apart_m = bodies["place_m"] - bodies["guide_m"]
        self._errors_m = apart_m * np.exp(-1j * bodies["guide_yaw_rad"])
        bodies["on_road"] = True
        bodies["on_road"][parked_rows] = abs(self._errors_m[parked_rows].imag) > IN_LANE_M

        traffic.x_m, traffic.y_m = bodies["place_m"].real.copy(), bodies["place_m"].imag.copy()
        traffic.yaw_rad, traffic.speed_mps = bodies["yaw_rad"].copy(), bodies["speed_mps"].copy()
        traffic.signals.lane_offset_m = self._strayed_m()

    def _renumber(self, traffic: Traffic) -> Bools:
        """Take the rows of `traffic`, and return which are new."""
        before: Ints = rows_of(traffic.vehicle, self.vehicle)
        if not np.array_equal(traffic.vehicle, self.vehicle):
            self._bodies = carried_over(self._bodies, before, np.zeros(1, BODY))
            self._bodies["length_m"], self._bodies["width_m"] = traffic.length_m, traffic.width_m
            self.vehicle, self._name = traffic.vehicle, traffic.name
            self._rows = {name: row for row, name in enumerate(traffic.name)}
        return before < 0

    def _steer(self, overrides: dict[str, Overrides]) -> None:
        bodies = self._bodies
        bodies["target_m"], bodies["sideways_mps"] = 0, LANE_CHANGE_MPS
        bodies["careful"], bodies["shuffles"] = True, False
        bodies["blocked_steps"][bodies["speed_mps"] > CREEPING_MPS] = 0
        for name in overrides.keys() & self._rows.keys():
            row, override = self._rows[name], overrides[name]
            if not (override.steers or override.unruly or override.holds_back):
                continue  # Most only slow down for a bend.
            body = bodies[row]
            body["target_m"], body["sideways_mps"] = override.offset_m, override.sideways_mps
            body["careful"] = not (override.unruly or override.offset_m)
            body["strays"] |= override.offset_m != 0
            if override.holds_back and body["speed_mps"] <= CREEPING_MPS:
                body["blocked_steps"] += 1
                wants_its_lane = override.sideways_mps and not override.offset_m
                if body["blocked_steps"] > PATIENCE_STEPS and wants_its_lane:
                    body["shuffles"] = room_to_shuffle(bodies, row)

    def _put_at_guides(self, rows: Bools) -> None:
        if rows.any():
            bodies = self._bodies
            bodies["place_m"][rows] = bodies["guide_m"][rows]
            bodies["yaw_rad"][rows] = bodies["guide_yaw_rad"][rows]
            bodies["speed_mps"][rows] = bodies["ground_mps"][rows] = bodies["guide_mps"][rows]

    def _put(self, row: int, pose: Pose) -> None:
        body = self._bodies[row]
        body["place_m"], body["yaw_rad"] = complex(pose.x_m, pose.y_m), pose.yaw_rad
        body["speed_mps"] = body["ground_mps"] = pose.speed_mps
        body["strays"], body["changes_lane"] = False, True

    def _strayed_m(self) -> Floats:
        """Return the offsets that are no part of a lane change, which a car knows to be meant."""
        bodies, offset_m = self._bodies, self._errors_m.imag
        bodies["changes_lane"] &= np.abs(offset_m - bodies["target_m"]) > IN_LANE_M
        bodies["strays"] &= (bodies["target_m"] != 0) | (np.abs(offset_m) > IN_PLACE_M)
        # In a lane change the offset is from the new lane, so the driver's target stands for it.
        changes_lane = bodies["changes_lane"]
        wanted_m = np.where(changes_lane, bodies["target_m"], offset_m)
        wanted_m[~bodies["strays"]] = 0
        drift_m = np.where(changes_lane, 0, np.abs(offset_m - bodies["last_offset_m"]))
        most_m = np.maximum(drift_m, LANE_CHANGE_MPS * STEP_S)
        bodies["strayed_m"] += np.clip(wanted_m - bodies["strayed_m"], -most_m, most_m)
        bodies["last_offset_m"] = offset_m
        return bodies["strayed_m"].copy()
