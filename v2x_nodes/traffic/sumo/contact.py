"""Whether two bodies touch, and who ran into whom."""

import cmath
import math

import numpy as np
import shapely

from v2x_nodes.core.arrays import Floats
from v2x_nodes.traffic.conflict import LENGTH, SPEED, WIDTH, YAW, X, Y

CORNER_M = 0.4  # The radius to which a footprint's corners are rounded
DENT_M = 0.1  # The overlap that counts as a touch. SUMO places vehicles no more exactly.
FRONT = 0.8  # From the centre, as a share of the half length
ROLLING_MPS = 0.2


def _core(motion: Floats) -> tuple[shapely.Polygon, float]:
    """Return the rectangle and the distance from it within which the body lies."""
    radius_m = min(CORNER_M, 0.4 * motion[WIDTH], 0.4 * motion[LENGTH])
    along_m, across_m = motion[LENGTH] / 2 - radius_m, motion[WIDTH] / 2 - radius_m
    corners_m = np.array([1, -1, -1, 1]) * along_m + np.array([1j, 1j, -1j, -1j]) * across_m
    corners_m = complex(motion[X], motion[Y]) + corners_m * cmath.rect(1, motion[YAW])
    return shapely.Polygon(np.column_stack([corners_m.real, corners_m.imag])), radius_m


def touch(first: Floats, second: Floats) -> bool:
    """Take two motions, and say whether their bodies touch."""
    (one, radius_m) = _core(first)
    (other, other_radius_m) = _core(second)
    return one.distance(other) <= radius_m + other_radius_m - DENT_M


def first_strikes(first: Floats, second: Floats) -> bool:
    """Take two motions at their contact, and say whether the first ran into the second.

    That is the moving one with the contact furthest to its front, and head-on the faster.
    """
    one, other = (core.buffer(radius_m) for core, radius_m in map(_core, (first, second)))
    overlap = one.intersection(other)
    point = (shapely.shortest_line(one, other) if overlap.is_empty else overlap).centroid

    def rank(motion: Floats) -> tuple[bool, float, float]:
        apart_m = complex(point.x - motion[X], point.y - motion[Y])
        ahead_m = (apart_m * cmath.rect(math.copysign(1, motion[SPEED]), -motion[YAW])).real
        speed_mps = abs(motion[SPEED])
        return speed_mps > ROLLING_MPS, min(ahead_m / (motion[LENGTH] / 2), FRONT), speed_mps

    return rank(first) >= rank(second)
