"""A U-turn in mid-street. SUMO has none, so the vehicle is placed along a half circle."""

import cmath
import math

import shapely

from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.traffic.maps.network import OncomingLanes
from v2x_nodes.traffic.state import Pose
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.steering import turning_radius_m

# Values of moveToXY's keepRoute
ANYWHERE = 2
ON_A_LANE = 0

ANY_DISTANCE_M = 1e6  # SUMO refuses a place that is further than this from a lane.
SWING_M = 1.5  # The most that a driver pulls to the kerb first
MAX_OVERSHOOT_M = 4.0  # The most that the turn may end beyond the far lane's centre
ACCEL_MPS2 = 1.5
BLOCKED_MPS = 0.3
GIVE_UP_STEPS = steps_in(4)  # After which a driver who is boxed in makes for the nearer lane


def shortfall_m(oncoming: OncomingLanes, length_m: float) -> float:
    """Return by how much a vehicle's turning circle is wider than the street allows."""
    return max(2 * turning_radius_m(length_m) - abs(oncoming.far_lane_m), 0)


def has_room(oncoming: OncomingLanes | None, length_m: float) -> bool:
    return oncoming is not None and shortfall_m(oncoming, length_m) <= SWING_M + MAX_OVERSHOOT_M


def place_in_sumo(sumo: Sumo, name: str, pose: Pose, length_m: float) -> None:
    """Put a vehicle at a pose for SUMO's next step. It counts as being in the nearest lane."""
    front_m = complex(pose.x_m, pose.y_m) + cmath.rect(length_m / 2, pose.yaw_rad)
    angle_deg = (90 - math.degrees(pose.yaw_rad)) % 360
    sumo.vehicle.moveToXY(
        name, "", -1, front_m.real, front_m.imag, angle_deg, ANYWHERE, ANY_DISTANCE_M
    )


class UTurn:
    """One vehicle's U-turn from the pose `start`, at up to `top_mps`."""

    def __init__(
        self,
        sumo: Sumo,
        name: str,
        start: Pose,
        length_m: float,
        oncoming: OncomingLanes,
        top_mps: float,
    ) -> None:
        self._sumo = sumo
        self._name = name
        self._length_m = length_m
        self._top_mps = top_mps
        self._from_lane = sumo.vehicle.getLaneID(name)
        self._to_lane = oncoming.far_lane
        self._side = math.copysign(1, oncoming.far_lane_m)
        self._radius_m = max(abs(oncoming.far_lane_m) / 2, turning_radius_m(length_m))
        self._turned_rad = 0.0
        self._stood_steps = 0
        self.pose = start
        self.destination = sumo.vehicle.getRoute(name)[-1]
        self.in_lane = False  # SUMO has been given the vehicle back.

    @property
    def offset_m(self) -> float:
        return self._side * self._radius_m * (1 - math.cos(self._turned_rad))

    def move(self, brake_mps2: float) -> None:
        """Drive on for one step."""
        pose = self.pose
        accel_mps2 = -brake_mps2 if brake_mps2 else ACCEL_MPS2
        speed_mps = max(pose.speed_mps + accel_mps2 * STEP_S, 0)
        speed_mps = min(speed_mps, max(self._top_mps, pose.speed_mps))
        self._stood_steps = self._stood_steps + 1 if speed_mps < BLOCKED_MPS else 0
        distance_m = (pose.speed_mps + speed_mps) / 2 * STEP_S
        turned_rad = min(self._turned_rad + distance_m / self._radius_m, math.pi)
        turn_rad = self._side * (turned_rad - self._turned_rad)
        self._turned_rad = turned_rad
        place_m = complex(pose.x_m, pose.y_m) + cmath.rect(distance_m, pose.yaw_rad + turn_rad / 2)
        yaw_rad = math.remainder(pose.yaw_rad + turn_rad, 2 * math.pi)
        self.pose = Pose(place_m.real, place_m.imag, yaw_rad, speed_mps)

    def tell_sumo(self, lead_s: float) -> None:
        """Place the vehicle for SUMO's next step, which ends `lead_s` after the pose's time."""
        if self._turned_rad < math.pi and self._stood_steps < GIVE_UP_STEPS:
            place_in_sumo(self._sumo, self._name, self.pose, self._length_m)
            return
        lane = self._to_lane if self._turned_rad > math.pi / 2 else self._from_lane
        line = shapely.LineString(self._sumo.lane.getShape(lane))
        along_m = (
            line.project(shapely.Point(self.pose.x_m, self.pose.y_m)) + self.pose.speed_mps * lead_s
        )
        along_m = min(along_m + self._length_m / 2, line.length)
        front = line.interpolate(along_m)
        behind = line.interpolate(max(along_m - 1, 0))
        angle_deg = math.degrees(math.atan2(front.x - behind.x, front.y - behind.y)) % 360
        edge, _, index = lane.rpartition("_")
        self._sumo.vehicle.moveToXY(
            self._name, edge, int(index), front.x, front.y, angle_deg, ON_A_LANE, ANY_DISTANCE_M
        )
        self.in_lane = True
