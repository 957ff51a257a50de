import numpy as np
import pytest

from bench import gain_matrix, stations_of
from support import manhattan, parked
from v2x_nodes.radio.propagation.base_station import UplinkPropagation
from v2x_nodes.radio.propagation.gains import Propagation


def gain_db(links, sender, receiver):
    return 10 * np.log10(
        gain_matrix(links)[tuple(np.searchsorted(links.station, [sender, receiver]))]
    )


def test_the_link_budget_and_the_shadowing_have_the_standards_values():
    scenario, stations = manhattan(), stations_of(parked([(250, 383), (250, 483), (300, 433)]))
    worlds = [Propagation(scenario, seed).update(stations, 0) for seed in range(1500)]
    in_sight = [gain_db(links, 0, 1) for links in worlds]
    round_corner = [gain_db(links, 0, 2) for links in worlds]
    v2i = [
        10 * np.log10(UplinkPropagation(scenario, seed).update(stations, links, 0)[0])
        for seed, links in enumerate(worlds)
    ]
    v2i_loss_db = 128.1 + 37.6 * np.log10(np.linalg.norm([125, 266.5, 23.5]) / 1000)

    assert (np.mean(in_sight), np.std(in_sight)) == pytest.approx((3 + 3 - 9 - 98.79, 3), abs=0.25)
    assert (np.mean(round_corner), np.std(round_corner)) == pytest.approx(
        (3 + 3 - 9 - 117.58, 4), abs=0.3
    )
    assert (np.mean(v2i), np.std(v2i)) == pytest.approx((3 + 8 - 5 - v2i_loss_db, 8), abs=0.6)
    assert all(gain_db(links, 0, 2) == gain_db(links, 2, 0) for links in worlds)
    assert gain_db(worlds[0], 1, 1) == pytest.approx(3 + 3 - 9 - 43.85 - 50, abs=0.01)


def test_a_pairs_gain_does_not_depend_on_who_else_is_there():
    alone, among = Propagation(manhattan(), 1), Propagation(manhattan(), 1)
    for step in range(3):
        pair = [(0, 10 + step), (0, 80)]
        others = [(250, 5 * k) for k in range(step + 1)]
        few = alone.update(stations_of(parked(pair, step, [7, 9])), step)
        many = among.update(
            stations_of(parked(others + pair, step, [*range(step + 1), 7, 9])), step
        )
        assert gain_db(few, 7, 9) == gain_db(many, 7, 9)


def test_lists_hold_only_the_vehicles_in_range():
    links = Propagation(manhattan("radio.range_m=500"), 1).update(
        stations_of(parked([(0, 0), (0, 400), (0, 800)])), 0
    )
    assert [part.tolist() for part in np.split(links.receiver_row, links.start[1:-1])] == [
        [0, 1],
        [0, 1, 2],
        [1, 2],
    ]
