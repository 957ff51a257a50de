"""What stands between two stations: nothing, a vehicle or a building (TR 37.885 6.2)."""

import math

from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.draws import extend, unit
from v2x_nodes.core.kernel import helper
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.sight import CLEAR, Walls, crosses, first_wall
from v2x_nodes.traffic.maps.site import Site, site_of

NO_BLOCKER = 0.0  # In place of its height


def radio_site(scenario: Scenario) -> Site:
    """A highway model says that the road is in the open, so `auto` makes up no walls for it."""
    traffic = scenario.traffic
    if traffic.obstacles == "auto" and scenario.radio.path_loss.endswith("highway"):
        traffic = traffic.model_copy(update={"obstacles": "buildings"})
    return site_of(traffic)


@helper
def wall_between(walls: Walls, likely: int, x: float, y: float, dx: float, dy: float) -> int:
    """Return a wall that cuts the line, or CLEAR. The `likely` one is tried first."""
    if likely != CLEAR and crosses(walls.ends_m, likely, x, y, dx, dy):
        return likely
    return first_wall(walls, x, y, dx, dy)


@helper
def unblocked_chance(highway: bool, distance_m: float) -> float:
    """That no vehicle stands between two on one street (Table 6.2-1)."""
    if not highway:
        return min(1.0, 1.05 * math.exp(-0.0114 * distance_m))
    if distance_m <= 475:
        return min(1.0, 2.1013e-6 * distance_m**2 - 0.002 * distance_m + 1.0193)
    return max(0.0, 0.54 - 0.001 * (distance_m - 475))


@helper
def blocker_height_m(highway: bool, distance_m: float, heights_m: Floats, key: int) -> float:
    """Draw the vehicle in the way from those present.

    A pair has the same `key` in every step, so a blocker appears as the two move apart, and stays.
    """
    if not len(heights_m) or unit(key) <= unblocked_chance(highway, distance_m):
        return NO_BLOCKER
    return heights_m[int(unit(extend(key, 0)) * len(heights_m))]
