"""Open the traffic that a scenario asks for."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.junction_lanes import added_junction_lanes, lacks_junction_lanes
from v2x_nodes.traffic.maps.network import config_of, load_network
from v2x_nodes.traffic.maps.sumo_files import Configuration
from v2x_nodes.traffic.sumo.demand import Demand
from v2x_nodes.traffic.sumo.grid_demand import GridDemand
from v2x_nodes.traffic.sumo.process import running_sumo
from v2x_nodes.traffic.sumo.staged_conflict import StagedConflict
from v2x_nodes.traffic.sumo_traffic import SumoTraffic
from v2x_nodes.traffic.synthetic.base import SyntheticTraffic
from v2x_nodes.traffic.synthetic.drop import DroppedTraffic, dropped_vehicles
from v2x_nodes.traffic.synthetic.highway import Highway
from v2x_nodes.traffic.traces.traced_traffic import TracedTraffic

Road = SumoTraffic | SyntheticTraffic | TracedTraffic


def vehicles_at_start(settings: TrafficSettings) -> int:
    """That of a built-in source, which then keeps it."""
    if settings.source == "highway":
        return settings.highway_vehicles
    return dropped_vehicles(settings) if settings.source == "drop" else settings.vehicles


@contextlib.contextmanager
def open_road(
    scenario: Scenario, seed: int, gui: bool = False, fcd_file: Path | None = None
) -> Iterator[Road]:
    """Yield the traffic of one episode. Only one with SUMO can be open in a process at a time.

    Args:
        gui: Whether to open SUMO-GUI.
        fcd_file: Where SUMO's FCD output is put when the road closes.
    """
    settings = scenario.traffic
    if settings.is_trace:
        if gui:
            raise BadInput("gui: it opens SUMO-GUI, and a mobility trace runs without SUMO")
        with contextlib.closing(TracedTraffic(settings)) as traffic:
            yield traffic
        return
    if kind := {"drop": DroppedTraffic, "highway": Highway}.get(settings.source):
        yield kind(settings, seed)
        return
    config = config_of(settings)
    network = load_network(config)
    with contextlib.ExitStack() as stack:
        options = _options(scenario)
        if scenario.moves_physically and lacks_junction_lanes(config):
            options |= stack.enter_context(added_junction_lanes(config))
        sumo = stack.enter_context(running_sumo(config, seed, gui, options, fcd_file))
        if settings.is_users:
            demand = Demand(sumo)
        elif settings.source == "grid":
            demand = GridDemand(sumo, network, settings, seed)
        else:
            demand = StagedConflict(sumo, network, settings, seed)
        yield SumoTraffic(demand, scenario, seed, gui)


def _options(scenario: Scenario) -> dict[str, object]:
    """Return the options of SUMO's that we set in place of the scenario's own."""
    files = Configuration(config_of(scenario.traffic))
    # We find crashes ourselves, and SUMO must not take their vehicles away first.
    options: dict[str, object] = {"collision.action": "none"}
    if scenario.moves_physically and files.step_s > STEP_S:
        options["step-length"] = STEP_S
    if scenario.traffic.egos and not files.vehicle_ids().isdisjoint(scenario.traffic.egos):
        options["route-steps"] = 0  # An ego can take over only a vehicle that is loaded.
    return options
