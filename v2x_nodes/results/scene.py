"""The scene as markers, for RViz and for recordings."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from v2x_nodes.core.arrays import Ints, rows_of
from v2x_nodes.core.index_pool import IndexPool
from v2x_nodes.results import markers
from v2x_nodes.results.markers import (
    CUBE,
    CYLINDER,
    LINE_LIST,
    SPHERE_LIST,
    TEXT,
    listing,
    marker,
    rgba,
)
from v2x_nodes.scenario.behaviours import RISK_COLOURS, risk_classes
from v2x_nodes.scenario.grid import LANE_WIDTH_M
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.site import Site, site_of
from v2x_nodes.traffic.roadside import PlacedUnit, placed_units
from v2x_nodes.traffic.state import Traffic, Warnings
from v2x_nodes.traffic.sumo.gui import CRASH_COLOUR, EGO_COLOUR, WARNING_COLOUR
from v2x_nodes.vehicles.services.messages import Receptions

BUILDING_HEIGHT_M = 12.0
HALO_M = 14.0  # At true size, a car is two pixels long in a view of the whole map
SMALL_CITY_POINTS = 3000
LIGHT_COLOURS = {"r": (230, 30, 30), "y": (250, 210, 0), "g": (30, 200, 60)}
UNIT_COLOUR = (0, 170, 200)
_PER_VEHICLE = ("vehicles", "halos", "names")


class Scene:
    """Draws a step as a MarkerArray. Each replaces all earlier ones, so a viewer may miss any.

    Args:
        scenario: Gives the map, the egos and the roadside units.
    """

    def __init__(self, scenario: Scenario) -> None:
        self._site = site_of(scenario.traffic)
        self._egos = scenario.traffic.egos
        self._city = _city(self._site)
        self._units = units = placed_units(scenario)
        self._masts = [part for index, unit in enumerate(units) for part in _mast(index, unit)]
        self._marker_ids = IndexPool()
        self._is_small = sum(len(part.points) for part in self._city) <= SMALL_CITY_POINTS
        self._crashes_m: deque[tuple[float, ...]] = deque(maxlen=100)
        self.selected = ""  # Whose links are drawn. The fallback is an ego, then the oldest.

    def note_crashes(self, traffic: Traffic) -> None:
        for hit in traffic.collisions:
            self._crashes_m.append(
                (*traffic.position_m[traffic.vehicle.searchsorted(hit.first)], 8)
            )

    def draw(
        self, traffic: Traffic, receptions: Receptions, warnings: Warnings, with_city: bool
    ) -> Any:
        """Return a MarkerArray. A large city is in it only when asked for."""
        units = self._units
        stations = np.append(traffic.vehicle, np.array([unit.number for unit in units], np.int64))
        known = [*traffic.name, *(unit.name for unit in units)]
        roofs_m = np.column_stack([traffic.position_m, np.full(len(traffic.name), 2.0)])
        places_m = np.vstack([roofs_m, *map(_antenna_m, units)])

        def lines(group: str, colour: markers.Colour, width_m: float, *ends: Ints) -> Any:
            rows = np.column_stack([rows_of(numbers, stations) for numbers in ends])
            points_m = places_m[rows[(rows >= 0).all(axis=1)].ravel()].tolist()
            return listing(group, LINE_LIST, rgba(colour), width_m, points_m)

        names = [name for name in (self.selected, *self._egos, *known[:1]) if name in known]
        chosen = stations[known.index(names[0])] if names else -1
        delivered = np.array([receptions.beacons.sender[receptions.beacon], receptions.receiver])
        delivered = delivered[:, (delivered == chosen).any(axis=0)]
        lost = np.array([receptions.missed_sender, receptions.missed_receiver])
        lost = lost[:, (lost == chosen).any(axis=0)]
        return markers.array_of(
            [
                *(self._city if with_city or self._is_small else []),
                *self._masts,
                *self._vehicles(traffic),
                self._signals(traffic),
                lines("links", (60, 220, 120), 0.5, *delivered),
                lines("lost_links", (255, 60, 60), 1, *lost),
                lines("warnings", WARNING_COLOUR, 2, warnings.vehicle, warnings.other),
                listing("crashes", SPHERE_LIST, rgba(CRASH_COLOUR), 8, self._crashes_m),
            ]
        )

    def _signals(self, traffic: Traffic) -> Any:
        places_m, colours = [], []
        for place_m, light in zip(self._site.lights_m, traffic.lights, strict=False):
            if light in LIGHT_COLOURS:
                places_m.append((*place_m, 5))
                colours.append(rgba(LIGHT_COLOURS[light]))
        return listing("signals", SPHERE_LIST, rgba((0, 0, 0)), 2.5, places_m, colors=colours)

    def _vehicles(self, traffic: Traffic) -> Iterator[Any]:
        """Each vehicle has a body at its true size, a halo and a label."""
        self._marker_ids.update(traffic.vehicle)
        ids = self._marker_ids.taken.tolist()
        for unused in set(range(self._marker_ids.count)).difference(ids):
            yield from (markers.removal(group, unused) for group in _PER_VEHICLE)
        poses = np.column_stack([traffic.x_m, traffic.y_m, traffic.yaw_rad]).tolist()
        sizes_m = np.column_stack([traffic.length_m, traffic.width_m, traffic.height_m]).tolist()
        for number, name, risk_class, (x, y, yaw), size_m in zip(
            ids, traffic.name, risk_classes(traffic.behaviours), poses, sizes_m, strict=True
        ):
            colour = EGO_COLOUR if name in self._egos else RISK_COLOURS[risk_class]
            yield marker("vehicles", number, CUBE, rgba(colour), size_m, (x, y, size_m[2] / 2), yaw)
            yield marker(
                "halos", number, CYLINDER, rgba(colour, 0.5), (HALO_M, HALO_M, 0.2), (x, y, 0.2)
            )
            yield marker("names", number, TEXT, rgba((255,) * 3), (0, 0, 6), (x, y, 16), text=name)


def _antenna_m(unit: PlacedUnit) -> tuple[float, float, float]:
    return unit.x_m, unit.y_m, unit.settings.height_m


def _mast(index: int, unit: PlacedUnit) -> list[Any]:
    """A roadside unit is a pole of its true height, with a square halo and a label."""
    x, y, height_m = _antenna_m(unit)
    colour, halo_colour = rgba(UNIT_COLOUR), rgba(UNIT_COLOUR, 0.5)
    label_m = (x, y, height_m + 14)
    return [
        marker("roadside_units", index, CYLINDER, colour, (1, 1, height_m), (x, y, height_m / 2)),
        marker("unit_halos", index, CUBE, halo_colour, (HALO_M, HALO_M, 0.2), (x, y, 0.2)),
        marker("unit_names", index, TEXT, colour, (0, 0, 6), label_m, text=unit.name),
    ]


def _city(site: Site) -> list[Any]:
    lanes = [(*end, 0) for lane in site.lanes for ends in pairwise(lane) for end in ends]
    corners_m: list[tuple[float, ...]] = []
    for outline in site.buildings:
        # RViz lights the side of a triangle from which its corners run counter-clockwise.
        ring = shapely.orient_polygons(shapely.Polygon(outline))
        for a, b in pairwise(ring.exterior.coords):
            if a != b:  # A wall is two triangles.
                low_a, low_b = (*a, 0.0), (*b, 0.0)
                high_a, high_b = (*a, BUILDING_HEIGHT_M), (*b, BUILDING_HEIGHT_M)
                corners_m += [low_a, low_b, high_b, low_a, high_b, high_a]
        roof = shapely.orient_polygons(shapely.constrained_delaunay_triangles(ring.buffer(0)))
        corners_m += [
            (*end, BUILDING_HEIGHT_M) for part in roof.geoms for end in part.exterior.coords[:3]
        ]
    return [
        listing("streets", LINE_LIST, rgba((110, 110, 115)), LANE_WIDTH_M, lanes),
        listing("buildings", markers.TRIANGLE_LIST, rgba((196, 190, 180), 0.6), 1, corners_m),
    ]
