"""Who can hear whom in one step, and with what mean gain."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from v2x_nodes import draws
from v2x_nodes.arrays import Floats, Floats2D, Ints, Singles, carried_over, rows_of
from v2x_nodes.draws import Stream
from v2x_nodes.radio.path_loss import MIN_DISTANCE_M, WinnerB1, streets_at, v2i_loss_db
from v2x_nodes.radio.shadowing import Shadowing
from v2x_nodes.scenario.grid import CENTRE_M
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic

# TR 36.885 A.1.4, urban
LOS_SHADOWING_DB, NLOS_SHADOWING_DB, V2I_SHADOWING_DB = 3.0, 4.0, 8.0
DECORRELATION_M, V2I_DECORRELATION_M = 10.0, 50.0
SELF_ISOLATION_DB = 50.0  # On top of the loss at 3 m, for a vehicle's own transmissions


def from_db(decibels: Floats | float) -> Floats:
    return np.exp(np.multiply(decibels, np.log(10) / 10))


@dataclass
class Links:
    """Neighbour lists. Those of the vehicle in row r are the links `start[r]` to `start[r + 1]`.

    Each vehicle is its own neighbour too. Gains are linear, with antennas and noise figure.
    """

    vehicle: Ints  # For each row
    v2i_gain: Singles
    start: Ints
    pair: Ints  # For each link: its sender's and receiver's numbers, packed and ascending
    receiver_row: Ints
    distance_m: Floats
    gain: Singles

    def find(self, sender: Ints, receiver: Ints) -> Ints:
        """Return the link between each pair of vehicle numbers, or -1."""
        return rows_of(draws.pair(sender, receiver), self.pair)


class Propagation:
    """Path loss and shadowing, which hold for a step. Both are the same in either direction."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._radio, self._v2i = scenario.radio, scenario.v2i
        self._model = WinnerB1(
            self._radio.carrier_ghz, self._radio.path_loss == "winner_b1_stepped"
        )
        self._shadowing = Shadowing(seed, Stream.SHADOWING, DECORRELATION_M)
        self._v2i_shadowing = Shadowing(seed, Stream.V2I_SHADOWING, V2I_DECORRELATION_M)
        self._vehicle = np.empty(0, np.int64)
        self._position_m = np.empty((0, 2))

    def update(self, traffic: Traffic) -> Links:
        vehicle, position_m, rows = (
            traffic.vehicle,
            traffic.position_m,
            np.arange(len(traffic.vehicle)),
        )
        before_m = carried_over(self._position_m, rows_of(vehicle, self._vehicle), 0)
        moved_m = np.linalg.norm(position_m - before_m, axis=1)
        self._vehicle, self._position_m = vehicle, position_m

        low, high = _pairs_within(position_m, self._radio.range_m)
        distance_m, loss_db = self._v2v_loss(traffic, low, high, moved_m)
        own_db = (
            self._model.line_of_sight_db(np.full(len(rows), MIN_DISTANCE_M)) + SELF_ISOLATION_DB
        )
        budget_db = 2 * self._radio.antenna_dbi - self._radio.noise_figure_db
        gain, own_gain = from_db(budget_db - loss_db), from_db(budget_db - own_db)

        # In this order, a stable sort by sender leaves each list's receivers ascending.
        sender, receiver = np.concatenate([high, rows, low]), np.concatenate([low, rows, high])
        order = np.argsort(sender, kind="stable")
        sender, receiver = sender[order], receiver[order]
        return Links(
            vehicle=vehicle,
            v2i_gain=self._v2i_gain(traffic, moved_m),
            start=np.searchsorted(sender, np.arange(len(rows) + 1)),
            pair=draws.pair(vehicle[sender], vehicle[receiver]),
            receiver_row=receiver,
            distance_m=np.concatenate([distance_m, np.zeros(len(rows)), distance_m])[order],
            gain=np.concatenate([gain, own_gain, gain], dtype=np.float32)[order],
        )

    def _v2v_loss(
        self, traffic: Traffic, low: Ints, high: Ints, moved_m: Floats
    ) -> tuple[Floats, Floats]:
        dx_m, dy_m = (
            np.abs(traffic.x_m[low] - traffic.x_m[high]),
            np.abs(traffic.y_m[low] - traffic.y_m[high]),
        )
        distance_m = np.sqrt(dx_m**2 + dy_m**2)
        streets = streets_at(traffic.position_m)
        pairs = draws.pair(traffic.vehicle[low], traffic.vehicle[high])
        shadow = self._shadowing.update(traffic.step, pairs, moved_m[low] + moved_m[high])
        return distance_m, np.where(
            streets[low] & streets[high],
            self._model.line_of_sight_db(distance_m) + LOS_SHADOWING_DB * shadow,
            self._model.round_corner_db(dx_m, dy_m) + NLOS_SHADOWING_DB * shadow,
        )

    def _v2i_gain(self, traffic: Traffic, moved_m: Floats) -> Singles:
        shadow_db = V2I_SHADOWING_DB * self._v2i_shadowing.update(
            traffic.step, traffic.vehicle, moved_m
        )
        loss_db = v2i_loss_db(np.linalg.norm(traffic.position_m - CENTRE_M, axis=1)) + shadow_db
        budget_db = self._radio.antenna_dbi + self._v2i.antenna_dbi - self._v2i.noise_figure_db
        return from_db(budget_db - loss_db).astype(np.float32)


def _pairs_within(position_m: Floats2D, range_m: float) -> tuple[Ints, Ints]:
    """Return the lower and the higher row of each pair, in ascending order."""
    pairs = KDTree(position_m).query_pairs(range_m, output_type="ndarray")
    packed = np.sort(draws.pair(pairs[:, 0], pairs[:, 1]))
    return packed >> 32, packed & 0xFFFFFFFF
