"""Place the scenario's roadside units on its map."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.errors import BadInput, unknown
from v2x_nodes.core.neighbours import ENDLESS_M
from v2x_nodes.scenario.roadside import FIRST_UNIT, RoadsideUnit
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.bounds import check_on_map
from v2x_nodes.traffic.maps.intersection import Intersection, intersection_at, signalled_junctions
from v2x_nodes.traffic.maps.network import config_of, load_network, map_of
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.maps.sumo_files import Configuration

AT_JUNCTION_M = 50.0  # From its centre


class PlacedUnit(NamedTuple):
    number: int  # As a station
    name: str
    x_m: float
    y_m: float
    settings: RoadsideUnit
    intersection: Intersection | None  # If it sends a SPATEM or a MAPEM


def placed_units(scenario: Scenario) -> list[PlacedUnit]:
    """A unit that the map has no place or no signals for is refused."""
    traffic, placed = scenario.traffic, []
    for index, (name, unit) in enumerate(
        zip(scenario.unit_names, scenario.roadside_units, strict=True)
    ):
        try:
            x_m, y_m = _position_m(unit, traffic)
            intersection = _intersection(unit, traffic, (x_m, y_m)) if unit.sends_etsi else None
        except BadInput as cause:
            raise BadInput(f"roadside_units.{index}.{cause}") from None
        placed.append(PlacedUnit(FIRST_UNIT + index, name, x_m, y_m, unit, intersection))
    return placed


def check_names_against_routes(scenario: Scenario) -> None:
    if not scenario.traffic.is_users_sumo:
        return
    vehicles = Configuration(Path(scenario.traffic.source)).vehicle_ids()
    for index, name in enumerate(scenario.unit_names):
        if name in vehicles:
            raise BadInput(f"roadside_units.{index}.name: the routes have a vehicle named {name}")


def _position_m(unit: RoadsideUnit, traffic: TrafficSettings) -> tuple[float, float]:
    """Where the map wraps around, a point beyond its edge is the one inside the other edge."""
    site = site_of(traffic)
    centre_m = _centre_m(unit.junction, traffic) if unit.junction else None
    position_m = np.array(unit.position_m or centre_m, float)
    try:
        if not traffic.is_trace or map_of(traffic):  # Open land has no edge.
            check_on_map(position_m, site.bounds_m)
    except BadInput as cause:
        raise BadInput(f"position_m: {cause}") from None
    x_m, y_m = np.where(np.less(site.wrap, ENDLESS_M), position_m % site.wrap, position_m).tolist()
    return x_m, y_m


def _centre_m(junction: str, traffic: TrafficSettings) -> tuple[float, float]:
    if traffic.source == "highway":
        raise BadInput("junction: the source highway has none, so give a position_m")
    if not (file := map_of(traffic) if traffic.is_trace else config_of(traffic)):
        raise BadInput("junction: the trace has no map, so give a position_m or traffic.map")
    net = load_network(file).net
    if not net.hasNode(junction):
        ids = [node.getID() for node in net.getNodes()]
        raise BadInput(f"junction: {unknown('junction', junction, ids)}")
    return net.getNode(junction).getCoord()[:2]


def _intersection(
    unit: RoadsideUnit, traffic: TrafficSettings, position_m: tuple[float, float]
) -> Intersection:
    need = "messages: a SPATEM or MAPEM needs a junction with signals"
    if not traffic.has_drivers:
        source = traffic.source_name if traffic.is_trace else f"the source {traffic.source}"
        raise BadInput(f"{need}, and {source} has no signals")
    network = load_network(config_of(traffic))
    if not (centres_m := signalled_junctions(network)):
        raise BadInput(f"{need}, and the map has none")
    if unit.junction in centres_m:
        return intersection_at(network, unit.junction)
    nearest = min(centres_m, key=lambda junction: math.dist(centres_m[junction], position_m))
    distance_m = math.dist(centres_m[nearest], position_m)
    hint = f"the nearest is '{nearest}', {distance_m:.0f} m away"
    if unit.junction:
        raise BadInput(f"{need}, and '{unit.junction}' has no signals; {hint}")
    if distance_m > AT_JUNCTION_M:
        raise BadInput(f"{need} within {AT_JUNCTION_M:g} m, or named as `junction`; {hint}")
    return intersection_at(network, nearest)
