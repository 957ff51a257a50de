"""A scenario as a PettingZoo parallel environment, with the same steps on arrays beneath."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from v2x_nodes.agents.baselines import GreedyAllocator
from v2x_nodes.agents.dqn.actions import ActionDecoder, wait_action
from v2x_nodes.agents.dqn.features import PER_SUBCHANNEL, SCALARS, encode, scales_of
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, Singles2D, rows_of
from v2x_nodes.core.errors import BadInput, unknown
from v2x_nodes.core.index_pool import IndexPool
from v2x_nodes.radio.contract import Observations
from v2x_nodes.scenario.dsrc import NO_DECISIONS
from v2x_nodes.scenario.loading import load, load_scenario
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.host import LocalHost
from v2x_nodes.sim.kpis import Kpis
from v2x_nodes.sim.plan import ScenarioLike
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.traffic.road import vehicles_at_start
from v2x_nodes.training.rewards import link_reward

FEATURE_LIMIT = 100.0  # The features are logarithms and shares, and stay far inside this.


class V2xParallelEnv(ParallelEnv):
    """One step is one slot. An agent is a transmitter: a link in full duplex, or else a vehicle.

    A vehicle that enters the map takes over the agents of one that left.

    Args:
        scenario: What `v2x_nodes.load` returns or takes. Its allocator plays no part.
        overrides: Changes to it, as a dict or as texts of the form KEY=VALUE.
        max_vehicles: The most that are on the road at once. Only a .sumocfg needs it.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "v2x_v1", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        scenario: ScenarioLike = "underlay",
        overrides: Sequence[str] | Mapping[str, Any] = (),
        max_vehicles: int = 0,
    ) -> None:
        if isinstance(overrides, Mapping) or isinstance(scenario, Scenario):
            self.scenario = settings = load(scenario, overrides or None)  # type: ignore[arg-type]
        else:
            self.scenario = settings = load_scenario(os.fspath(scenario), overrides)
        if settings.allocator == "edca":
            raise BadInput(NO_DECISIONS)
        radio = settings.radio
        self._most_vehicles = max_vehicles or vehicles_at_start(settings.traffic)
        self._most_stations = self._most_vehicles + len(settings.roadside_units)
        suffixes = [""]
        if radio.duplex == "full":
            suffixes = ["_safety"] if settings.has_groupcasts else []
            suffixes += [f"_link{link}" for link in range(settings.payloads.links)]
        self._agents_per_vehicle = len(suffixes)
        self.possible_agents = [
            f"vehicle{index}{suffix}" for index in range(self._most_stations) for suffix in suffixes
        ]
        self.agents: list[str] = []
        self._decode = ActionDecoder(radio)
        self._scales = scales_of(settings)
        self._width = 1 + SCALARS + PER_SUBCHANNEL * radio.subchannels
        self.observation_spaces = {
            agent: spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (self._width,), np.float32)
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(wait_action(radio) + 1) for agent in self.possible_agents
        }
        self._seed = settings.seed
        self._episode = -1
        self._simulation: Simulation | None = None
        self._seen: Observations | None = None
        self._indices = IndexPool()
        self._pending = np.empty(0, np.int64)  # The agent of each pending transmission

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset_arrays(self, seed: int | None = None) -> Singles2D:
        """Return a row for each agent. Without a seed, the next episode of the last one follows."""
        self._seed, self._episode = (self._seed, self._episode + 1) if seed is None else (seed, 0)
        self.close()
        scenario = self.scenario
        seed = draws.episode_seed(self._seed, self._episode)
        unused = GreedyAllocator(scenario, seed)  # It sets the contract, and is never asked.
        host = LocalHost(scenario, seed, unused, make_block_size_policy(scenario, seed))
        self._simulation = Simulation.on_host(scenario, host, self._episode)
        self._indices = IndexPool()
        self.agents = list(self.possible_agents)
        return self._observe(self._simulation)

    def step_arrays(self, actions: Ints) -> tuple[Singles2D, Floats, bool]:
        """Take an action for each agent. Return observations, rewards, and whether time is up."""
        simulation, seen = self._simulation, self._seen
        if not self.agents or simulation is None or seen is None:
            raise RuntimeError("no episode is running; call reset first")
        actions = np.asarray(actions)
        wait = wait_action(self.scenario.radio)
        if (
            actions.shape != (len(self.agents),)
            or actions.dtype.kind not in "iu"
            or ((actions < 0) | (actions > wait)).any()
        ):
            raise ValueError(f"expected {len(self.agents)} whole numbers from 0 to {wait}")
        chosen = actions[self._pending].astype(np.int64)
        simulation.answer_typed(self._decode(seen, chosen))
        rewards = np.zeros(len(self.agents))
        rewards[self._pending] = link_reward(seen, simulation.outcomes, self.scenario)
        if simulation.done:
            self.agents = []
        return self._observe(simulation), rewards, not self.agents

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._by_agent(self.reset_arrays(seed)), {agent: {} for agent in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        """An agent that gives no action waits."""
        agents = self.agents
        wait = wait_action(self.scenario.radio)
        for name in actions.keys() - self.action_spaces.keys():
            raise unknown("agent", name, self.possible_agents)
        observations, rewards, over = self.step_arrays(
            np.array([actions.get(agent, wait) for agent in agents])
        )
        return (
            self._by_agent(observations),
            self._by_agent(rewards.tolist()),
            dict.fromkeys(agents, False),
            dict.fromkeys(agents, over),
            {agent: {} for agent in agents},
        )

    def kpis(self) -> Kpis:
        """Return the KPIs of the episode's finished steps."""
        if self._simulation is None:
            raise RuntimeError("no episode has run; call reset first")
        return self._simulation.kpis()

    def close(self) -> None:
        if self._simulation:
            self._simulation.close()
        self.agents = []

    def _by_agent(self, values: Any) -> dict[str, Any]:
        return dict(zip(self.possible_agents, values, strict=True))

    def _observe(self, simulation: Simulation) -> Singles2D:
        """A row is 1 and then the features of `dqn`, or all zeros if nothing is pending."""
        rows = np.zeros((len(self.possible_agents), self._width), np.float32)
        seen = simulation.observe()
        self._seen = seen if isinstance(seen, Observations) else None
        if self._seen is not None:
            self._pending = self._agents_of(self._seen)
            rows[self._pending, 0] = 1
            rows[self._pending, 1:] = encode(self._seen, self._scales)
        return rows

    def _agents_of(self, seen: Observations) -> Ints:
        if len(seen.listener) > self._most_stations:
            raise BadInput(f"max_vehicles: over {self._most_vehicles} are on the road; raise it")
        if seen.slot % self.scenario.radio.slots_per_step == 0:
            self._indices.update(seen.listener)
        first = self._indices.taken[rows_of(seen.vehicle, seen.listener)] * self._agents_per_vehicle
        if self._agents_per_vehicle == 1:
            return first
        return first + seen.link + (1 if self.scenario.has_groupcasts else 0)
