"""What SUMO-GUI shows beyond the traffic: colours by risk, and marks for warnings and crashes."""

from collections.abc import Container

import numpy as np

from v2x_nodes.core.arrays import Floats, Floats2D
from v2x_nodes.scenario.behaviours import RISK_COLOURS, risk_classes
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.state import Traffic, Warnings
from v2x_nodes.traffic.sumo.process import Sumo

WARNING_COLOUR = (255, 0, 200)
CRASH_COLOUR = (255, 40, 0)
EGO_COLOUR = (0, 170, 90)
MARK_SHARE = 0.03  # Of the map's extent
LAYER = 50
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 25)).view(float).reshape(-1, 2)


class Painter:
    """Draws on SUMO-GUI's view in each step."""

    def __init__(self, sumo: Sumo, scenario: Scenario) -> None:
        self._sumo = sumo
        self._egos = scenario.traffic.egos
        low_m, high_m = site_of(scenario.traffic).bounds_m
        sumo.gui.setBoundary("View #0", *low_m.tolist(), *high_m.tolist())
        self._mark_m = max(5, MARK_SHARE * float(max(high_m - low_m)))
        self._colours: dict[str, tuple[int, int, int]] = {}
        self._rings = 0

    def paint(self, traffic: Traffic, warnings: Warnings, in_sumo: Container[str]) -> None:
        before = self._colours
        self._colours = {}
        for name, risk_class in zip(traffic.name, risk_classes(traffic.behaviours), strict=True):
            colour = EGO_COLOUR if name in self._egos else RISK_COLOURS[risk_class]
            self._colours[name] = colour
            if name in in_sumo and colour != before.get(name):
                self._sumo.vehicle.setColor(name, (*colour, 255))
        self._ring_warned(traffic, warnings)
        for hit in traffic.collisions:
            place_m = traffic.position_m[traffic.vehicle.searchsorted(hit.first)]
            for slope in (1, -1):
                name = f"crash_{hit.first}_{hit.second}_{slope}"
                self._mark(name, place_m, np.array([(-1, -slope), (1, slope)]), CRASH_COLOUR)

    def _ring_warned(self, traffic: Traffic, warnings: Warnings) -> None:
        for ring in range(self._rings):
            self._sumo.polygon.remove(f"warning_{ring}", LAYER)
        places_m = traffic.position_m[np.isin(traffic.vehicle, warnings.vehicle)]
        for ring, place_m in enumerate(places_m):
            self._mark(f"warning_{ring}", place_m, _CIRCLE, WARNING_COLOUR)
        self._rings = len(places_m)

    def _mark(self, name: str, place_m: Floats, shape: Floats2D, colour: tuple[int, ...]) -> None:
        points = list(map(tuple, (place_m + self._mark_m * shape).tolist()))
        self._sumo.polygon.add(
            name, points, (*colour, 255), layer=LAYER, lineWidth=self._mark_m / 5
        )
