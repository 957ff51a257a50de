"""What is to be simulated: a checked scenario, and the user's own policies."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from v2x_nodes.agents.factory import check_allocator, make_allocator, make_block_size_policy
from v2x_nodes.agents.plugin import Factory
from v2x_nodes.core.draws import episode_seed
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.access.curves import error_curves
from v2x_nodes.scenario.loading import load
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.host import LocalHost
from v2x_nodes.traffic.drivers.onsets import check_events
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.maps.sumo_files import Configuration
from v2x_nodes.traffic.roadside import check_names_against_routes
from v2x_nodes.traffic.traces.survey import survey_of
from v2x_nodes.vehicles.services.roadside import RoadsideServices

ScenarioLike = str | os.PathLike[str] | Scenario
PolicyLike = str | os.PathLike[str] | Factory | None
Options = Mapping[str, Any] | None


class Plan(NamedTuple):
    """A factory stands in for the class that the scenario names."""

    scenario: Scenario
    allocator: Factory | None = None
    tbs: Factory | None = None

    def host(self, episode: int, gui: bool = False, folder: Path | None = None) -> LocalHost:
        scenario = self.scenario
        seed = episode_seed(scenario.seed, episode)
        policy = make_allocator(scenario, seed, self.allocator)
        tbs = make_block_size_policy(scenario, seed, self.tbs)
        return LocalHost(scenario, seed, policy, tbs, gui, folder)


def plan_of(scenario: ScenarioLike, **changes: Any) -> Plan:
    """Apply the changes that are not None, of which `allocator` and `tbs` may be factories."""
    settings = {key: value for key, value in changes.items() if value is not None}
    factories = {}
    for key in ("allocator", "tbs"):
        if callable(policy := settings.get(key)):
            factories[key] = policy
            settings[key] = _name_of(policy)
        elif not isinstance(policy, str | os.PathLike | None):
            raise BadInput(
                f"{key}: give a name, a class or a factory, not a {type(policy).__name__} object. "
                "Each episode makes its own."
            )
    loaded = load(scenario, settings)
    check_scenario(loaded, over_ros=False)
    return Plan(loaded, **factories)


def _name_of(factory: Factory) -> str:
    """Return module:Name. It cannot be imported unless it would give the same policy."""
    if inner := getattr(factory, "func", None):
        return _name_of(inner) + "_with_arguments"
    module = getattr(factory, "__module__", None) or "__main__"
    name = getattr(factory, "__qualname__", f"{type(factory).__name__}_object")
    parts = [re.sub(r"\W", "", part) for part in name.split(".") if part != "<locals>"]
    return re.sub(r"[^\w.]", "_", module) + ":" + "_".join(parts)


def check_scenario(scenario: Scenario, over_ros: bool) -> None:
    """Refuse, before anything starts, what the scenario's files rule out."""
    if scenario.traffic.egos and not over_ros:
        raise BadInput("traffic.egos: an ego's pose comes in on a topic, so it needs --ros")
    site_of(scenario.traffic)
    check_events(scenario)
    if scenario.traffic.is_users_sumo:
        Configuration(Path(scenario.traffic.source)).inputs()
    check_roadside_units(scenario)
    if scenario.traffic.is_trace:
        survey_of(scenario)
    error_curves(scenario)
    check_allocator(scenario)


def check_roadside_units(scenario: Scenario) -> None:
    if scenario.roadside_units:
        check_names_against_routes(scenario)
        RoadsideServices(scenario, scenario.seed)  # It places them, and sizes their messages.
