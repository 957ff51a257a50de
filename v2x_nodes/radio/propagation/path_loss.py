"""Mean path loss in dB. Distances are in metres, and `log_f` is log₁₀ of the carrier in GHz."""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.propagation.fading import log_single
from v2x_nodes.radio.propagation.shadowing import LARGEST_NORMAL

LIGHT_MPS = 3e8
VEHICLE_ANTENNA_M = 1.5
BASE_STATION_ANTENNA_M = 25.0
MIN_DISTANCE_M = 3.0
GRAZING_DB = 6.0  # Diffraction at a knife edge that just touches the line of sight


class Model(NamedTuple):
    tr37885: bool  # Or else WINNER+ B1
    highway: bool
    log_f: float
    breakpoint_m: float
    far_db: float  # B1's loss beyond the breakpoint, less 40 log d
    near_height_m: float  # A vehicle's effective height in B1, for the breakpoint
    far_height_m: float  # And for the loss beyond it


def model_named(name: str, carrier_ghz: float, effective_height_m: float | None = None) -> Model:
    """B1 counts antennas from 1 m above the road, but two variants take their full 1.5 m.

    `winner_b1_highway` does so throughout, as the analytical model of mode 4 does. The research
    code behind most DQN papers, `winner_b1_stepped`, does so only beyond the breakpoint, where
    its loss steps down by 16.5 dB.
    """
    highway = name.endswith("highway")
    log_f = math.log10(carrier_ghz)
    near_m = effective_height_m or VEHICLE_ANTENNA_M - (0 if highway else 1)
    far_m = VEHICLE_ANTENNA_M if name == "winner_b1_stepped" else near_m
    return Model(
        name.startswith("tr37885"),
        highway,
        log_f,
        breakpoint_m=4 * near_m**2 * carrier_ghz * 1e9 / LIGHT_MPS,
        far_db=7.56 - 2 * 17.3 * math.log10(far_m) + 2.7 * log_f,
        near_height_m=float(near_m),
        far_height_m=float(far_m),
    )


@helper
def with_raised_antenna(model: Model, height_m: float) -> Model:
    """Return the model with one end at this height, in place of a vehicle's antenna.

    B1's breakpoint is 4 h₁ h₂ f / c, and beyond it each effective height h gains 17.3 log h.
    """
    rise_m = height_m - VEHICLE_ANTENNA_M
    return Model(
        model.tr37885,
        model.highway,
        model.log_f,
        breakpoint_m=model.breakpoint_m * (1 + rise_m / model.near_height_m),
        far_db=model.far_db - 17.3 * math.log10(1 + rise_m / model.far_height_m),
        near_height_m=model.near_height_m,
        far_height_m=model.far_height_m,
    )


@helper
def log_distance(distance_m: float) -> float:
    return np.float64(log_single(np.float32(max(distance_m, MIN_DISTANCE_M)))) * (1 / math.log(10))


@helper
def line_of_sight_db(model: Model, distance_m: float) -> float:
    """TR 37.885 Table 6.2.1-1, or WINNER+ B1 as TR 36.885 A.1.4 uses it."""
    log_d = log_distance(distance_m)
    log_f = model.log_f
    free_space_db = 32.4 + 20 * log_d + 20 * log_f
    if model.tr37885:
        return free_space_db if model.highway else 38.77 + 16.7 * log_d + 18.2 * log_f
    near = distance_m <= model.breakpoint_m
    loss_db = 22.7 * log_d + 27.0 + 20 * log_f if near else 40 * log_d + model.far_db
    return max(loss_db, free_space_db) if model.highway else loss_db


@helper
def behind_buildings_db(model: Model, distance_m: float) -> float:
    """TR 37.885's NLOS."""
    return 36.85 + 30 * log_distance(distance_m) + 18.9 * model.log_f


@helper
def round_corner_db(model: Model, leg1_m: float, leg2_m: float) -> float:
    """B1's NLOS: the lesser of the losses from either end, given the legs along the streets."""
    return min(_one_way_db(model, leg1_m, leg2_m), _one_way_db(model, leg2_m, leg1_m))


@helper
def _one_way_db(model: Model, along_m: float, across_m: float) -> float:
    n = max(2.8 - 0.0024 * along_m, 1.84)
    corner_db = 17.9 - 12.5 * n + 10 * n * log_distance(across_m) + 3 * model.log_f
    return line_of_sight_db(model, along_m) + corner_db


@helper
def blockage_db(
    distance_m: float, low_m: float, high_m: float, blocker_m: float, normal: float
) -> float:
    """What a vehicle in the way adds, between a lower and a higher antenna (TR 37.885 6.2.1)."""
    if low_m > blocker_m:
        return 0.0
    far_db = max(0.0, 15 * log_distance(distance_m) - 41)
    return max(0.0, far_db + (9 + 4.5 * normal if high_m < blocker_m else 5 + 4 * normal))


@helper
def most_blockage_db(distance_m: float) -> float:
    """That of a vehicle higher than both antennas, at the largest draw."""
    return blockage_db(distance_m, 0.0, 0.0, 1.0, LARGEST_NORMAL)


def v2i_loss_db(ground_distance_m: Floats) -> Floats:
    """128.1 + 37.6 log R, with R in km between the antennas (TR 36.885 A.1.4)."""
    distance_m = np.hypot(ground_distance_m, BASE_STATION_ANTENNA_M - VEHICLE_ANTENNA_M)
    return 128.1 + 37.6 * np.log10(distance_m / 1000)
