"""Run the episodes of many scenarios on all cores."""

import contextlib
import functools
import importlib
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from v2x_nodes.core.errors import V2xError
from v2x_nodes.radio.access.factory import make_access
from v2x_nodes.results.running import episode_log
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.plan import Plan
from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.forked_calls import call_each
from v2x_nodes.traffic.maps.site import site_of

K = TypeVar("K", bound=Hashable)
Show = Callable[[float], None]  # Takes the share of the work that is done
EPISODES_PER_FORK = 10  # A fork takes about as long as a short episode.


def run_all(scenarios: Mapping[K, Scenario], show: Show) -> dict[K, list[Tally]]:
    """Return the tally of each episode, which is the one that `v2x run` would give."""
    jobs = [
        (key, range(scenario.episodes)[first : first + EPISODES_PER_FORK])
        for key, scenario in scenarios.items()
        for first in range(0, scenario.episodes, EPISODES_PER_FORK)
    ]
    for scenario in scenarios.values():
        preload(scenario)
    calls = (functools.partial(_tallies, scenarios[key], episodes) for key, episodes in jobs)
    done: dict[int, list[Tally]] = {}
    with contextlib.closing(call_each(calls)) as outcomes:
        for index, outcome in outcomes:
            if isinstance(outcome, V2xError):
                raise outcome
            done[index] = outcome
            show(len(done) / len(jobs))
    tallies: dict[K, list[Tally]] = {key: [] for key in scenarios}
    for index, (key, _) in enumerate(jobs):
        tallies[key] += done[index]
    return tallies


def _tallies(scenario: Scenario, episodes: range) -> list[Tally]:
    return [episode_tally(scenario, episode) for episode in episodes]


def preload(scenario: Scenario) -> None:
    """Load what an episode loads on demand, so that each forked process need not load it again."""
    with contextlib.suppress(V2xError):  # The episode itself reports it.
        make_access(scenario, 0, by_grants=scenario.allocator == "sps")
    if scenario.messages.etsi:
        importlib.import_module("v2x_nodes.vehicles.services.etsi")
    if not scenario.traffic.is_users:
        site_of(scenario.traffic)


def episode_tally(scenario: Scenario, episode: int) -> Tally:
    return episode_log(Plan(scenario), episode).tally
