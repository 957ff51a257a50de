"""Each model against published values."""

import numpy as np
import pytest

from support import manhattan
from v2x_nodes.radio.propagation.line_of_sight import unblocked_chance
from v2x_nodes.radio.propagation.path_loss import (
    behind_buildings_db,
    blockage_db,
    line_of_sight_db,
    model_named,
    round_corner_db,
    v2i_loss_db,
)
from v2x_nodes.traffic.maps.site import site_of


@pytest.mark.parametrize(
    ("name", "carrier_ghz", "losses_db"),
    [
        ("winner_b1", 5.9, {3: 53.25, 10: 65.12, 100: 100.06, 300: 119.14}),
        ("winner_b1", 2, {0: 43.85, 3: 43.85, 10: 58.79, 100: 98.79, 300: 117.87}),
        ("winner_b1_stepped", 2, {3: 43.85, 10: 42.28, 100: 82.28, 300: 101.37}),
        ("winner_b1_highway", 5.9, {10: 67.82, 100: 87.82, 300: 119.14 - 16.51}),
        ("tr37885", 5, {10: 68.1913, 100: 84.8913, 1000: 101.5913}),
        ("tr37885_highway", 5, {10: 66.3794, 100: 86.3794, 1000: 106.3794}),
    ],
)
def test_line_of_sight(name, carrier_ghz, losses_db):
    model, tolerance = model_named(name, carrier_ghz), 1e-4 if "tr" in name else 0.007
    found = {distance_m: line_of_sight_db(model, distance_m) for distance_m in losses_db}
    assert found == pytest.approx(losses_db, abs=tolerance)


@pytest.mark.parametrize(
    ("name", "carrier_ghz", "breakpoint_m", "losses_db"),
    [
        ("winner_b1", 5.9, 19.67, {(50, 50): 120.26, (100, 30): 119.81, (200, 100): 147.18}),
        ("winner_b1", 2, 6.67, {(50, 50): 117.58, (30, 100): 117.14, (100, 200): 144.50}),
        ("winner_b1_stepped", 2, 6.67, {(50, 50): 101.07}),
    ],
)
def test_b1_round_a_corner(name, carrier_ghz, breakpoint_m, losses_db):
    model = model_named(name, carrier_ghz)
    assert model.breakpoint_m == pytest.approx(breakpoint_m, abs=0.005)
    found = {legs_m: round_corner_db(model, *legs_m) for legs_m in losses_db}
    assert found == pytest.approx(losses_db, abs=0.007)


def test_tr37885_behind_buildings():
    found = [behind_buildings_db(model_named("tr37885", 5), d) for d in (10, 100, 1000)]
    assert found == pytest.approx([80.0605, 110.0605, 140.0605], abs=1e-4)


@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("tr37885", {1: 1, 50: 0.5938, 100: 0.3358, 200: 0.1074}),
        ("tr37885_highway", {1: 1, 50: 0.9246, 100: 0.8403, 200: 0.7034, 575: 0.44, 2000: 0}),
    ],
)
def test_the_chance_that_no_vehicle_is_in_the_way(name, chances):
    found = {d: unblocked_chance(model_named(name, 5.9).highway, d) for d in chances}
    assert found == pytest.approx(chances, abs=1e-4)


@pytest.mark.parametrize(
    ("distance_m", "antennas_m", "blocker_m", "normal", "loss_db"),
    [
        (100, (3, 3), 1.6, 1, 0),
        (100, (1.6, 1.6), 3, 1, 13.5),
        (100, (0.75, 3), 1.6, 1, 9),
        (100, (0.75, 3), 1.6, -2, 0),
        (1000, (1.6, 1.6), 3, 0, 13),
    ],
)
def test_a_vehicle_in_the_way(distance_m, antennas_m, blocker_m, normal, loss_db):
    assert blockage_db(distance_m, *antennas_m, blocker_m, normal) == pytest.approx(loss_db, 1e-5)


def test_v2i_loss_uses_the_distance_between_the_antennas():
    ground_m = np.sqrt(np.array([1000, 100, 23.5]) ** 2 - 23.5**2)
    assert v2i_loss_db(ground_m) == pytest.approx([128.1, 90.5, 66.85], abs=0.005)


@pytest.mark.parametrize(
    ("first", "second", "in_sight"),
    [
        ((244.75, 100), (255.25, 900), True),  # The outermost lanes of one street
        ((250, 433), (600, 438.25), True),  # A junction lies on both of its streets
        ((250, 433), (251.75, 20), True),
        ((250, 400), (280, 433), False),
        ((250, 100), (500, 100), False),
    ],
)
def test_vehicles_on_one_street_see_each_other(first, second, in_sight):
    a, b = site_of(manhattan().traffic).streets_at(np.array([first, second], float))
    assert bool(a & b) == in_sight
