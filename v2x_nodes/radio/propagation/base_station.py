"""The mean gain from each station to the base station (TR 36.885 A.1.4)."""

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Singles, carried_over
from v2x_nodes.core.draws import Stream
from v2x_nodes.radio.contract import Stations
from v2x_nodes.radio.propagation.line_of_sight import radio_site
from v2x_nodes.radio.propagation.links import Links, from_db
from v2x_nodes.radio.propagation.path_loss import v2i_loss_db
from v2x_nodes.radio.propagation.shadowing import next_shadows
from v2x_nodes.scenario.settings import Scenario

SHADOWING_DB = 8.0
DECORRELATION_M = 50.0


class UplinkPropagation:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        v2i = scenario.v2i
        self._seed = seed
        self._place_m = radio_site(scenario).base_station_m
        self._budget_db = scenario.radio.antenna_dbi + v2i.antenna_dbi - v2i.noise_figure_db
        self._shadow = np.empty(0)

    def update(self, stations: Stations, links: Links, step: int) -> Singles:
        self._shadow = next_shadows(
            carried_over(self._shadow, links.row_before, 0),
            np.exp(-links.moved_m / DECORRELATION_M),
            draws.key_of(self._seed, Stream.V2I_SHADOWING, step),
            stations.number,
        )
        x_m, y_m = self._place_m
        distance_m = np.hypot(stations.x_m - x_m, stations.y_m - y_m)
        loss_db = v2i_loss_db(distance_m) + SHADOWING_DB * self._shadow
        return from_db(self._budget_db - loss_db).astype(np.float32)
