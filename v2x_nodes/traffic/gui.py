"""What SUMO-GUI shows beyond the traffic: colours by risk, and marks for warnings and crashes."""

from collections.abc import Container

from v2x_nodes.arrays import rows_of
from v2x_nodes.scenario.behaviours import RISK_COLOURS, risk_classes
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.site import site_of
from v2x_nodes.traffic.state import Traffic, Warnings
from v2x_nodes.traffic.sumo_process import Sumo

WARNING_COLOUR, CRASH_COLOUR, EGO_COLOUR = (255, 0, 200), (20, 20, 20), (0, 170, 90)
MARK_SHARE = 0.012  # Of the map's extent


class Painter:
    def __init__(self, sumo: Sumo, scenario: Scenario) -> None:
        self._sumo, self._egos = sumo, scenario.traffic.egos
        low_m, high_m = site_of(scenario.traffic).bounds_m
        sumo.gui.setBoundary("View #0", *low_m.tolist(), *high_m.tolist())
        self._mark_m = max(5, MARK_SHARE * float(max(high_m - low_m)))
        self._colours: dict[str, tuple[int, int, int]] = {}

    def paint(self, traffic: Traffic, warnings: Warnings, in_sumo: Container[str]) -> None:
        before, self._colours = self._colours, {}
        for name, risk_class in zip(traffic.name, risk_classes(traffic.behaviours), strict=True):
            self._colours[name] = colour = (
                EGO_COLOUR if name in self._egos else RISK_COLOURS[risk_class]
            )
            if name in in_sumo and colour != before.get(name):
                self._sumo.vehicle.setColor(name, (*colour, 255))
        for row in set(rows_of(warnings.vehicle, traffic.vehicle).tolist()) - {-1}:
            if (name := traffic.name[row]) in in_sumo:
                self._sumo.vehicle.highlight(
                    name, (*WARNING_COLOUR, 255), self._mark_m, 255, 10 * STEP_S
                )
        for hit in traffic.collisions:
            x_m, y_m = traffic.position_m[traffic.vehicle.searchsorted(hit.first)].tolist()
            for slope in (1, -1):
                ends = [
                    (x_m + way_m, y_m + slope * way_m) for way_m in (-self._mark_m, self._mark_m)
                ]
                name = f"crash of {hit.first} and {hit.second}, {slope}".replace(" ", "_").replace(
                    ",", ""
                )
                self._sumo.polygon.add(
                    name, ends, (*CRASH_COLOUR, 255), layer=50, lineWidth=self._mark_m / 3
                )
