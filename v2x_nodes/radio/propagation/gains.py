"""The mean gains between stations: path loss and shadowing, which hold for a step."""

import math
from typing import NamedTuple

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.draws import Stream, extend
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.core.neighbours import Wrap, nearest_image, nearest_images, neighbours
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.contract import Stations
from v2x_nodes.radio.propagation.line_of_sight import (
    NO_BLOCKER,
    blocker_height_m,
    radio_site,
    wall_between,
)
from v2x_nodes.radio.propagation.links import Links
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
    with_raised_antenna,
)
from v2x_nodes.radio.propagation.shadowing import next_shadow, normal
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.sight import CLEAR, Walls

# TR 36.885 A.1.4
LOS_SHADOWING_DB = 3.0
NLOS_SHADOWING_DB = 4.0
URBAN_DECORRELATION_M = 10.0
HIGHWAY_DECORRELATION_M = 25.0
SELF_ISOLATION_DB = 50.0  # On top of the loss at 3 m, for a station's own transmissions


class _Antennas(NamedTuple):
    x_m: Floats
    y_m: Floats
    height_m: Floats
    vehicles: int  # The rows from this one on are roadside units.
    sorted_heights_m: Floats  # Of the vehicles, which alone can be in the way
    street_rad: Floats  # Along which B1 measures its legs
    streets: Ints  # As bits
    rho: Floats  # A link's correlation with the last step is the product of its two ends'.


class _Rules(NamedTuple):
    model: Model
    walls: Walls
    wrap: Wrap
    budget_db: float
    by_walls: bool  # Or else only stations on one street see each other
    least_obstruction_db: float  # What a link out of sight loses beyond one in sight
    shadowing_key: int
    blockage_key: int


class Propagation:
    """Path loss and shadowing are the same in either direction."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        radio = scenario.radio
        self._seed = seed
        self._range_m = radio.range_m
        self._site = radio_site(scenario)
        model = model_named(radio.path_loss, radio.carrier_ghz, radio.effective_height_m)
        by_walls = model.tr37885 or not self._site.is_grid
        self._decorrelation_m = HIGHWAY_DECORRELATION_M if model.highway else URBAN_DECORRELATION_M
        self._rules = _Rules(
            model=model,
            walls=self._site.walls,
            wrap=self._site.wrap,
            budget_db=2.0 * radio.antenna_dbi - scenario.pool.signal_loss_db,
            by_walls=by_walls,
            # On two streets, no wall need be in the way.
            least_obstruction_db=GRAZING_DB if by_walls else 0.0,
            shadowing_key=0,
            blockage_key=draws.key_of(seed, Stream.BLOCKAGE),
        )
        self._stations = Stations.empty()
        self.links = self._unmeasured(self._stations)

    def update(self, stations: Stations, step: int) -> Links:
        before = self.links
        self.links = links = self._unmeasured(stations)
        self._stations = stations
        antennas = _Antennas(
            x_m=stations.x_m,
            y_m=stations.y_m,
            height_m=stations.height_m,
            vehicles=stations.vehicles,
            sorted_heights_m=np.sort(stations.height_m[: stations.vehicles]),
            street_rad=np.zeros_like(stations.yaw_rad) if self._site.is_grid else stations.yaw_rad,
            streets=self._site.streets_at(np.column_stack([stations.x_m, stations.y_m])),
            rho=np.exp(-links.moved_m / self._decorrelation_m),
        )
        rules = self._rules._replace(shadowing_key=draws.key_of(self._seed, Stream.SHADOWING, step))
        count = len(stations.number)
        split = _middle_row(links)
        low_rows = submit(count, _measure, links, before, antennas, rules, 0, split)
        _measure(links, before, antennas, rules, split, count)
        low_rows()
        return links

    def _unmeasured(self, stations: Stations) -> Links:
        last = self._stations
        row_before = rows_of(stations.number, last.number)
        wrap = self._site.wrap
        start, near = neighbours(stations.x_m, stations.y_m, self._range_m, wrap)
        return Links(
            station=stations.number,
            row_before=row_before,
            row_now=rows_of(last.number, stations.number),
            moved_m=np.hypot(
                nearest_images(stations.x_m - carried_over(last.x_m, row_before, np.inf), wrap.x_m),
                nearest_images(stations.y_m - carried_over(last.y_m, row_before, np.inf), wrap.y_m),
            ),
            start=start,
            receiver_row=near,
            receiver=np.empty_like(near),
            distance_m=np.empty(len(near), np.float32),
            gain=np.empty(len(near), np.float32),
            shadow=np.empty(len(near), np.float32),
        )


@kernel
def _middle_row(links: Links) -> int:
    """Return the row that halves the links from lower rows to higher ones."""
    left = (len(links.gain) - len(links.station)) // 4
    row = 0
    while left > 0:
        listed = links.receiver_row[links.start[row] : links.start[row + 1]]
        left -= len(listed) - 1 - int(np.searchsorted(listed, row))
        row += 1
    return row


@helper
def _advance_shadowing(
    links: Links, before: Links, rho: Floats, key: int, row: int, higher: range
) -> None:
    """Merge the row's links with those that it had in the last step. Both ascend."""
    number = links.station[row]
    was = links.row_before[row]
    old, old_end = (before.start[was], before.start[was + 1]) if was >= 0 else (0, 0)
    old += np.searchsorted(before.receiver[old:old_end], number)
    for k in higher:
        receiver = links.receiver[k]
        while old < old_end and before.receiver[np.uint64(old)] < receiver:
            old += 1
        is_known = old < old_end and before.receiver[np.uint64(old)] == receiver
        last = before.shadow[np.uint64(old)] if is_known else 0
        link_rho = rho[row] * rho[np.uint32(links.receiver_row[k])] if is_known else 0
        links.shadow[k] = next_shadow(last, link_rho, extend(key, number << 32 | receiver))


@helper
def _write_log_gains(
    links: Links, antennas: _Antennas, rules: _Rules, row: int, higher: range
) -> None:
    """Write the distances, and the gains' natural logarithms.

    Between two vehicles, a path's length is that on the ground, and B1 has its own heights.
    """
    own_model = rules.model
    if row >= antennas.vehicles:
        own_model = with_raised_antenna(own_model, antennas.height_m[row])
    x, y = antennas.x_m[row], antennas.y_m[row]
    cos, sin = math.cos(antennas.street_rad[row]), math.sin(antennas.street_rad[row])
    wall = CLEAR  # The one that hid the last station often hides the next too.
    for k in higher:
        other = np.uint32(links.receiver_row[k])
        dx = nearest_image(antennas.x_m[other] - x, rules.wrap.x_m)
        dy = nearest_image(antennas.y_m[other] - y, rules.wrap.y_m)
        links.distance_m[k] = distance_m = math.sqrt(dx * dx + dy * dy)
        model = own_model
        if other >= antennas.vehicles:
            model = with_raised_antenna(own_model, antennas.height_m[other])
            if model.tr37885:  # Its distance is that between the antennas.
                dz = antennas.height_m[other] - antennas.height_m[row]
                distance_m = math.sqrt(dx * dx + dy * dy + dz * dz)
        in_sight = antennas.streets[row] & antennas.streets[other] != 0
        if rules.by_walls and not in_sight:
            wall = wall_between(rules.walls, wall, x, y, dx, dy)
            in_sight = wall == CLEAR

        in_sight_db = line_of_sight_db(model, distance_m) + LOS_SHADOWING_DB * links.shadow[k]
        loss_db = in_sight_db
        if not in_sight:
            if model.tr37885:
                hidden_db = behind_buildings_db(model, distance_m)
            else:
                along_m, across_m = abs(dx * cos + dy * sin), abs(dy * cos - dx * sin)
                hidden_db = round_corner_db(model, along_m, across_m)
            hidden_db += NLOS_SHADOWING_DB * links.shadow[k]
            loss_db = max(hidden_db, in_sight_db + rules.least_obstruction_db)

        # A building never helps, so a hidden link loses at least what a vehicle would cost it.
        if model.tr37885 and loss_db < in_sight_db + most_blockage_db(distance_m):
            key = extend(rules.blockage_key, links.station[row] << 32 | links.receiver[k])
            blocker_m = blocker_height_m(model.highway, distance_m, antennas.sorted_heights_m, key)
            if blocker_m != NO_BLOCKER:
                low_m = min(antennas.height_m[row], antennas.height_m[other])
                high_m = max(antennas.height_m[row], antennas.height_m[other])
                draw = normal(extend(key, 1))
                vehicle_db = blockage_db(distance_m, low_m, high_m, blocker_m, draw)
                loss_db = max(loss_db, in_sight_db + vehicle_db)
        links.gain[k] = (rules.budget_db - loss_db) * (math.log(10) / 10)


@kernel
def _measure(
    links: Links, before: Links, antennas: _Antennas, rules: _Rules, first_row: int, end_row: int
) -> None:
    """Fill in each link from one of these rows to a higher one, and its mirror."""
    links, before, antennas, rules = borrowed((links, before, antennas, rules))
    unfilled = links.start[:-1].copy()  # Each row's next link to one of these rows
    for row in range(first_row, len(unfilled)):
        listed = links.receiver_row[links.start[row] : links.start[row + 1]]
        unfilled[row] += np.searchsorted(listed, first_row)
    for k in range(np.uint64(links.start[first_row]), np.uint64(links.start[end_row])):
        links.receiver[k] = links.station[np.uint32(links.receiver_row[k])]
    own_loss_db = line_of_sight_db(rules.model, MIN_DISTANCE_M) + SELF_ISOLATION_DB
    for row in range(first_row, end_row):
        own = unfilled[row]
        links.distance_m[own] = 0
        links.gain[own] = 10 ** ((rules.budget_db - own_loss_db) / 10)
        higher = range(np.uint64(own + 1), np.uint64(links.start[row + 1]))
        _advance_shadowing(links, before, antennas.rho, rules.shadowing_key, row, higher)
        _write_log_gains(links, antennas, rules, row, higher)
        for k in higher:
            other = np.uint32(links.receiver_row[k])
            mirror = np.uint64(unfilled[other])
            links.gain[k] = links.gain[mirror] = math.exp(links.gain[k])
            links.distance_m[mirror] = links.distance_m[k]
            unfilled[other] += 1
