"""When two vehicles would touch. Drivers' eyes, warnings and safety measures all use this."""

import math

import numpy as np

from v2x_nodes.core.arrays import Floats, Floats2D, Ints
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.traffic.state import Traffic

# The columns of a motion. STOP is the way to a line at which the vehicle is expected to stop.
X, Y, YAW, SPEED, ACCEL, YAW_RATE, LENGTH, WIDTH, STOP, ELEVATION = range(10)
KINDS = ("crossing", "rear_end", "oncoming", "lane")
CROSSING, REAR_END, ONCOMING, LANE = range(4)
BEHIND = -1  # In place of a kind

COMFORTABLE_MPS2 = 3.0  # Who would need more to stop is not expected to.
SEGMENT_S = 0.25
FADE_S = 1.5  # Speeding up and turning are expected to die away in this time.
ALIGNED_COS = math.cos(math.radians(30))

Pose = tuple[float, float, float, float]  # x, y, yaw and speed
Box = tuple[float, float, float]  # Length, width and yaw


def motions_of(traffic: Traffic) -> Floats2D:
    signals = traffic.signals
    return np.column_stack(
        [
            *(traffic.x_m, traffic.y_m, traffic.yaw_rad, traffic.speed_mps),
            # An evading driver asks what would happen if they let go of the brake.
            *(signals.trend_mps2 * ~signals.evading, signals.yaw_rate_radps),
            *(traffic.length_m, traffic.width_m, signals.stop_m, signals.elevation_m),
        ]
    )


def steady_motions_of(traffic: Traffic) -> Floats2D:
    """As the usual time to collision has them: each keeps its speed and heading."""
    motions = motions_of(traffic)
    motions[:, [ACCEL, YAW_RATE, STOP]] = 0, 0, np.inf
    return motions


@helper
def _advanced(motion: Floats, pose: Pose, since_s: float, for_s: float) -> Pose:
    x, y, yaw, speed = pose
    fade, needed = math.exp(-since_s / FADE_S), motion[SPEED] ** 2 / (2 * motion[STOP] + 1e-9)
    accel = motion[ACCEL] * (fade if motion[ACCEL] > 0 else 1)
    if 0 < needed <= COMFORTABLE_MPS2:
        accel = min(accel, -needed)
    later = max(speed + accel * for_s, 0)
    way, turn = (speed + later) / 2 * for_s, motion[YAW_RATE] * fade * for_s * (later > 0)
    return x + way * math.cos(yaw + turn / 2), y + way * math.sin(yaw + turn / 2), yaw + turn, later


@helper
def sliding_touch(a: Box, b: Box, start_m: complex, slide_m: complex, margin_m: float) -> float:
    """Slide b from `start_m` of a by `slide_m`. Return the share of that way at which they touch.

    Two rectangles overlap just when their shadows on all four of their axes do.
    """
    (length_a, width_a, yaw_a), (length_b, width_b, yaw_b) = a, b
    cos_a, sin_a, cos_b, sin_b = math.cos(yaw_a), math.sin(yaw_a), math.cos(yaw_b), math.sin(yaw_b)
    cos, sin = abs(cos_a * cos_b + sin_a * sin_b), abs(cos_a * sin_b - sin_a * cos_b)
    enter, leave = 0.0, 1.0
    for ux, uy, spans_m in (
        (cos_a, sin_a, length_a + length_b * cos + width_b * sin),
        (-sin_a, cos_a, width_a + length_b * sin + width_b * cos),
        (cos_b, sin_b, length_b + length_a * cos + width_a * sin),
        (-sin_b, cos_b, width_b + length_a * sin + width_a * cos),
    ):
        reach_m = spans_m / 2 + margin_m
        at_m = start_m.real * ux + start_m.imag * uy
        by_m = slide_m.real * ux + slide_m.imag * uy + 1e-12
        one, other = (-reach_m - at_m) / by_m, (reach_m - at_m) / by_m
        enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
    return enter if enter <= leave else math.inf


@helper
def _time_to_touch(a: Floats, b: Floats, age_s: float, horizon_s: float, margin_m: float) -> float:
    radii_m = (a[LENGTH] + a[WIDTH] + b[LENGTH] + b[WIDTH]) / 2 + margin_m
    fastest = a[SPEED] + b[SPEED] + FADE_S * (max(a[ACCEL], 0) + max(b[ACCEL], 0))
    reach_m = radii_m + fastest * (horizon_s + age_s)
    if (b[X] - a[X]) ** 2 + (b[Y] - a[Y]) ** 2 > reach_m**2:
        return math.inf
    here = (a[X], a[Y], a[YAW], a[SPEED])
    there = _advanced(b, (b[X], b[Y], b[YAW], b[SPEED]), 0.0, age_s)
    for segment in range(max(math.ceil(horizon_s / SEGMENT_S), 1)):
        t = segment * SEGMENT_S
        for_s, x, y = min(SEGMENT_S, horizon_s - t), there[0] - here[0], there[1] - here[1]
        if x * x + y * y > (radii_m + fastest * (horizon_s - t)) ** 2:
            break
        next_here, next_there = _advanced(a, here, t, for_s), _advanced(b, there, age_s + t, for_s)
        dx, dy = next_there[0] - next_here[0] - x, next_there[1] - next_here[1] - y
        box_a, box_b = (a[LENGTH], a[WIDTH], here[2]), (b[LENGTH], b[WIDTH], there[2])
        share = sliding_touch(box_a, box_b, complex(x, y), complex(dx, dy), margin_m)
        if share <= 1:
            return t + share * for_s
        here, there = next_here, next_there
    return math.inf


@kernel
def times_to_collision(
    first: Floats2D, first_row: Ints, second: Floats2D, second_row: Ints,
    age_s: Floats, horizon_s: Floats, margin_m: Floats,
) -> Floats:  # fmt: skip
    """Return each pair's time to contact, or infinity. The second's motion is `age_s` old."""
    times_s = np.empty(len(first_row))
    for i in range(len(times_s)):
        a, b = first[first_row[i]], second[second_row[i]]
        times_s[i] = _time_to_touch(a, b, age_s[i], horizon_s[i], margin_m[i])
    return times_s


@kernel
def carried_on(motions: Floats2D, for_s: Floats) -> Floats2D:
    """Return the motions at the poses and speeds that are predicted for them after those times."""
    later = motions.copy()
    for row, motion in enumerate(motions):
        pose = (motion[X], motion[Y], motion[YAW], motion[SPEED])
        for since_s in np.arange(0, for_s[row], SEGMENT_S):
            pose = _advanced(motion, pose, since_s, min(SEGMENT_S, for_s[row] - since_s))
        later[row, X], later[row, Y], later[row, YAW], later[row, SPEED] = pose
    return later


def contact_within(
    first: Floats2D, second: Floats2D, horizon_s: float, margin_m: float = 0
) -> Floats:
    """The same, row by row, for motions of the present."""
    rows, ones = np.arange(len(first)), np.ones(len(first))
    return times_to_collision(
        first, rows, second, rows, 0 * ones, horizon_s * ones, margin_m * ones
    )


def kinds_of(own: Floats2D, other: Floats2D) -> Ints:
    """Return each conflict's kind as the first sees it, or BEHIND where its braking is no help."""
    dx, dy, cos, sin = *(other[:, :2] - own[:, :2]).T, np.cos(own[:, YAW]), np.sin(own[:, YAW])
    ahead_m, aside_m = dx * cos + dy * sin, np.abs(dy * cos - dx * sin)
    alike = np.cos(other[:, YAW] - own[:, YAW])
    return np.select(
        [
            ahead_m < -own[:, LENGTH] / 2,
            alike < -ALIGNED_COS,
            alike < ALIGNED_COS,
            aside_m < (own[:, WIDTH] + other[:, WIDTH]) / 2,
        ],
        [BEHIND, ONCOMING, CROSSING, REAR_END],
        LANE,
    )
