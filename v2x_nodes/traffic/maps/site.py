"""The place where a scenario happens, as the radio, the drivers and the pictures need it."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from v2x_nodes.core.arrays import Floats2D, Ints
from v2x_nodes.core.neighbours import ENDLESS_M, NO_WRAP, Wrap
from v2x_nodes.scenario.grid import (
    CENTRE_M,
    EXTENT_M,
    HIGHWAY_LANES_Y_M,
    LANE_WIDTH_M,
    STREET_HALF_WIDTH_M,
    STREETS_X_M,
    STREETS_Y_M,
)
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.city_blocks import all_blocks, town_blocks
from v2x_nodes.traffic.maps.network import (
    CACHED_MAPS,
    Network,
    Polyline,
    config_of,
    load_network,
    map_of,
)
from v2x_nodes.traffic.maps.sight import Walls, walls_of
from v2x_nodes.traffic.traces.opening import opening_of

BUILDING_REACH_M = 500.0  # A building further than this outside the roads' bounds blocks no link.
HIGHWAY_BASE_STATION_Y_M = 47.0  # 35 m from the road's edge


@dataclass(frozen=True)
class Obstacles:
    """What blocks the radio and a driver's view."""

    buildings: Sequence[Polyline] = ()
    blocks: Sequence[shapely.Polygon] = ()  # Made up, where the map has no buildings

    def __bool__(self) -> bool:
        return bool(self.buildings or self.blocks)

    def __str__(self) -> str:
        counts = {"mapped building": len(self.buildings), "made-up city block": len(self.blocks)}
        listed = [
            f"{count:,} {kind}{'s' if count > 1 else ''}" for kind, count in counts.items() if count
        ]
        return " and ".join(listed) or "none"


@dataclass(frozen=True)
class Site:
    """A map, in metres. `site_of` makes it."""

    lanes: list[Polyline]  # Their centre lines
    buildings: list[Polyline]  # All that the map has, whether they are obstacles or not
    base_station_m: tuple[float, float]
    obstacles: Obstacles
    lights_m: Sequence[tuple[float, float]] = ()  # The place of each traffic light
    is_grid: bool = False  # It is the urban grid of TR 36.885.
    wrap: Wrap = NO_WRAP
    area_m: Sequence[tuple[float, float]] = ()  # Two opposite corners, where there are no lanes

    @functools.cached_property
    def walls(self) -> Walls:
        made_up = [
            ring.coords for block in self.obstacles.blocks for ring in shapely.get_rings(block)
        ]
        outlines = [*self.obstacles.buildings, *made_up]
        if self.wrap == NO_WRAP:
            return walls_of(outlines)
        # The line to a station's nearest image can leave the map on any side.
        shifts_m = np.array(list(itertools.product((-1, 0, 1), repeat=2))) * self.wrap
        return walls_of([np.add(one, shift_m).tolist() for one in outlines for shift_m in shifts_m])

    @functools.cached_property
    def bounds_m(self) -> Floats2D:
        """The south-western corner, and the north-eastern."""
        points_m = np.vstack([*self.lanes, *self.area_m])
        return np.array([points_m.min(axis=0), points_m.max(axis=0)])

    def streets_at(self, position_m: Floats2D) -> Ints:
        """Return a bit mask of the streets at each point. Points that share one see each other."""
        if not self.obstacles:
            return np.ones(len(position_m), np.int64)
        if not self.is_grid:
            return np.zeros(len(position_m), np.int64)
        offset_m = np.hstack([position_m[:, :1] - STREETS_X_M, position_m[:, 1:] - STREETS_Y_M])
        street = np.arange(offset_m.shape[1]).reshape(2, -1)
        if self.wrap != NO_WRAP:
            street[:, -1] = street[:, 0]
        return (np.abs(offset_m) <= STREET_HALF_WIDTH_M) @ (1 << street.ravel())


def site_of(settings: TrafficSettings) -> Site:
    if settings.source == "highway":
        length_m = settings.highway_m
        return Site(
            lanes=[[(0.0, y_m), (length_m, y_m)] for y_m in HIGHWAY_LANES_Y_M],
            buildings=[],
            base_station_m=(length_m / 2, HIGHWAY_BASE_STATION_Y_M),
            obstacles=Obstacles(),
            wrap=Wrap(float(length_m) if settings.wraps else ENDLESS_M),
        )
    if settings.wraps:
        return _wrapped_grid(has_obstacles=settings.obstacles != "none")
    map_file = map_of(settings) if settings.is_trace else config_of(settings)
    if map_file is None:
        return _open_land(opening_of(settings).corners_m)
    network = load_network(map_file)
    choice = settings.obstacles
    if choice == "auto" and (network.is_grid or not settings.is_users):
        choice = "buildings"  # The built-in maps have all their buildings.
    return _sumo_site(network, choice)


def _open_land(corners_m: Polyline) -> Site:
    """Around a trace with no map. The base station stands in the middle."""
    x_m, y_m = np.mean(corners_m, axis=0).tolist()
    return Site([], [], (x_m, y_m), Obstacles(), area_m=corners_m)


@functools.cache
def _wrapped_grid(has_obstacles: bool) -> Site:
    """Three blocks by three, which fill the land between the streets."""
    east_m, north_m = EXTENT_M
    offsets_m = [LANE_WIDTH_M * lanes for lanes in (-1.5, -0.5, 0.5, 1.5)]
    lanes = [[(x + dx, 0.0), (x + dx, north_m)] for x in STREETS_X_M for dx in offsets_m]
    lanes += [[(0.0, y + dy), (east_m, y + dy)] for y in STREETS_Y_M for dy in offsets_m]
    blocks = [
        shapely.box(west, south, east, north).buffer(-STREET_HALF_WIDTH_M)
        for west, east in itertools.pairwise(STREETS_X_M)
        for south, north in itertools.pairwise(STREETS_Y_M)
    ]
    buildings = [list(block.exterior.coords) for block in blocks]
    obstacles = Obstacles(buildings if has_obstacles else ())
    return Site(lanes, buildings, CENTRE_M, obstacles, is_grid=True, wrap=Wrap(*EXTENT_M))


@functools.lru_cache(maxsize=CACHED_MAPS)
def _sumo_site(network: Network, choice: str) -> Site:
    """Off the grid, the base station stands at the lanes' centre of mass."""
    lanes = [lane.shape for lane in network.lanes]
    lights_m = [light.place_m for light in network.lights]
    roads = shapely.MultiLineString(lanes)
    centre_m = CENTRE_M if network.is_grid else (roads.centroid.x, roads.centroid.y)
    obstacles = _obstacles(network, roads.envelope.buffer(BUILDING_REACH_M), choice)
    return Site(lanes, network.buildings, centre_m, obstacles, lights_m, network.is_grid)


def _obstacles(network: Network, area: shapely.Polygon, choice: str) -> Obstacles:
    if choice == "none":
        return Obstacles()
    if choice == "street_walls":
        return Obstacles(blocks=all_blocks(network.net))
    buildings = [one for one in network.buildings if area.intersects(shapely.LineString(one))]
    if choice == "buildings":
        return Obstacles(buildings)
    return Obstacles(buildings, town_blocks(network.net, list(map(shapely.LineString, buildings))))
