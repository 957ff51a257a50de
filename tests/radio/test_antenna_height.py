"""The links of a roadside unit, worked by hand. One seed gives each height the same draws."""

import numpy as np
import pytest

from bench import gain_matrix, stations_of
from support import manhattan, parked
from v2x_nodes.core.draws import Stream, key_of, pair
from v2x_nodes.radio.propagation.gains import Propagation
from v2x_nodes.radio.propagation.shadowing import normal
from v2x_nodes.scenario.roadside import FIRST_UNIT


def gain_db(model, distance_m, heights_m, first):
    """The second station is a unit. They stand on one street."""
    scenario = manhattan(f"radio={{path_loss: {model}, carrier_ghz: 6}}")
    traffic = parked([(250, 0), (250, distance_m)], numbers=[first, FIRST_UNIT + 1])
    traffic.height_m = np.array(heights_m, float)
    return 10 * np.log10(
        gain_matrix(Propagation(scenario, 1).update(stations_of(traffic), 0))[0, 1]
    )


@pytest.mark.parametrize(
    ("model", "distance_m", "first", "heights_m", "better_db"),
    [
        # The effective height rises from 0.5 to 4 m, and the breakpoint from 20 to 160 m.
        ("winner_b1", 300, 0, (1.5, 5), 17.3 * np.log10(8)),
        ("winner_b1", 100, 0, (1.5, 5), 100.077 - 87.963),  # From the far slope to the near
        ("winner_b1", 15, 0, (1.5, 5), 0),
        ("winner_b1", 1500, FIRST_UNIT, (5, 5), 2 * 17.3 * np.log10(8)),
        ("winner_b1_highway", 1000, 0, (1.5, 3), 17.3 * np.log10(2)),
        # 3 m along and 4 m up are 5 m, and so near that no vehicle is in the way.
        ("tr37885", 3, 0, (1.5, 5.5), -16.7 * np.log10(5 / 3)),
    ],
)
def test_what_a_height_gains_over_a_vehicles(model, distance_m, first, heights_m, better_db):
    low_db = gain_db(model, distance_m, (1.5, 1.5), first)
    assert gain_db(model, distance_m, heights_m, first) - low_db == pytest.approx(
        better_db, abs=0.01
    )


def test_a_truck_costs_two_units_below_its_roof_9_db_and_those_above_it_nothing():
    """At 500 m, a vehicle is in the way with a chance of 0.996."""
    scenario = manhattan("radio.path_loss=tr37885")
    traffic = parked([(250, 9), (250, 0), (250, 500)], numbers=[0, FIRST_UNIT, FIRST_UNIT + 1])

    def gain_at_db(height_m):
        traffic.height_m = np.array([3.0, height_m, height_m])
        links = Propagation(scenario, 1).update(stations_of(traffic), 0)
        return 10 * np.log10(gain_matrix(links)[1, 2])

    draw = normal(key_of(1, Stream.BLOCKAGE, pair(FIRST_UNIT, FIRST_UNIT + 1), 1))
    assert gain_at_db(5) - gain_at_db(2) == pytest.approx(9 + 4.5 * draw, abs=0.01)


def test_a_unit_is_never_the_vehicle_in_the_way():
    """A blocker as high as a unit would cost two cars 9 dB, and not 5."""
    scenario = manhattan("radio.path_loss=tr37885")
    places = [(250, 40 * k) for k in range(8)]
    vehicles = parked(places)
    everyone = parked([*places, (0, 0), (9, 0)], numbers=[*range(8), FIRST_UNIT, FIRST_UNIT + 1])
    everyone.height_m[8:] = 9
    alone, beside = (
        gain_matrix(Propagation(scenario, 1).update(stations_of(one), 0))
        for one in (vehicles, everyone)
    )
    assert (beside[:8, :8] == alone).all()
