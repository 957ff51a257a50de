"""A scenario as a PettingZoo parallel environment, with the same steps on arrays beneath."""

import contextlib
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from v2x_nodes.agents.dqn.actions import to_allocations, wait_action
from v2x_nodes.agents.dqn.features import PER_SUBCHANNEL, SCALARS, encode
from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, Singles2D, rows_of
from v2x_nodes.core.errors import BadInput, unknown
from v2x_nodes.radio.contract import Observations
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.kpis import Kpis, kpis_of
from v2x_nodes.training.rewards import link_reward
from v2x_nodes.training.slot_env import SlotEnv, open_env

FEATURE_LIMIT = 100.0  # The features are logarithms and shares, and stay far inside this.


class V2xParallelEnv(ParallelEnv):
    """One step is one slot. An agent is a transmitter: a link in full duplex, or else a vehicle.

    A vehicle that enters the map takes over the agents of one that left.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "v2x_v1", "render_modes": []}
    render_mode = None
    _env: SlotEnv

    def __init__(
        self, scenario: str = "underlay", overrides: Sequence[str] = (), max_vehicles: int = 0
    ) -> None:
        """A .sumocfg does not say how many vehicles it has at once, so it needs `max_vehicles`."""
        self.scenario = settings = load_scenario(scenario, overrides)
        vehicles, radio = max_vehicles or settings.traffic.vehicles, settings.radio
        lanes = ["safety"] * settings.messages.enabled + [
            f"link{k}" for k in range(settings.payloads.links)
        ]
        self._lanes = len(lanes) if radio.duplex == "full" else 1
        suffixes = [f"_{lane}" for lane in lanes] if radio.duplex == "full" else [""]
        self.possible_agents = [
            f"vehicle{seat}{suffix}" for seat in range(vehicles) for suffix in suffixes
        ]
        self.agents: list[str] = []
        self._width = 1 + SCALARS + PER_SUBCHANNEL * radio.subchannels
        self.observation_spaces = {
            agent: spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (self._width,), np.float32)
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(wait_action(radio) + 1) for agent in self.possible_agents
        }
        self._seed, self._episode = settings.seed, -1
        self._open = contextlib.ExitStack()
        self._seated, self._pending = np.full(vehicles, -1), np.empty(0, np.int64)

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset_arrays(self, seed: int | None = None) -> Singles2D:
        """Return a row for each agent. Without a seed, the next episode of the last one follows."""
        self._seed, self._episode = (self._seed, self._episode + 1) if seed is None else (seed, 0)
        self.close()
        self._env = self._open.enter_context(
            open_env(self.scenario, draws.episode_seed(self._seed, self._episode))
        )
        self._seated.fill(-1)
        self.agents = list(self.possible_agents)
        return self._observe(self._env.seen)

    def step_arrays(self, actions: Ints) -> tuple[Singles2D, Floats, bool]:
        """Take an action for each agent. Return observations, rewards, and whether time is up."""
        if not self.agents or (seen := self._env.seen) is None:
            raise RuntimeError("no episode is running; call reset first")
        actions, wait = np.asarray(actions), wait_action(self.scenario.radio)
        if (
            actions.shape != (len(self.agents),)
            or actions.dtype.kind not in "iu"
            or ((actions < 0) | (actions > wait)).any()
        ):
            raise ValueError(f"expected {len(self.agents)} whole numbers from 0 to {wait}")
        chosen = actions[self._pending].astype(np.int64)
        outcomes = self._env.step(to_allocations(seen, chosen, self.scenario.radio))
        rewards = np.zeros(len(self.agents))
        rewards[self._pending] = link_reward(seen, outcomes, self.scenario)
        if self._env.seen is None:
            self.agents = []
        return self._observe(self._env.seen), rewards, not self.agents

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._by_agent(self.reset_arrays(seed)), {agent: {} for agent in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        """An agent that gives no action waits."""
        wait, agents = wait_action(self.scenario.radio), self.agents
        for name in actions.keys() - self.action_spaces.keys():
            raise unknown("agent", name, self.possible_agents)
        observations, rewards, over = self.step_arrays(
            np.array([actions.get(agent, wait) for agent in agents])
        )
        ended = dict.fromkeys(agents, False), dict.fromkeys(agents, over)
        return (
            self._by_agent(observations),
            self._by_agent(rewards.tolist()),
            *ended,
            {agent: {} for agent in agents},
        )

    def kpis(self) -> Kpis:
        """Return the KPIs of the episode's finished steps."""
        return kpis_of(self._env.tally)

    def close(self) -> None:
        self._open.close()
        self.agents = []

    def _by_agent(self, values: Any) -> dict[str, Any]:
        return dict(zip(self.possible_agents, values, strict=True))

    def _observe(self, seen: Observations | None) -> Singles2D:
        """A row is 1 and then the features of `dqn`, or all zeros if nothing is pending."""
        rows = np.zeros((len(self.possible_agents), self._width), np.float32)
        if seen is not None:
            lane = seen.link + self.scenario.messages.enabled if self._lanes > 1 else 0
            self._pending = (
                self._seats(seen)[rows_of(seen.vehicle, seen.listener)] * self._lanes + lane
            )
            rows[self._pending, 0] = 1
            rows[self._pending, 1:] = encode(seen, self.scenario.radio, self.scenario.pool)
        return rows

    def _seats(self, seen: Observations) -> Ints:
        """Return the seat of each vehicle on the road."""
        if len(seen.listener) > len(self._seated):
            raise BadInput(f"max_vehicles: over {len(self._seated)} are on the road; raise it")
        rows = rows_of(self._seated, seen.listener)
        seats = np.full(len(seen.listener), -1)
        seats[rows[rows >= 0]] = np.flatnonzero(rows >= 0)
        seats[seats < 0] = np.flatnonzero(rows < 0)[: (seats < 0).sum()]
        self._seated[seats] = seen.listener
        return seats
