"""Keep careful drivers clear of a body that takes room which SUMO does not know of.

SUMO changes a vehicle's lane in one step, and then guards only the new lane, while the body needs
seconds. Nor does it know that a long vehicle cuts a corner. Here each driver near such a body
predicts the next seconds, and slows down or swings wide if the two would touch.
"""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Complexes, Floats
from v2x_nodes.core.kernel import helper, kernel, subroutine
from v2x_nodes.traffic.conflict import sliding_touch
from v2x_nodes.traffic.sumo.paths import BEHIND_M
from v2x_nodes.traffic.sumo.steering import BodyRecords, steered, tracking_errors, wrapped_rad

GAP_M = 0.2
SAME_WAY_COS = math.cos(math.radians(60))
HEADWAY_S = 0.4
STOPPING_MPS2 = 3.5  # The braking that both drivers are assumed to use
TRIED_MPS2 = (3.0, 1.0, 0.0, -1.5, -3.0, -4.5, -7.0)
SAMPLE_S = 0.2
CREEPING_MPS = 1.0

LONG_M = 7.0  # A longer vehicle leaves its lane in a bend.
LONGEST_M = 20.0  # Of a longer one, only this much is taken to follow the path.
BEND_RAD = 0.05  # A path that turns by more within BEND_PREVIEW_M has a bend.
HAIRPIN_SHARE = 0.88  # In a hairpin, a vehicle's ends are closer than this share of its length.
# A vehicle's sweep is the room that it takes in this time, at no less than this speed.
SWEEP_S = 4.0
SWEEP_MPS = 2.0
BEND_PREVIEW_M = 20.0
TRIED_SWINGS_M = (0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5)
SLIDE_M = 0.2  # The room that a vehicle needs to shuffle sideways

Placement = tuple[complex, float]  # A centre and a yaw


class _Manoeuvre(NamedTuple):
    """What a driver might do in the next seconds, and what they assume of the other."""

    speed_mps: float
    headway_s: float  # The driver keeps that speed for this long, and then brakes.
    swing_m: float  # Added to the driver's lateral target
    other_goes_on: bool  # Or else brakes at once


@helper
def _point_m(points_m: Complexes, index: float, last: int) -> complex:
    """Beyond its end, a path goes straight on."""
    whole = min(int(index), last - 1)
    return points_m[whole] + (index - whole) * (points_m[whole + 1] - points_m[whole])


@helper
def _ends_m(body: Any, points_m: Complexes, distance_m: float) -> tuple[complex, complex]:
    front = body["station"] + distance_m
    last = body["last_station"]
    back = front - min(body["length_m"], LONGEST_M)
    return _point_m(points_m, front, last), _point_m(points_m, back, last)


@subroutine
def _on_path(body: Any, points_m: Complexes, distance_m: float) -> Placement:
    """Return the pose that SUMO will give a vehicle: both of its ends are on the path."""
    if body["station"] < 0:
        return body["guide_m"] + cmath.rect(distance_m, body["guide_yaw_rad"]), body[
            "guide_yaw_rad"
        ]
    front_m, back_m = _ends_m(body, points_m, distance_m)
    yaw_rad = cmath.phase(front_m - back_m)
    return front_m - cmath.rect(body["length_m"] / 2, yaw_rad), yaw_rad


@helper
def _placement(
    body: Any, points_m: Complexes, distance_m: float, offset_m: float, skew_rad: float
) -> Placement:
    start_m, start_rad = _on_path(body, points_m, 0.0)
    place_m, yaw_rad = _on_path(body, points_m, distance_m)
    yaw_rad += body["guide_yaw_rad"] - start_rad
    ahead_m, _, _ = tracking_errors(body)
    error_m = complex(ahead_m, offset_m) * cmath.rect(1.0, yaw_rad)
    return body["guide_m"] + place_m - start_m + error_m, yaw_rad + skew_rad


@subroutine
def _touch(own: Any, here: Placement, other: Any, there: Placement, gap_m: float) -> bool:
    own_m, own_rad = here
    other_m, other_rad = there
    own_box = own["length_m"], own["width_m"], own_rad
    other_box = other["length_m"], other["width_m"], other_rad
    return sliding_touch(own_box, other_box, other_m - own_m, 0j, gap_m) <= 1


@subroutine
def _stays_clear(own: Any, other: Any, points_m: Complexes, manoeuvre: _Manoeuvre) -> bool:
    speed_mps = manoeuvre.speed_mps
    target_m = own["target_m"] + manoeuvre.swing_m
    _, offset_m, skew_rad = tracking_errors(own)
    _, other_offset_m, other_skew_rad = tracking_errors(other)
    other_mps = other["speed_mps"]
    other_target_m = other["target_m"] + other["swing_m"]
    distance_m = other_distance_m = since_s = 0.0
    # A driver who is closer than the gap already may pass, as long as they do not touch.
    here = (own["place_m"], own["yaw_rad"])
    there = (other["place_m"], other["yaw_rad"])
    gap_m = 0.0 if _touch(own, here, other, there, GAP_M - 0.1) else GAP_M
    while speed_mps > 0 or (manoeuvre.other_goes_on and since_s < SWEEP_S):
        distance_m += speed_mps * SAMPLE_S
        offset_m, skew_rad = steered(own, target_m, offset_m, skew_rad, speed_mps, SAMPLE_S)
        if manoeuvre.other_goes_on:
            other_mps = max(other_mps, SWEEP_MPS)
        else:
            other_mps = max(other_mps - STOPPING_MPS2 * SAMPLE_S, 0.0)
        other_distance_m += other_mps * SAMPLE_S
        other_offset_m, other_skew_rad = steered(
            other, other_target_m, other_offset_m, other_skew_rad, other_mps, SAMPLE_S
        )
        here = _placement(own, points_m, distance_m, offset_m, skew_rad)
        there = _placement(other, points_m, other_distance_m, other_offset_m, other_skew_rad)
        if _touch(own, here, other, there, gap_m):
            return False
        since_s += SAMPLE_S
        if since_s >= manoeuvre.headway_s:
            speed_mps = max(speed_mps - STOPPING_MPS2 * SAMPLE_S, 0.0)
    return True


@subroutine
def _is_on_path(body: Any, other: Any, points_m: Complexes, from_m: int, to_m: int) -> bool:
    """Say whether the other's front is on a stretch of a body's path, counted from its front."""
    if body["station"] < 0 or other["station"] < 0:
        return False
    front_m = _point_m(points_m, other["station"], other["last_station"])
    for distance_m in range(from_m, to_m):
        if (
            abs(_point_m(points_m, body["station"] + distance_m, body["last_station"]) - front_m)
            < 0.8
        ):
            return True
    return False


@subroutine
def _safe_speed_mps(own: Any, other: Any, points_m: Complexes, for_s: float) -> float:
    """Return the highest speed that keeps clear of the other, or infinity if any speed does."""
    speed_mps = own["guide_mps"]
    lengths_m = own["length_m"] + other["length_m"]
    apart_m = other["place_m"] - own["place_m"]
    reach_m = lengths_m + (speed_mps + 3 * for_s) * (1 + speed_mps / (2 * STOPPING_MPS2))
    reach_m += SWEEP_S * other["speed_mps"] if other["sweeps"] else 0.0
    if apart_m.real**2 + apart_m.imag**2 > reach_m**2:
        return math.inf
    ahead_m = (apart_m * cmath.rect(1.0, -own["guide_yaw_rad"])).real
    if ahead_m < -lengths_m / 2:
        return math.inf
    leads = other["sweeps"] and _is_on_path(other, own, points_m, -BEHIND_M, 0)
    follows = leads or math.cos(other["guide_yaw_rad"] - own["guide_yaw_rad"]) > SAME_WAY_COS
    # SUMO's right of way may hold a standing crosser until this one has passed: never wait for it.
    comes_first = other["speed_mps"] > max(speed_mps, CREEPING_MPS)
    if not (follows or comes_first):
        return math.inf
    minds_sweep = other["sweeps"] and (leads or comes_first)
    for accel_mps2 in TRIED_MPS2:
        tried_mps = max(speed_mps + accel_mps2 * for_s, 0.0)
        if _stays_clear(
            own, other, points_m, _Manoeuvre(tried_mps, HEADWAY_S, own["swing_m"], False)
        ):
            manoeuvre = _Manoeuvre(tried_mps, HEADWAY_S, own["swing_m"], True)
            if not minds_sweep or _stays_clear(own, other, points_m, manoeuvre):
                return math.inf if accel_mps2 == TRIED_MPS2[0] else tried_mps
    return tried_mps if follows and ahead_m > 0 else math.inf


@helper
def _sweeps(body: Any, points_m: Complexes) -> bool:
    """Say whether a careful driver's vehicle is about to take room beside its path."""
    if body["station"] < 0 or not body["careful"]:
        return False
    if body["length_m"] > LONG_M:
        _, now_rad = _on_path(body, points_m, 0.0)
        _, later_rad = _on_path(body, points_m, BEND_PREVIEW_M)
        if abs(wrapped_rad(later_rad - now_rad)) > BEND_RAD:
            return True
    for distance_m in (0.0, 3.0, 6.0):
        front_m, back_m = _ends_m(body, points_m, distance_m)
        if abs(front_m - back_m) < HAIRPIN_SHARE * min(body["length_m"], LONGEST_M):
            return True
    return False


@helper
def _swing_m(bodies: BodyRecords, row: int, points_m: Complexes) -> float:
    """Return the least offset at which a long vehicle gets past those who stand around it."""
    own = bodies[row]
    speed_mps = max(own["guide_mps"], SWEEP_MPS)
    standing = [
        other_row
        for other_row in range(len(bodies))
        if other_row != row
        and bodies[other_row]["on_road"]
        and bodies[other_row]["speed_mps"] < CREEPING_MPS
        and abs(bodies[other_row]["place_m"] - own["place_m"]) < BEND_PREVIEW_M + own["length_m"]
        and not _is_on_path(own, bodies[other_row], points_m, 0, 50)  # SUMO stops for a leader.
    ]
    for swing_m in TRIED_SWINGS_M:
        manoeuvre = _Manoeuvre(speed_mps, BEND_PREVIEW_M / speed_mps, swing_m, False)
        for other_row in standing:
            if not _stays_clear(own, bodies[other_row], points_m, manoeuvre):
                break
        else:
            return swing_m
    return own["swing_m"]


@kernel
def keep_clear(bodies: BodyRecords, displaced: Bools, points_m: Complexes, for_s: float) -> Floats:
    """Set each body's swing. Return each driver's top speed for SUMO's next step, or infinity."""
    top_mps = np.full(len(bodies), np.inf)
    takes_room = displaced.copy()
    for row in range(len(bodies)):
        body = bodies[row]
        body["sweeps"] = _sweeps(body, points_m)
        swings = body["sweeps"] and body["length_m"] > LONG_M
        body["swing_m"] = _swing_m(bodies, row, points_m) if swings else 0.0
        takes_room[row] = (displaced[row] or body["sweeps"]) and body["on_road"]
    for first in np.flatnonzero(takes_room):
        for second in range(len(bodies)):
            one, other = bodies[first], bodies[second]
            if first != second and other["on_road"]:
                top_mps[first] = min(top_mps[first], _safe_speed_mps(one, other, points_m, for_s))
                if not takes_room[second]:
                    safe_mps = _safe_speed_mps(other, one, points_m, for_s)
                    top_mps[second] = min(top_mps[second], safe_mps)
    return top_mps


@kernel
def room_to_shuffle(bodies: BodyRecords, row: int) -> bool:
    """Say whether a body can slide towards its target without running into another."""
    own = bodies[row]
    _, offset_m, _ = tracking_errors(own)
    slide_m = 1j * math.copysign(SLIDE_M, own["target_m"] - offset_m)
    slid = own["place_m"] + slide_m * cmath.rect(1.0, own["guide_yaw_rad"]), own["yaw_rad"]
    for other_row in range(len(bodies)):
        other = bodies[other_row]
        there = other["place_m"], other["yaw_rad"]
        if other_row != row and other["on_road"] and _touch(own, slid, other, there, 0.0):
            return False
    return True
