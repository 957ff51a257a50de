import numpy as np
import pytest

from v2x_nodes.radio.path_loss import WinnerB1, streets_at, v2i_loss_db


@pytest.mark.parametrize(
    ("carrier_ghz", "breakpoint_m", "line_of_sight_db", "round_corner_db"),
    [
        (5.9, 19.67, [53.25, 65.12, 100.06, 119.14], [120.26, 119.81, 147.18]),
        (2, 6.67, [43.85, 58.79, 98.79, 117.87], [117.58, 117.14, 144.50]),
    ],
)
def test_winner_b1_gives_the_reference_values(
    carrier_ghz, breakpoint_m, line_of_sight_db, round_corner_db
):
    model = WinnerB1(carrier_ghz)
    legs = np.array([50, 100, 200.0]), np.array([50, 30, 100.0])
    assert model.breakpoint_m == pytest.approx(breakpoint_m, abs=0.005)
    assert model.line_of_sight_db(np.array([3, 10, 100, 300.0])) == pytest.approx(
        line_of_sight_db, abs=0.006
    )
    assert model.round_corner_db(*legs) == pytest.approx(round_corner_db, abs=0.006)
    assert model.round_corner_db(*legs[::-1]) == pytest.approx(round_corner_db, abs=0.006)


def test_distances_under_three_metres_count_as_three():
    assert WinnerB1(2).line_of_sight_db(np.array([0, 1.0])) == pytest.approx(43.85, abs=0.006)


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
    a, b = streets_at(np.array([first, second], float))
    assert bool(a & b) == in_sight


def test_the_stepped_curve_gives_the_research_codes_values():
    model = WinnerB1(2, stepped=True)
    assert model.line_of_sight_db(np.array([3, 10, 100, 300.0])) == pytest.approx(
        [43.87, 42.28, 82.28, 101.37], abs=0.025
    )
    assert model.round_corner_db(np.array([50.0]), np.array([50.0])) == pytest.approx(
        101.08, abs=0.025
    )
