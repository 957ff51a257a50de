"""Time to collision, for drivers' perception, warnings and the safety measures.

A motion is one row of numbers that describes a vehicle. Its path is predicted from its acceleration
and yaw rate, without a map, and its footprint is a rectangle.
"""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats, Floats2D, Ints
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.traffic.state import Traffic

# The columns of a motion. STOP is the distance to a line at which the vehicle is expected to stop.
X, Y, YAW, SPEED, ACCEL, YAW_RATE, LENGTH, WIDTH, STOP, ELEVATION = range(10)
MOTION_COLUMNS = ELEVATION + 1
POSITION = slice(X, Y + 1)
KINDS = ("crossing", "rear_end", "oncoming", "lane")
CROSSING, REAR_END, ONCOMING, LANE = range(4)
BEHIND = -1  # In place of a kind, if the other vehicle is behind

COMFORTABLE_MPS2 = 3.0  # A driver who would need more to stop at a line is not expected to.
SEGMENT_S = 0.25  # A predicted path is straight for this long.
FADE_S = 1.5  # Speeding up and turning are expected to die away in this time.
ALIGNED_COS = math.cos(math.radians(30))

_State = tuple[float, float, float, float]  # The columns X, Y, YAW and SPEED of a motion
Box = tuple[float, float, float]  # Length, width and yaw


class Pairs(NamedTuple):
    """The pairs of motions whose time to collision is wanted, with one entry per pair."""

    first_row: Ints
    second_row: Ints
    age_s: Floats  # How much older the second motion is than the first
    horizon_s: Floats  # How far ahead to look
    margin_m: Floats  # The gap that counts as contact


def stack_motions(columns: dict[int, Floats]) -> Floats2D:
    """Return motions of shape (vehicles, MOTION_COLUMNS), given each column by its index."""
    return np.column_stack([columns[index] for index in range(MOTION_COLUMNS)])


def motions_of(traffic: Traffic) -> Floats2D:
    signals = traffic.signals
    return stack_motions(
        {
            X: traffic.x_m,
            Y: traffic.y_m,
            YAW: traffic.yaw_rad,
            SPEED: traffic.speed_mps,
            # An evading driver judges what would happen if they released the brake.
            ACCEL: np.where(signals.evading, 0, signals.trend_mps2),
            YAW_RATE: signals.yaw_rate_radps,
            LENGTH: traffic.length_m,
            WIDTH: traffic.width_m,
            STOP: signals.stop_m,
            ELEVATION: signals.elevation_m,
        }
    )


def steady_motions_of(traffic: Traffic) -> Floats2D:
    """Return motions at constant speed and heading, as the usual time to collision assumes."""
    motions = motions_of(traffic)
    motions[:, [ACCEL, YAW_RATE, STOP]] = 0, 0, np.inf
    return motions


@helper
def _advanced(motion: Floats, state: _State, since_s: float, for_s: float) -> _State:
    """Move on by `for_s` from `state`, which is predicted for `since_s` after the motion."""
    x, y, yaw, speed = state
    fade = math.exp(-since_s / FADE_S)
    accel = motion[ACCEL] * (fade if motion[ACCEL] > 0 else 1)
    braking_to_stop = motion[SPEED] ** 2 / (2 * motion[STOP] + 1e-9)
    if 0 < braking_to_stop <= COMFORTABLE_MPS2:
        accel = min(accel, -braking_to_stop)
    next_speed = max(speed + accel * for_s, 0)
    distance = (speed + next_speed) / 2 * for_s
    turn = motion[YAW_RATE] * fade * for_s if next_speed > 0 else 0.0
    x += distance * math.cos(yaw + turn / 2)
    y += distance * math.sin(yaw + turn / 2)
    return x, y, yaw + turn, next_speed


@helper
def sliding_touch(a: Box, b: Box, start_m: complex, slide_m: complex, margin_m: float) -> float:
    """Return the share of `slide_m` after which b touches a, or infinity.

    b starts at `start_m` from a. By the separating axis theorem, two rectangles overlap when their
    projections on all four of their axes do.
    """
    length_a, width_a, yaw_a = a
    length_b, width_b, yaw_b = b
    cos_a, sin_a = math.cos(yaw_a), math.sin(yaw_a)
    cos_b, sin_b = math.cos(yaw_b), math.sin(yaw_b)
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
    state_a = (a[X], a[Y], a[YAW], a[SPEED])
    state_b = _advanced(b, (b[X], b[Y], b[YAW], b[SPEED]), 0.0, age_s)
    for segment in range(max(math.ceil(horizon_s / SEGMENT_S), 1)):
        t = segment * SEGMENT_S
        for_s = min(SEGMENT_S, horizon_s - t)
        x, y = state_b[X] - state_a[X], state_b[Y] - state_a[Y]
        if x * x + y * y > (radii_m + fastest * (horizon_s - t)) ** 2:
            break
        next_a = _advanced(a, state_a, t, for_s)
        next_b = _advanced(b, state_b, age_s + t, for_s)
        dx, dy = next_b[X] - next_a[X] - x, next_b[Y] - next_a[Y] - y
        box_a = a[LENGTH], a[WIDTH], state_a[YAW]
        box_b = b[LENGTH], b[WIDTH], state_b[YAW]
        share = sliding_touch(box_a, box_b, complex(x, y), complex(dx, dy), margin_m)
        if share <= 1:
            return t + share * for_s
        state_a, state_b = next_a, next_b
    return math.inf


@kernel
def times_to_collision(first: Floats2D, second: Floats2D, pairs: Pairs) -> Floats:
    """Return each pair's time to contact, or infinity if there is none within its horizon."""
    times_s = np.empty(len(pairs.first_row))
    for i in range(len(times_s)):
        a, b = first[pairs.first_row[i]], second[pairs.second_row[i]]
        times_s[i] = _time_to_touch(a, b, pairs.age_s[i], pairs.horizon_s[i], pairs.margin_m[i])
    return times_s


@kernel
def carried_on(motions: Floats2D, for_s: Floats) -> Floats2D:
    """Return the motions at the poses and speeds that are predicted for them after those times."""
    later = motions.copy()
    for row, motion in enumerate(motions):
        state = (motion[X], motion[Y], motion[YAW], motion[SPEED])
        for since_s in np.arange(0, for_s[row], SEGMENT_S):
            state = _advanced(motion, state, since_s, min(SEGMENT_S, for_s[row] - since_s))
        later[row, X], later[row, Y], later[row, YAW], later[row, SPEED] = state
    return later


def contact_within(
    first: Floats2D, second: Floats2D, horizon_s: float, margin_m: float = 0
) -> Floats:
    """Return the time to collision of two sets of present motions, row by row."""
    count = len(first)
    pairs = Pairs(
        first_row=np.arange(count),
        second_row=np.arange(count),
        age_s=np.zeros(count),
        horizon_s=np.full(count, horizon_s, float),
        margin_m=np.full(count, margin_m, float),
    )
    return times_to_collision(first, second, pairs)


def kinds_of(own: Floats2D, other: Floats2D) -> Ints:
    """Return each conflict's kind as `own` sees it, or BEHIND where its braking is no help."""
    dx, dy = (other[:, POSITION] - own[:, POSITION]).T
    cos, sin = np.cos(own[:, YAW]), np.sin(own[:, YAW])
    ahead_m = dx * cos + dy * sin
    aside_m = np.abs(dy * cos - dx * sin)
    alignment = np.cos(other[:, YAW] - own[:, YAW])
    return np.select(
        [
            ahead_m < -own[:, LENGTH] / 2,
            alignment < -ALIGNED_COS,
            alignment < ALIGNED_COS,
            aside_m < (own[:, WIDTH] + other[:, WIDTH]) / 2,
        ],
        [BEHIND, ONCOMING, CROSSING, REAR_END],
        LANE,
    )
