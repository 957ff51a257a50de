"""Who can hear whom in one step, and with what mean gain."""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, Singles, SmallInts, carried_over, rows_of
from v2x_nodes.core.draws import Stream, extend, unit
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.core.neighbours import neighbours
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.propagation.path_loss import (
    GRAZING_DB,
    MIN_DISTANCE_M,
    Model,
    behind_buildings_db,
    blockage_db,
    line_of_sight_db,
    model_named,
    most_blockage_db,
    round_corner_db,
    unblocked_chance,
    v2i_loss_db,
)
from v2x_nodes.radio.propagation.shadowing import next_shadow, next_shadows, normal
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.sight import CLEAR, Walls, crosses, first_wall
from v2x_nodes.traffic.maps.site import Site, site_of
from v2x_nodes.traffic.state import Traffic

# TR 36.885 A.1.4
LOS_SHADOWING_DB, NLOS_SHADOWING_DB, V2I_SHADOWING_DB = 3.0, 4.0, 8.0
URBAN_DECORRELATION_M, HIGHWAY_DECORRELATION_M, V2I_DECORRELATION_M = 10.0, 25.0, 50.0
SELF_ISOLATION_DB = 50.0  # On top of the loss at 3 m, for a vehicle's own transmissions


def from_db(decibels: Floats | float) -> Floats:
    return np.exp(np.multiply(decibels, np.log(10) / 10))


class Links(NamedTuple):
    """Neighbour lists. Those of the vehicle in row r are the links `start[r]` to `start[r + 1]`.

    Each vehicle is its own neighbour too. Gains are linear, and include the antennas.
    """

    vehicle: Ints  # For each row
    row_before: Ints  # In the last step, or -1
    v2i_gain: Singles
    start: Ints
    receiver_row: SmallInts  # For each link, ascending within a list
    receiver: SmallInts
    distance_m: Singles
    gain: Singles
    shadow: Singles  # Kept only with the link from the lower row


class _Antennas(NamedTuple):
    x_m: Floats
    y_m: Floats
    height_m: Floats
    street_rad: Floats  # Along which B1 measures its legs
    streets: Ints
    rho: Floats  # A link's correlation with the last step is the product of its two ends'.


class _Rules(NamedTuple):
    budget_db: float
    by_walls: bool  # Or else only vehicles on one street see each other
    least_obstruction_db: float  # What a link out of sight loses beyond one in sight
    shadowing_key: int
    blockage_key: int


def radio_site(scenario: Scenario) -> Site:
    """A highway model says that the road is in the open, so `auto` makes up no walls for it."""
    traffic = scenario.traffic
    if traffic.obstacles == "auto" and scenario.radio.path_loss.endswith("highway"):
        traffic = traffic.model_copy(update={"obstacles": "buildings"})
    return site_of(traffic)


class Propagation:
    """Path loss and shadowing, which hold for a step. Both are the same in either direction."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._radio, self._v2i, self._seed = scenario.radio, scenario.v2i, seed
        self._site = radio_site(scenario)
        self._model = model_named(self._radio.path_loss, self._radio.carrier_ghz)
        self._position_m, self._v2i_shadow = np.empty((0, 2)), np.empty(0)
        rows, gains = np.empty(0, np.int64), np.empty(0, np.float32)
        self.links = self._unmeasured(rows, rows, gains, np.zeros(1, np.int64), rows.astype("i4"))

    def update(self, traffic: Traffic) -> Links:
        radio, site, model, position_m = self._radio, self._site, self._model, traffic.position_m
        before, rows = self.links, rows_of(traffic.vehicle, self.links.vehicle)
        moved_m = np.hypot(*(position_m - carried_over(self._position_m, rows, np.inf)).T)
        self._position_m = position_m
        self.links = self._unmeasured(
            traffic.vehicle,
            rows,
            self._v2i_gain(traffic, rows, moved_m),
            *neighbours(traffic.x_m, traffic.y_m, radio.range_m),
        )
        antennas = _Antennas(
            traffic.x_m,
            traffic.y_m,
            traffic.height_m,
            traffic.yaw_rad * (not site.is_grid),
            site.streets_at(position_m),
            np.exp(
                -moved_m / (HIGHWAY_DECORRELATION_M if model.highway else URBAN_DECORRELATION_M)
            ),
        )
        by_walls = model.tr37885 or not site.is_grid
        rules = _Rules(
            # The DQN paper takes the noise figure off each signal. A sidelink adds it to the noise.
            2.0 * radio.antenna_dbi - radio.noise_figure_db * (radio.pool == "shared"),
            by_walls,
            GRAZING_DB if by_walls else 0.0,  # On two streets, no wall need be in the way.
            draws.key_of(self._seed, Stream.SHADOWING, traffic.step),
            draws.key_of(self._seed, Stream.BLOCKAGE),
        )
        # Low rows have the most links to higher ones. This parts those about evenly.
        count, common = len(rows), (self.links, before, antennas, site.walls, model, rules)
        split = round(count * (0.3 if 2 * len(self.links.gain) > count**2 else 0.5))
        low_rows = submit(count, _measure, *common, 0, split)
        _measure(*common, split, count)
        low_rows()
        return self.links

    @staticmethod
    def _unmeasured(
        vehicle: Ints, row_before: Ints, v2i_gain: Singles, start: Ints, near: SmallInts
    ) -> Links:
        columns = [np.empty(len(near), np.float32) for _ in range(3)]
        return Links(vehicle, row_before, v2i_gain, start, near, np.empty_like(near), *columns)

    def _v2i_gain(self, traffic: Traffic, row_before: Ints, moved_m: Floats) -> Singles:
        self._v2i_shadow = next_shadows(
            carried_over(self._v2i_shadow, row_before, 0),
            np.exp(-moved_m / V2I_DECORRELATION_M),
            draws.key_of(self._seed, Stream.V2I_SHADOWING, traffic.step),
            traffic.vehicle,
        )
        distance_m = np.hypot(*(self._position_m - self._site.base_station_m).T)
        loss_db = v2i_loss_db(distance_m) + V2I_SHADOWING_DB * self._v2i_shadow
        budget_db = self._radio.antenna_dbi + self._v2i.antenna_dbi - self._v2i.noise_figure_db
        return from_db(budget_db - loss_db).astype(np.float32)


@helper
def _vehicle_blockage_db(
    model: Model, distance_m: float, heights_m: Floats, first_m: float, second_m: float, key: int
) -> float:
    """A pair keeps its random draws, so that a blocker appears as it moves apart, and stays."""
    if unit(key) <= unblocked_chance(model, distance_m):
        return 0.0
    blocker_m = heights_m[int(unit(extend(key, 0)) * len(heights_m))]
    low_m, high_m = min(first_m, second_m), max(first_m, second_m)
    return blockage_db(distance_m, low_m, high_m, blocker_m, normal(extend(key, 1)))


@kernel
def _measure(
    links: Links, before: Links, antennas: _Antennas, walls: Walls, model: Model, rules: _Rules,
    first_row: int, end_row: int,
) -> None:  # fmt: skip
    """Fill in each link from one of these rows to a higher one, and its mirror."""
    x_m, y_m, height_m, street_rad, streets, rho = antennas
    heights_m, filled = np.sort(height_m), links.start[:-1].copy()
    for row in range(first_row, len(filled)):
        filled[row] += np.searchsorted(
            links.receiver_row[filled[row] : links.start[row + 1]], first_row
        )
    for k in range(np.uint64(links.start[first_row]), np.uint64(links.start[end_row])):
        links.receiver[k] = links.vehicle[np.uint32(links.receiver_row[k])]
    own_db = line_of_sight_db(model, MIN_DISTANCE_M) + SELF_ISOLATION_DB
    for row in range(first_row, end_row):
        own, was, x, y, wall = filled[row], links.row_before[row], x_m[row], y_m[row], CLEAR
        links.distance_m[own], links.gain[own] = 0, 10 ** ((rules.budget_db - own_db) / 10)
        old, old_end = (before.start[was], before.start[was + 1]) if was >= 0 else (0, 0)
        number, cos, sin = links.vehicle[row], math.cos(street_rad[row]), math.sin(street_rad[row])
        old += np.searchsorted(before.receiver[old:old_end], number)
        higher = range(np.uint64(own + 1), np.uint64(links.start[row + 1]))
        for k in higher:
            other, receiver = np.uint32(links.receiver_row[k]), links.receiver[k]
            while old < old_end and before.receiver[np.uint64(old)] < receiver:
                old += 1
            known = old < old_end and before.receiver[np.uint64(old)] == receiver
            last, kept = (before.shadow[np.uint64(old)], rho[row] * rho[other]) if known else (0, 0)
            key = extend(rules.shadowing_key, number << 32 | receiver)
            links.shadow[k] = next_shadow(last, kept, key)

        for k in higher:
            other = np.uint32(links.receiver_row[k])
            dx, dy = x_m[other] - x, y_m[other] - y
            links.distance_m[k] = distance_m = math.sqrt(dx * dx + dy * dy)
            clear = streets[row] & streets[other] != 0
            # The wall that hid the last vehicle often hides this one too.
            if rules.by_walls and not clear:
                if wall == CLEAR or not crosses(walls.ends_m, wall, x, y, dx, dy):
                    wall = first_wall(walls, x, y, dx, dy)
                clear = wall == CLEAR
            in_sight_db = line_of_sight_db(model, distance_m) + LOS_SHADOWING_DB * links.shadow[k]
            loss_db = in_sight_db
            if not clear:
                if model.tr37885:
                    hidden_db = behind_buildings_db(model, distance_m)
                else:
                    along_m, across_m = abs(dx * cos + dy * sin), abs(dy * cos - dx * sin)
                    hidden_db = round_corner_db(model, along_m, across_m)
                hidden_db += NLOS_SHADOWING_DB * links.shadow[k]
                loss_db = max(hidden_db, in_sight_db + rules.least_obstruction_db)
            # A building never helps, so a hidden link loses at least what a vehicle would cost it.
            if model.tr37885 and loss_db < in_sight_db + most_blockage_db(distance_m):
                key = extend(rules.blockage_key, number << 32 | links.receiver[k])
                vehicle_db = _vehicle_blockage_db(
                    model, distance_m, heights_m, height_m[row], height_m[other], key
                )
                loss_db = max(loss_db, in_sight_db + vehicle_db)
            links.gain[k] = (rules.budget_db - loss_db) * (math.log(10) / 10)

        for k in higher:
            other = np.uint32(links.receiver_row[k])
            mirror = np.uint64(filled[other])
            links.gain[k] = links.gain[mirror] = math.exp(links.gain[k])
            links.distance_m[mirror] = links.distance_m[k]
            filled[other] += 1
