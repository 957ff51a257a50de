"""Open the traffic that a scenario asks for."""

import contextlib
from collections.abc import Iterator

from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.drop import Dropped, DroppedTraffic
from v2x_nodes.traffic.highway import Highway
from v2x_nodes.traffic.network import SUMO_CONFIG
from v2x_nodes.traffic.sumo_process import running_sumo
from v2x_nodes.traffic.sumo_traffic import SumoTraffic

Road = SumoTraffic | Dropped


@contextlib.contextmanager
def open_road(scenario: Scenario, seed: int, gui: bool = False) -> Iterator[Road]:
    if scenario.traffic.source == "drop":
        yield DroppedTraffic(scenario.traffic, seed)
    elif scenario.traffic.source == "highway":
        yield Highway(scenario.traffic, seed)
    else:
        with running_sumo(SUMO_CONFIG, seed, gui) as sumo:
            yield SumoTraffic(sumo, scenario, seed)
