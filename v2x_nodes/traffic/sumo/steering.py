"""How a vehicle's body follows its guide, the pose that SUMO gives it on its lane's centre.

The body is a kinematic bicycle in the guide's frame: it changes its offset only by turning and
rolling forward. With no offset to make or lose, it is exactly at its guide. Its acceleration and
its rate of turn are limited, so a guide that jumps or stops dead leaves an error, which the driver
then works off. There are no tyres, and no reverse gear.
"""

import cmath
import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats, Layout
from v2x_nodes.core.kernel import helper, kernel, subroutine
from v2x_nodes.scenario.clock import STEP_S

# What no vehicle exceeds
MAX_BRAKE_MPS2 = 9.5
MAX_ACCEL_MPS2 = 6.0
MAX_LATERAL_MPS2 = 10.5
MAX_YAW_RATE_RADPS = 1.4
MAX_SLIP_MPS = 2.0  # Sideways speed of the centre, in the tightest turns

# How drivers steer
LANE_CHANGE_MPS = 1.2  # Sideways
HARDEST_SWERVE_MPS2 = 7.0
MAX_SKEW_RAD = 0.55  # Between the body and its lane
REAR_AXLE = 0.3  # Behind the centre, as a share of the length
# A vehicle that is boxed in manoeuvres to and fro, which is modelled as a slow slide.
SHUFFLE_MPS = 0.25
SHUFFLE_RADPS = 0.08

CATCH_UP_S = 2.0
CATCH_UP_SHARE = 0.15  # Of the guide's speed
SPEED_TOLERANCE_MPS = 1.0  # Between SUMO's speed, which is the front's, and the centre's

BODY = np.dtype(
    [
        ("place_m", "c16"),  # Of the centre, as x + iy
        ("yaw_rad", "f8"),
        ("speed_mps", "f8"),
        ("ground_mps", "f8"),  # The centre's mean speed in the last step
        ("length_m", "f8"),
        ("width_m", "f8"),
        ("guide_m", "c16"),
        ("guide_yaw_rad", "f8"),
        ("guide_mps", "f8"),
        ("station", "f8"),  # The front's index among the points of `paths.Stations`
        ("last_station", "i8"),
        ("on_road", "?"),  # Not parked
        ("sweeps", "?"),  # It takes room beside its path, in a bend.
        # What the driver wants
        ("careful", "?"),
        ("swing_m", "f8"),  # Beyond the target, to get round a corner
        ("target_m", "f8"),  # To the left of the guide
        ("sideways_mps", "f8"),
        ("shuffles", "?"),
        # What `Bodies` remembers
        ("changes_lane", "?"),
        ("strays", "?"),
        ("strayed_m", "f8"),
        ("last_offset_m", "f8"),
        ("blocked_steps", "i8"),
    ],
    align=True,
)
BodyRecords = Annotated[NDArray[Any], Layout(BODY)]


class GuidePoses(NamedTuple):
    """By row of the bodies."""

    x_m: Floats
    y_m: Floats
    yaw_rad: Floats
    speed_mps: Floats


@helper
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@helper
def wrapped_rad(angle_rad: float) -> float:
    return (angle_rad + math.pi) % (2 * math.pi) - math.pi


@helper
def turning_radius_m(length_m: float) -> float:
    return max(4.0, 0.8 * length_m)


@subroutine
def tracking_errors(body: Any) -> tuple[float, float, float]:
    """Return how far a body is ahead of its guide, to the left of it, and turned to the left."""
    apart_m = (body["place_m"] - body["guide_m"]) * cmath.rect(1.0, -body["guide_yaw_rad"])
    return apart_m.real, apart_m.imag, wrapped_rad(body["yaw_rad"] - body["guide_yaw_rad"])


@subroutine
def steered(
    body: Any, target_m: float, offset_m: float, skew_rad: float, speed_mps: float, for_s: float
) -> tuple[float, float]:
    """Return the offset and the skew after the driver has steered for the target for a time.

    The driver aims the rear axle at a point on the target line. That point is at least as far off
    as the front bumper, so the front does not overshoot.
    """
    distance_m = speed_mps * for_s
    if distance_m <= 0:
        return offset_m, skew_rad
    axle_m = REAR_AXLE * body["length_m"]
    axle_offset_m = offset_m - axle_m * math.sin(skew_rad)
    miss_m = target_m - axle_offset_m
    lateral_mps2 = clamp(2 * body["sideways_mps"], 2.0, HARDEST_SWERVE_MPS2)
    aim_m = max(axle_m + body["length_m"] / 2, speed_mps / math.sqrt(lateral_mps2))
    sideways_mps = min(body["sideways_mps"], math.sqrt(lateral_mps2 * abs(miss_m)))
    wanted_rad = min(abs(miss_m) / aim_m, sideways_mps / speed_mps, MAX_SKEW_RAD)

    if abs(skew_rad) * speed_mps > 2 * body["sideways_mps"]:  # It is running off the road.
        lateral_mps2 = HARDEST_SWERVE_MPS2
    curvature = min(1 / turning_radius_m(body["length_m"]), lateral_mps2 / speed_mps**2)
    turn_rad = (math.copysign(wanted_rad, miss_m) - skew_rad) * min(1.0, 4 * distance_m / aim_m)
    turn_rad = clamp(turn_rad, -curvature * distance_m, curvature * distance_m)
    axle_offset_m += distance_m * clamp(math.tan(skew_rad + turn_rad / 2), -1.0, 1.0)
    skew_rad += turn_rad
    return axle_offset_m + axle_m * math.sin(skew_rad), skew_rad


@helper
def _wanted_errors(body: Any, speed_mps: float) -> tuple[float, float, float]:
    ahead_m, offset_m, skew_rad = tracking_errors(body)
    ahead_m -= STEP_S * clamp(ahead_m / CATCH_UP_S, -CATCH_UP_SHARE * speed_mps, speed_mps)
    target_m = body["target_m"] + body["swing_m"]
    offset_m, skew_rad = steered(body, target_m, offset_m, skew_rad, speed_mps, STEP_S)
    if body["shuffles"]:
        slide_m = SHUFFLE_MPS * STEP_S
        swing_rad = SHUFFLE_RADPS * STEP_S
        offset_m += clamp(body["target_m"] - offset_m, -slide_m, slide_m)
        skew_rad -= clamp(skew_rad, -swing_rad, swing_rad)
    if abs(ahead_m) + abs(offset_m) + abs(skew_rad) < 1e-3 and not target_m:
        return 0.0, 0.0, 0.0
    return ahead_m, offset_m, skew_rad


@helper
def _move_towards(body: Any, place_m: complex, yaw_rad: float, guide_mps: float) -> None:
    """Go as near to a pose as a vehicle can in one step."""
    before_mps = body["ground_mps"]
    fastest_mps = max(before_mps, body["speed_mps"], guide_mps)
    # It turns and slips only while it rolls.
    yaw_rate_radps = min(MAX_YAW_RATE_RADPS, MAX_LATERAL_MPS2 / (fastest_mps + 0.7), fastest_mps)
    max_turn_rad = (yaw_rate_radps + (SHUFFLE_RADPS if body["shuffles"] else 0)) * STEP_S
    turn_rad = clamp(wrapped_rad(yaw_rad - body["yaw_rad"]), -max_turn_rad, max_turn_rad)
    heading = cmath.rect(1.0, body["yaw_rad"] + turn_rad / 2)
    wanted_mps = (place_m - body["place_m"]) / heading / STEP_S

    slowest_mps = max(before_mps - MAX_BRAKE_MPS2 * STEP_S, 0.0)
    forward_mps = clamp(wanted_mps.real, slowest_mps, before_mps + MAX_ACCEL_MPS2 * STEP_S)
    slip_mps = min(MAX_SLIP_MPS, 0.6 * forward_mps) + (SHUFFLE_MPS if body["shuffles"] else 0)
    velocity_mps = complex(forward_mps, clamp(wanted_mps.imag, -slip_mps, slip_mps))
    body["place_m"] += velocity_mps * heading * STEP_S
    body["yaw_rad"] = wrapped_rad(body["yaw_rad"] + turn_rad)
    body["ground_mps"] = forward_mps

    tolerance_mps = min(SPEED_TOLERANCE_MPS, 0.5 + forward_mps / 4)
    speed_mps = clamp(guide_mps, forward_mps - tolerance_mps, forward_mps + tolerance_mps)
    body["speed_mps"] = clamp(
        speed_mps,
        body["speed_mps"] - MAX_BRAKE_MPS2 * STEP_S,
        body["speed_mps"] + MAX_ACCEL_MPS2 * STEP_S,
    )


@kernel
def follow(bodies: BodyRecords, guides: GuidePoses) -> None:
    """Move each body by one step, in which its guide has come to the given pose and speed."""
    for row in range(len(bodies)):
        body = bodies[row]
        guide_m = complex(guides.x_m[row], guides.y_m[row])
        yaw_rad = guides.yaw_rad[row]
        speed_mps = guides.speed_mps[row]
        ahead_m, offset_m, skew_rad = _wanted_errors(body, (body["guide_mps"] + speed_mps) / 2)
        place_m = guide_m + complex(ahead_m, offset_m) * cmath.rect(1.0, yaw_rad)
        _move_towards(body, place_m, yaw_rad + skew_rad, speed_mps)
        body["guide_m"] = guide_m
        body["guide_yaw_rad"] = yaw_rad
        body["guide_mps"] = speed_mps
