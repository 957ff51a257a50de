"""Run the episodes of many scenarios on all cores."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

import joblib

from v2x_nodes.draws import episode_seed
from v2x_nodes.radio.tally import Tally
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.embedded import run_episode
from v2x_nodes.sim.kpis import total

K = TypeVar("K", bound=Hashable)
Show = Callable[[float], None]  # Takes the share of the work that is done


def run_all(scenarios: Mapping[K, Scenario], show: Show) -> dict[K, list[Tally]]:
    """Return the tally of each episode, which is the one that `v2x run` would give."""
    jobs = [(key, n) for key, scenario in scenarios.items() for n in range(scenario.episodes)]
    tallies = joblib.Parallel(n_jobs=-1, return_as="generator")(
        joblib.delayed(episode_tally)(scenarios[key], episode) for key, episode in jobs
    )
    found: dict[K, list[Tally]] = {key: [] for key in scenarios}
    for done, ((key, _), tally) in enumerate(zip(jobs, tallies, strict=True), start=1):
        found[key].append(tally)
        show(done / len(jobs))
    return found


def episode_tally(scenario: Scenario, episode: int) -> Tally:
    steps = run_episode(scenario, episode_seed(scenario.seed, episode))
    return total(record.tally for record in steps)
